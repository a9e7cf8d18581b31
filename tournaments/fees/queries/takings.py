"""The ledger's lines, and what they add up to on a day."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.core.ledger import payouts_in
from tournaments.fees.queries.accounts import ZERO
from tournaments.models import Olympiad
from tournaments.models.fees import Method
from tournaments.rules.names import labelled

_COLUMNS = (
    *("at", "participant", "participant__person__name", "participant__person__suffix"),
    *("amount", "method", "recorded_by__username"),
)


class Line(NamedTuple):
    at: datetime  # in the olympiad's time zone
    participant: int
    name: str
    amount: Decimal  # paid in or, for a prize, paid out
    method: Method
    recorded_by: str
    payment: int | None = None  # a prize has no payment and no receipt
    number: int | None = None
    note: str = ""
    event: str = ""  # of a prize

    @property
    def kind(self) -> str:
        return "prize" if self.payment is None else "payment" if self.amount > 0 else "refund"


class Totals(NamedTuple):
    taken: Decimal
    refunded: Decimal  # positive
    prizes: Decimal  # paid out, less any handed back

    @property
    def net(self) -> Decimal:
        """Prize money is left out of it."""
        return self.taken - self.refunded

    @property
    def after_prizes(self) -> Decimal:
        """For cash, what the day has added to the till."""
        return self.net - self.prizes


class Subtotal(NamedTuple):
    method: Method
    recorded_by: str  # empty for everyone
    totals: Totals


class Takings(NamedTuple):
    day: date
    lines: list[Line]
    totals: Totals
    methods: list[Subtotal]
    officials: list[Subtotal]


def ledger_of(olympiad: Olympiad) -> list[Line]:
    """Returns every payment, refund and payout, the earliest first."""
    zone = ZoneInfo(olympiad.time_zone)

    def line(row: tuple) -> Line:
        at, who, name, suffix, amount, method, official = row[: len(_COLUMNS)]
        person = labelled(name, suffix)
        return Line(at.astimezone(zone), who, person, amount, Method(method), official)

    payments = olympiad.payments.values_list(*_COLUMNS, "pk", "number", "note")
    payouts = payouts_in(olympiad).values_list(*_COLUMNS, "prize_list__event__name")
    lines = [line(row)._replace(payment=row[-3], number=row[-2], note=row[-1]) for row in payments]
    lines += [line(row)._replace(event=row[-1]) for row in payouts]
    return sorted(lines, key=lambda one: one.at.timestamp())  # a local hour can come twice


def days_in(ledger: Iterable[Line]) -> list[date]:
    return sorted({line.at.date() for line in ledger})


def takings_on(day: date, ledger: Iterable[Line]) -> Takings:
    lines = [line for line in ledger if line.at.date() == day]
    by_official = defaultdict(list)
    for line in lines:
        by_official[line.recorded_by, line.method].append(line)
    return Takings(
        day,
        lines,
        _totals(lines),
        [Subtotal(m, "", _totals([one for one in lines if one.method == m])) for m in Method],
        [Subtotal(m, who, _totals(some)) for (who, m), some in sorted(by_official.items())],
    )


def _totals(lines: list[Line]) -> Totals:
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for line in lines:
        sums[line.kind] += line.amount
    return Totals(sums["payment"], ZERO - sums["refund"], sums["prize"])
