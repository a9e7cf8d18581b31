"""What a score sheet starts from, and the result that it hands in."""

from games.parts import Sheet
from games.record import player_tags, write
from tournaments.errors import Refused
from tournaments.models import Event
from tournaments.queries.kits import chosen_kit
from tournaments.queries.matches import MatchCard
from tournaments.rules.slips import Slip, examine


def sheet_of(event: Event) -> Sheet | None:
    sheet = event.engine.sheet
    return sheet if sheet and sheet.suits(event.options, chosen_kit(event) is not None) else None


def sheet_slip(sheet: Sheet, card: MatchCard, number: int, play: str) -> Slip:
    """`play` as a whole record, from which the score follows. It must be legal and finished."""
    sitting = card.sitting(number)
    names = [card.names[seat] for seat in sitting.rotation]
    tags = [*sheet.tags(sitting.setup), *player_tags(names, len(names))]
    head, play = write(tags, ()), play.replace("\r\n", "\n").strip() + "\n"
    record = head[:-1] + play if play.startswith("[") else head + play
    if sitting.game.replay(record, sitting.setup).tally is None:
        finding = examine(Slip(record=record, record_seats=sitting.rotation), sitting)
        raise Refused(finding.faults[0], "play")
    return Slip(record=record)
