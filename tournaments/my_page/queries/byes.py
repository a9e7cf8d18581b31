"""The byes that a player may ask for on their own page."""

from typing import NamedTuple

from tournaments.models import ByeRequest, Entry
from tournaments.models.events import BYE_KINDS
from tournaments.rules.results import ByeKind
from tournaments.standings.queries.progress import progress_of


class ByeOffer(NamedTuple):
    round_number: int
    kind: str
    asked: ByeRequest | None

    @property
    def earns(self) -> str:
        return str(BYE_KINDS[self.kind])


def bye_offers(entry: Entry) -> list[ByeOffer]:
    """One for each round that is still to come. Half the points are given once in a stage."""
    allowed, progress = entry.event.olympiad.players_byes, progress_of(entry.event)
    stage = progress.stage_to_seat
    if not (allowed and entry.status == Entry.Status.PLAYING):
        return []
    if stage != progress.stage or not stage.format_rules.takes_bye_requests:
        return []
    asked = {one.round_number: one for one in stage.bye_requests.filter(entry=entry)}
    may_earn = allowed == ByeKind.HALF and all(one.kind == ByeKind.ZERO for one in asked.values())
    last, offers = progress.rounds_planned, []
    # Once a round is a draft, only the arbiter can tell whether a bye will be given.
    for number in range(progress.next_round + bool(progress.draft), last + 1):
        kind = ByeKind.HALF if may_earn and number < last else ByeKind.ZERO
        request = asked.get(number)
        offers.append(ByeOffer(number, request.kind if request else kind.value, request))
    return offers
