"""Who owes what, and what each event and extra brings in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from tournaments.fees.queries.accounts import ZERO, Account
from tournaments.models import Event, Olympiad
from tournaments.models.fees import Extra
from tournaments.people.queries.people import search
from tournaments.rules.names import labelled

# Which balances to list, by what is owed.
FILTERS: dict[str, Callable[[Decimal], bool]] = {
    "unsettled": lambda owed: owed != 0,
    "owing": lambda owed: owed > 0,
    "refund": lambda owed: owed < 0,
    "all": lambda owed: True,
}


class Balance(NamedTuple):
    participant: int
    name: str
    club: str
    account: Account


class Summary(NamedTuple):
    charged: Decimal
    paid: Decimal
    owed: Decimal  # by those who owe
    refunds_due: Decimal


class Income(NamedTuple):
    source: Event | Extra
    quantity: int  # people charged, or items sold
    charged: Decimal


def summary_of(accounts: Mapping[int, Account]) -> Summary:
    owed = [account.owed for account in accounts.values()]
    paid = sum((account.paid for account in accounts.values()), ZERO)
    owing = sum((amount for amount in owed if amount > 0), ZERO)
    refunds = sum((-amount for amount in owed if amount < 0), ZERO)
    return Summary(paid + owing - refunds, paid, owing, refunds)


def balances_in(
    olympiad: Olympiad, accounts: Mapping[int, Account], show: str = "all", words: str = ""
) -> list[Balance]:
    """Returns them in name order. `show` is a key of `FILTERS`."""
    people = search(olympiad.participants.all(), words)
    rows = people.values_list("pk", "person__name", "person__suffix", "club")
    return [
        Balance(who, labelled(name, suffix), club, accounts[who])
        for who, name, suffix, club in rows
        if who in accounts and FILTERS[show](accounts[who].owed)
    ]


def income_of(olympiad: Olympiad, accounts: Iterable[Account]) -> tuple[list[Income], list[Income]]:
    """Returns what is charged for each event, after the cap, and for each extra."""
    fees: dict[int, list[Decimal]] = defaultdict(list)
    sales: dict[int, list[Decimal]] = defaultdict(list)
    for account in accounts:
        for event, amount in account.events.items():
            fees[event].append(amount)
        for purchase in account.purchases:
            sales[purchase.extra_id] += [purchase.price] * purchase.quantity
    return (
        [Income(one, len(fees[one.pk]), sum(fees[one.pk], ZERO)) for one in olympiad.events.all()],
        [Income(x, len(sales[x.pk]), sum(sales[x.pk], ZERO)) for x in olympiad.extras.all()],
    )
