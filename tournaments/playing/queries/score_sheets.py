"""A score sheet's starting state, and the result that is made from a submitted sheet."""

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
class SheetStart:
    """The players and set-up when a sheet was opened. Either may change before it is sent.

    Browsers keep it, signed, for days, so its field names must stay the same.
    """

    match: str
    number: int
    code: str
    names: str
    playing: list[int]
    options: dict[str, OptionValue]
    kit: str
    kit_name: str

    @classmethod
    def of(cls, detail: MatchDetail, number: int) -> "SheetStart":
        """`detail` must hold full names, not short ones."""
        game_context, match = detail.game_context(number), detail.match
        return cls(
            # The seed tells this match from one with the same ids in another database.
            match=_digest(match.round.stage.seed, match.pk, list(detail.result.seats)),
            number=number,
            code=_digest(match.secret),
            names=salted_hmac(SALT, repr(detail.names), algorithm="sha256").hexdigest()[:24],
            playing=list(game_context.playing),
            options=dict(game_context.setup.options),
            kit=game_context.setup.kit,
            kit_name=game_context.setup.kit_name,
        )

    @classmethod
    def read(cls, signed: str) -> "SheetStart":
        try:
            return cls(**signing.Signer(salt=SALT).unsign_object(signed))
        except signing.BadSignature:
            raise _different_players() from None

    @property
    def signed(self) -> str:
        return signing.Signer(salt=SALT).sign_object(asdict(self), compress=True)

    @property
    def basis(self) -> str:
        return _digest(self.kit, sorted(self.options.items()))

    def is_same_game(self, now: "SheetStart") -> bool:
        """Ids are not enough: after a backup is restored, other people may get the same ids."""
        same_people = self.names == now.names or self.code == now.code
        return (self.match, self.number) == (now.match, now.number) and same_people


def has_sheet(event: Event) -> bool:
    sheet = event.engine.sheet
    return sheet is not None and sheet.suits(event.options, chosen_equipment(event) is not None)


def record_head(sheet: Sheet, detail: MatchDetail, game_context: GameContext) -> str:
    """Returns the record's tags, which go before the moves that the sheet's script writes."""
    names = [detail.names[seat] for seat in game_context.rotation]
    return write([*sheet.tags(game_context.setup), *player_tags(names, len(names))], ())


def sheet_result(
    sheet: Sheet, detail: MatchDetail, number: int, play: str, signed: str = ""
) -> EnteredResult:
    """Turns the moves in `play` into a result. They must be a legal, finished game.

    They are replayed with the set-up that the sheet was opened with. If the current set-up scores
    them differently, the result also holds the score that the sheet showed, so that this score
    counts and the check flags the difference.
    """
    now = SheetStart.of(detail, number)
    began = SheetStart.read(signed) if signed else now
    if not began.is_same_game(now):
        raise _different_players()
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
    setup = Setup(len(now.playing), began.options, began.kit, began.kit_name)
    then = replace(game_context, setup=setup)
    record = record_at(then)
    tally = game_context.game.replay(record, then.setup).tally
    if tally is None:
        finding = examine(EnteredResult(record=record, record_seats=game_context.rotation), then)
        raise Refused(finding.faults[0], "play")
    if began == now or game_context.game.replay(record, game_context.setup).tally == tally:
        return EnteredResult(record=record)
    shown = validate(EnteredResult(record=record), then, detail.names)
    # Keep as much as is still valid. The equipment that the record names may have been deleted,
    # and the score may be impossible with the current set-up.
    for entered in (shown, replace(shown, scores=None, extras={})):
        for candidate in (entered, replace(entered, record=record_at(game_context))):
            with suppress(ScoreError):
                validate(candidate, game_context, detail.names)
                return candidate
    return shown


def _different_players() -> Refused:
    return Refused(_("This game was started by different players from those seated here now."))


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:24]
