"""The transaction and the checks that changes to money share."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.core.changes import reload
from tournaments.core.errors import Refused
from tournaments.core.locks import event_lock, ledger_lock
from tournaments.core.money import check_payable
from tournaments.core.permissions import Right, require
from tournaments.models import Olympiad, User
from tournaments.models.base import Owned


@contextmanager
def changing_money(actor: User, row: Owned) -> Iterator[None]:
    """Like `changing`, for what only the front desk sees.

    It renews no version, so nothing cached may depend on the change. It works where medals are
    awarded. A row in an event takes that event's lock, so that the standings hold still.
    """
    olympiad, event = row.owners()
    with event_lock(event) if event else ledger_lock(olympiad):
        reload(row)
        require(actor, Right.FRONT_DESK, row)  # here, since deleting an olympiad ends all rights
        yield


def check_price(amount: Decimal | None, olympiad: Olympiad, field: str) -> None:
    if amount is not None and amount < 0:
        raise Refused(_("This amount cannot be negative."), field)
    check_payable(amount, olympiad, field)
