"""What one person pays for their events."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from tournaments.rules.money import PENNY, shared_out


class Price(NamedTuple):
    """An event's fee, or the cap on all of them. None means that there is no such amount."""

    full: Decimal | None
    concession: Decimal | None = None

    def to_pay(self, concession: bool) -> Decimal | None:
        """A concession never costs more than the full price."""
        offered = [self.full, self.concession if concession else None]
        return min((amount for amount in offered if amount is not None), default=None)


def charges(
    fees: Mapping[int, Price], cap: Price, concession: bool, unit: Decimal = PENNY
) -> dict[int, Decimal]:
    """Returns the amount for each event. A capped total is spread in proportion to the fees."""
    amounts = {event: fee.to_pay(concession) or Decimal(0) for event, fee in fees.items()}
    most = cap.to_pay(concession)
    if most is None or sum(amounts.values()) <= most:
        return amounts
    return dict(zip(amounts, shared_out(most, list(amounts.values()), unit), strict=True))
