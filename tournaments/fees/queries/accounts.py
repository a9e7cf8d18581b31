"""What each person is charged and has paid. Charges are never stored: they follow the entries."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.awards.queries.groups import members_of
from tournaments.models import Entry, Event, Member, Olympiad, Participant, Seat
from tournaments.models.fees import Concession, Payment, Purchase
from tournaments.rules.fees import Price, charges
from tournaments.rules.money import smallest_unit

ZERO = Decimal(0)


class Account(NamedTuple):
    concession: bool
    events: dict[int, Decimal]  # by event id, after the cap
    purchases: list[Purchase]
    paid: Decimal
    lines: int = 0  # how many payments and refunds make up `paid`

    @property
    def charged(self) -> Decimal:
        extras = (one.total for one in self.purchases)
        return sum([*self.events.values(), *extras], ZERO)

    @property
    def owed(self) -> Decimal:
        """It is negative if they are due a refund."""
        return self.charged - self.paid


def quote(olympiad: Olympiad, events: Iterable[Event], concession: bool) -> dict[int, Decimal]:
    """Returns what one person would pay for each of these events."""
    fees = {event.pk: Price(event.fee, event.concession_fee) for event in events}
    cap = Price(olympiad.fee_cap, olympiad.concession_cap)
    return charges(fees, cap, concession, smallest_unit(olympiad.currency))


def account_of(participant: Participant) -> Account:
    return accounts_in(participant.olympiad, [participant.pk])[participant.pk]


def accounts_in(olympiad: Olympiad, only: Collection[int] | None = None) -> dict[int, Account]:
    """Returns an account for every participant, or for the ids in `only`."""
    people = olympiad.participants.all()
    people = people if only is None else people.filter(pk__in=only)
    events, entered = olympiad.events.in_bulk(), defaultdict(list)
    for who, event in _charged_members(people).values_list("participant", "event"):
        entered[who].append(events[event])
    bought, paid = defaultdict(list), defaultdict(list)
    for purchase in Purchase.objects.filter(participant__in=people).select_related("extra"):
        bought[purchase.participant_id].append(purchase)
    payments = Payment.objects.filter(participant__in=people)
    for who, amount in payments.values_list("participant", "amount"):
        paid[who].append(amount)
    reduced = with_concession(olympiad, people)
    return {
        who: Account(
            who in reduced,
            quote(olympiad, entered[who], who in reduced),
            bought[who],
            sum(paid[who], ZERO),
            len(paid[who]),
        )
        for who in people.values_list("pk", flat=True)
    }


def with_concession(olympiad: Olympiad, people: QuerySet[Participant]) -> set[int]:
    """Returns the ids of those in a concession group, unless it was decided for them by hand."""
    found: set[int] = set()
    for group in olympiad.groups.filter(concession=True):
        found.update(members_of(group).filter(pk__in=people).values_list("pk", flat=True))
    decided = Concession.objects.filter(participant__in=people)
    for who, granted in decided.values_list("participant", "granted"):
        (found.add if granted else found.discard)(who)
    return found


def _charged_members(people: QuerySet[Participant]) -> QuerySet[Member]:
    """A place on a waiting list is free, and so is an entry withdrawn before its first round.

    A round that they asked to miss is not their first, and nor is one that has been taken back.
    """
    seated = Seat.objects.filter(entry=OuterRef("entry"), round__published=True)
    seated = seated.exclude(Q(match=None) | Q(absent=True), requested=True)
    took_part = Exists(seated) | Q(entry__imported_rank__isnull=False)
    members = Member.objects.filter(participant__in=people).order_by("event_id")
    members = members.exclude(entry__status=Entry.Status.WAITING)
    return members.filter(took_part | ~Q(entry__status=Entry.Status.WITHDRAWN))
