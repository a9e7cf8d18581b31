"""What the features below `fees` need to know about an olympiad's money."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Olympiad, Participant
from tournaments.models.fees import Payment, Payout, PrizeList, Purchase


def uses_money(olympiad: Olympiad) -> bool:
    """Whether to offer the pages about money. It takes no query if there is a currency."""
    if olympiad.currency:
        return True
    signs = [olympiad.extras.all(), olympiad.payments.all(), _prize_lists(olympiad)]
    ids = [rows.order_by().values("pk") for rows in (olympiad.events.filter(fee__gt=0), *signs)]
    return ids[0].union(*ids[1:], all=True).exists()


def payouts_in(olympiad: Olympiad) -> QuerySet[Payout]:
    return Payout.objects.filter(prize_list__event__olympiad=olympiad)


def first_unbalanced(lines: QuerySet[Payment] | QuerySet[Payout]) -> Participant | None:
    """Returns someone whose lines do not add up to zero."""
    totals: dict[int, Decimal] = defaultdict(Decimal)
    for who, amount in lines.values_list("participant", "amount"):
        totals[who] += amount
    found = next((who for who, total in totals.items() if total), None)
    return Participant.objects.get(pk=found) if found else None


def amounts_in(olympiad: Olympiad) -> Iterator[tuple[str, Decimal]]:
    """Yields every price, prize and ledger line, with the name of what has it."""
    bought = Purchase.objects.filter(extra__olympiad=olympiad)
    rows: list[tuple] = [
        *olympiad.events.values_list("name", "fee", "concession_fee"),
        *olympiad.extras.values_list("name", "price"),
        *bought.values_list("extra__name", "price"),
        *((one.event.name, *one.prizes) for one in _prize_lists(olympiad).select_related("event")),
        (_("the ledger"), *olympiad.payments.values_list("amount", flat=True)),
        (_("the ledger"), *payouts_in(olympiad).values_list("amount", flat=True)),
    ]
    for name, *amounts in rows:
        yield from ((name, amount) for amount in amounts if amount is not None)


def _prize_lists(olympiad: Olympiad) -> QuerySet[PrizeList]:
    return PrizeList.objects.filter(event__olympiad=olympiad)
