"""Who has won prize money by the current standings, and how much of it has been paid."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, QuerySet

from tournaments.awards.queries.groups import members_of
from tournaments.awards.queries.outcomes import A_WEEK, State, outcome_of, state_of
from tournaments.core.cache import UNFILTERED, cached
from tournaments.fees.queries.accounts import ZERO
from tournaments.models import Event, Olympiad, Participant
from tournaments.models.awards import Group
from tournaments.models.fees import Payout, PrizeList
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.money import shared_out, smallest_unit
from tournaments.rules.prizes import Contender, contenders, prizes_won
from tournaments.standings.queries.standings import standings_of


class Share(NamedTuple):
    """One person's part of one list."""

    participant: Participant
    place: int | None  # None if they have been paid, but now win nothing
    won: Decimal
    payouts: list[Payout]

    @property
    def paid(self) -> Decimal:
        return sum((payout.amount for payout in self.payouts), ZERO)

    @property
    def due(self) -> Decimal:
        """It is negative if they have been overpaid."""
        return self.won - self.paid


class Prizes(NamedTuple):
    prize_list: PrizeList
    state: State
    shares: list[Share]  # best first

    @property
    def offered(self) -> Decimal:
        return sum(self.prize_list.prizes, ZERO)

    @property
    def paid(self) -> Decimal:
        return sum((share.paid for share in self.shares), ZERO)

    @property
    def not_won(self) -> Decimal:
        return self.offered - sum((share.won for share in self.shares), ZERO)

    @property
    def unsettled(self) -> list[Share]:
        return [share for share in self.shares if share.due]


def prize_lists_in(olympiad: Olympiad) -> QuerySet[PrizeList]:
    lists = PrizeList.objects.filter(event__olympiad=olympiad)
    return lists.select_related("event__olympiad", "group").order_by("event_id", "id")


def prizes_of(lists: Iterable[PrizeList]) -> list[Prizes]:
    lists = list(lists)
    groups = {one.group for one in lists if one.group}
    members = {group.pk: set(_members(group).values_list("pk", flat=True)) for group in groups}
    won = {one.pk: _won(one, members.get(one.group_id or 0)) for one in lists}
    paid: dict[int, dict[int, list[Payout]]] = {one.pk: defaultdict(list) for one in lists}
    for payout in Payout.objects.filter(prize_list__in=lists).select_related("recorded_by"):
        paid[payout.prize_list_id][payout.participant_id].append(payout)
    ids = {who for one in lists for who in (*won[one.pk], *paid[one.pk])}
    people = Participant.objects.select_related("person").in_bulk(ids)
    found = []
    for one in lists:
        winners, payouts = won[one.pk], paid[one.pk]
        others = {who: (None, ZERO) for who in payouts if who not in winners}
        shares = [
            Share(people[who], place, amount, payouts[who])
            for who, (place, amount) in (winners | others).items()
            if who in people  # unless they have just been merged
        ]
        listed = [share for share in shares if share.won or share.paid]
        found.append(Prizes(one, state_of(one.event), listed))
    return found


def due_and_overpaid(shares: Iterable[Share]) -> tuple[Decimal, Decimal]:
    """Neither is set off against the other."""
    dues = [share.due for share in shares]
    return sum((due for due in dues if due > 0), ZERO), sum((-due for due in dues if due < 0), ZERO)


def prizes_for(
    participant: Participant, only: Collection[Event] | None = None
) -> list[tuple[Prizes, Share]]:
    theirs = Q(event__in=participant.memberships.values("event"))
    theirs |= Q(pk__in=participant.payouts.values("prize_list"))
    theirs = theirs if only is None else Q(event__in=only)
    return [
        (prizes, share)
        for prizes in prizes_of(prize_lists_in(participant.olympiad).filter(theirs))
        for share in prizes.shares
        if share.participant == participant
    ]


def _members(group: Group) -> QuerySet[Participant]:
    """Anonymising loses a person's age, and leaves a pick to show that they belonged."""
    people = Participant.objects.filter(olympiad=group.olympiad_id)
    belonged = Q(pk__in=group.picks.values("participant"), person__anonymised=True)
    return people.filter(Q(pk__in=members_of(group).values("pk")) | belonged)


def _won(prize_list: PrizeList, among: Collection[int] | None) -> dict[int, tuple[int, Decimal]]:
    """Returns each winner's place and amount. A team is in a group if all its members are."""
    event = prize_list.event
    teams, unit = outcome_of(event).members, smallest_unit(event.olympiad.currency)
    field = [
        one
        for one in _contenders(event)
        if one.entry in teams and (among is None or all(who in among for who in teams[one.entry]))
    ]
    won: dict[int, tuple[int, Decimal]] = {}
    for entry, place, amount in prizes_won(field, prize_list.prizes, prize_list.by_place, unit):
        shares = shared_out(amount, [1] * len(teams[entry]), unit)
        won |= {who: (place, share) for who, share in zip(teams[entry], shares, strict=True)}
    return won


@cached(UNFILTERED, A_WEEK)
def _contenders(event: Event) -> list[Contender]:
    return contenders([standings_of(stage) for stage in started_stages(event)])
