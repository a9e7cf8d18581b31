"""What a score sheet starts from, and the result that it hands in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.base import OptionValue, ScoreError, Setup
from games.parts import Sheet
from games.record import player_tags, write
from tournaments.core.errors import Refused
from tournaments.models import Event
from tournaments.results.queries.matches import MatchCard
from tournaments.results.queries.setups import chosen_kit
from tournaments.rules.entered_results import Sitting, Slip, examine, settle

SALT = "score-sheet"


@dataclass(frozen=True)
class Beginning:
    """The table and the set-up that a sheet began with. Either may change before it is sent."""

    match: str
    number: int
    code: str
    names: str
    playing: list[int]
    options: dict[str, OptionValue]
    kit: str
    kit_name: str

    @classmethod
    def of(cls, card: MatchCard, number: int) -> "Beginning":
        """`card` holds whole names."""
        sitting = card.sitting(number)
        return cls(
            # With the seed, so that another database with the same ids finds no game of this one's.
            match=_digest(card.match.round.stage.seed, card.match.pk, list(card.result.seats)),
            number=number,
            code=_digest(card.match.secret),
            names=salted_hmac(SALT, repr(card.names), algorithm="sha256").hexdigest()[:24],
            playing=list(sitting.playing),
            options=dict(sitting.setup.options),
            kit=sitting.setup.kit,
            kit_name=sitting.setup.kit_name,
        )

    @classmethod
    def read(cls, signed: str) -> "Beginning":
        try:
            return cls(**signing.Signer(salt=SALT).unsign_object(signed))
        except signing.BadSignature:
            raise _other_table() from None

    @property
    def signed(self) -> str:
        return signing.Signer(salt=SALT).sign_object(asdict(self), compress=True)

    @property
    def basis(self) -> str:
        return _digest(self.kit, sorted(self.options.items()))

    def is_for(self, now: "Beginning") -> bool:
        """A restored backup gives old ids to new people, with other names and another code."""
        same_people = self.names == now.names or self.code == now.code
        return (self.match, self.number) == (now.match, now.number) and same_people


def sheet_of(event: Event) -> Sheet | None:
    sheet = event.engine.sheet
    return sheet if sheet and sheet.suits(event.options, chosen_kit(event) is not None) else None


def record_head(sheet: Sheet, card: MatchCard, sitting: Sitting) -> str:
    """The tags that go before what the sheet's script writes."""
    names = [card.names[seat] for seat in sitting.rotation]
    return write([*sheet.tags(sitting.setup), *player_tags(names, len(names))], ())


def sheet_slip(sheet: Sheet, card: MatchCard, number: int, play: str, signed: str = "") -> Slip:
    """`play` as a whole record. It must be legal and finished by the set-up that it began with.

    If the event's set-up now makes something else of it, the slip also holds the score that the
    sheet showed, so that this score counts and the check flags the difference.
    """
    now = Beginning.of(card, number)
    began = Beginning.read(signed) if signed else now
    if not began.is_for(now):
        raise _other_table()
    if began.playing != now.playing:
        message = _(
            "The desk has changed who is absent since this game was begun. "
            "If it was played as the sheet shows, ask the desk to undo that, and send it again."
        )
        raise Refused(message)
    play = play.replace("\r\n", "\n").strip() + "\n"

    def record_at(sitting: Sitting) -> str:
        head = record_head(sheet, card, sitting)
        return head[:-1] + play if play.startswith("[") else head + play

    sitting = card.sitting(number)
    then = replace(sitting, setup=Setup(len(now.playing), began.options, began.kit, began.kit_name))
    record = record_at(then)
    tally = sitting.game.replay(record, then.setup).tally
    if tally is None:
        finding = examine(Slip(record=record, record_seats=sitting.rotation), then)
        raise Refused(finding.faults[0], "play")
    if began == now or sitting.game.replay(record, sitting.setup).tally == tally:
        return Slip(record=record)
    shown = settle(Slip(record=record), then, card.names)
    for slip in _versions(shown, record_at(sitting)):
        with suppress(ScoreError):
            settle(slip, sitting, card.names)
            return slip
    return shown


def _versions(shown: Slip, relabelled: str) -> Iterator[Slip]:
    """The fullest first. The kit that it names may be gone, and its score may now be impossible."""
    for slip in (shown, replace(shown, scores=None, extras={})):
        yield slip
        yield replace(slip, record=relabelled)


def _other_table() -> Refused:
    return Refused(_("This game was begun for other players than are seated here now."))


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:24]
