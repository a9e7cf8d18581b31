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
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.setups import chosen_equipment
from tournaments.rules.entered_results import EnteredResult, GameContext, examine, validate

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
    def of(cls, detail: MatchDetail, number: int) -> "Beginning":
        """`detail` holds whole names."""
        game_context = detail.game_context(number)
        return cls(
            # With the seed, so that another database with the same ids finds no game of this one's.
            match=_digest(
                detail.match.round.stage.seed, detail.match.pk, list(detail.result.seats)
            ),
            number=number,
            code=_digest(detail.match.secret),
            names=salted_hmac(SALT, repr(detail.names), algorithm="sha256").hexdigest()[:24],
            playing=list(game_context.playing),
            options=dict(game_context.setup.options),
            kit=game_context.setup.kit,
            kit_name=game_context.setup.kit_name,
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
    return (
        sheet if sheet and sheet.suits(event.options, chosen_equipment(event) is not None) else None
    )


def record_head(sheet: Sheet, detail: MatchDetail, game_context: GameContext) -> str:
    """The tags that go before what the sheet's script writes."""
    names = [detail.names[seat] for seat in game_context.rotation]
    return write([*sheet.tags(game_context.setup), *player_tags(names, len(names))], ())


def sheet_result(
    sheet: Sheet, detail: MatchDetail, number: int, play: str, signed: str = ""
) -> EnteredResult:
    """`play` as a whole record. It must be legal and finished by the set-up that it began with.

    If the event's set-up now makes something else of it, the slip also holds the score that the
    sheet showed, so that this score counts and the check flags the difference.
    """
    now = Beginning.of(detail, number)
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

    def record_at(game_context: GameContext) -> str:
        head = record_head(sheet, detail, game_context)
        return head[:-1] + play if play.startswith("[") else head + play

    game_context = detail.game_context(number)
    then = replace(
        game_context, setup=Setup(len(now.playing), began.options, began.kit, began.kit_name)
    )
    record = record_at(then)
    tally = game_context.game.replay(record, then.setup).tally
    if tally is None:
        finding = examine(EnteredResult(record=record, record_seats=game_context.rotation), then)
        raise Refused(finding.faults[0], "play")
    if began == now or game_context.game.replay(record, game_context.setup).tally == tally:
        return EnteredResult(record=record)
    shown = validate(EnteredResult(record=record), then, detail.names)
    for slip in _versions(shown, record_at(game_context)):
        with suppress(ScoreError):
            validate(slip, game_context, detail.names)
            return slip
    return shown


def _versions(shown: EnteredResult, relabelled: str) -> Iterator[EnteredResult]:
    """The fullest first. The kit that it names may be gone, and its score may now be impossible."""
    for slip in (shown, replace(shown, scores=None, extras={})):
        yield slip
        yield replace(slip, record=relabelled)


def _other_table() -> Refused:
    return Refused(_("This game was begun for other players than are seated here now."))


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:24]
