"""Showing and checking amounts in an olympiad's currency."""

from decimal import Decimal

from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.models import Olympiad
from tournaments.rules.money import smallest_unit, written_amount


def money(amount: Decimal, olympiad: Olympiad) -> str:
    return written_amount(amount, olympiad.currency, to_locale(get_language() or "en"))


def check_payable(amount: Decimal | None, olympiad: Olympiad, field: str) -> None:
    if amount is not None and amount % smallest_unit(olympiad.currency):
        message = _("%(amount)s has more decimals than this currency.")
        raise Refused(message % {"amount": amount}, field)
