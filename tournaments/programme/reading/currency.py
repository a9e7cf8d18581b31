"""The currency that a programme's prices are in."""

import re
from collections.abc import Iterator, Sequence

from babel.core import get_global
from babel.numbers import get_territory_currencies
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.files.imports.plan import Plan
from tournaments.files.imports.table import Line
from tournaments.models import Olympiad
from tournaments.programme.reading.cells import filled, heading_of, in_column
from tournaments.programme.reading.columns import CONCESSION_FEE, CURRENCY, FEE
from tournaments.rules.money import is_currency

# What each sign can mean, the usual one first.
SIGNS = {
    "£": "GBP EGP GIP",
    "€": "EUR",
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL",
    "US$": "USD",
    "A$": "AUD",
    "AU$": "AUD",
    "C$": "CAD",
    "CA$": "CAD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "S$": "SGD",
    "R$": "BRL",
    "¥": "JPY CNY",
    "元": "CNY TWD HKD",
    "₹": "INR",
    "₩": "KRW",
    "₪": "ILS",
    "₺": "TRY",
    "₽": "RUB",
    "₴": "UAH",
    "₱": "PHP",
    "₦": "NGN",
    "฿": "THB",
    "ZŁ": "PLN",
    "KR": "SEK NOK DKK ISK",
    "FR": "CHF",
}
WORDS = {"POUND": "£", "EURO": "€", "DOLLAR": "$"}
MARK = re.compile(r"[A-Z]{0,2}\$|[^\W\d]+|[^\w\s]")


def currency_of(plan: Plan, lines: Sequence[Line], olympiad: Olympiad) -> str:
    """Returns the olympiad's currency, or else the file's. A price in another one is a fault."""
    possible, source = [olympiad.currency] if olympiad.currency else [], None
    for line, key, text in _prices(plan, lines):
        with plan.at(line), in_column(plan.table, key):
            meant = _meant(text)
            if key == CURRENCY.key and not meant and filled(line, key):
                message = _("“%(value)s” is not a currency such as GBP or EUR.")
                raise Refused(message % {"value": text[:60]})
            if meant and not possible:
                possible, source = meant, line.number
            elif meant and not (both := [code for code in possible if code in meant]):
                message = (
                    _("“%(value)s” is not in %(currency)s, as line %(line)s is.")
                    if source
                    else _("“%(value)s” is not in the currency that is used here, %(currency)s.")
                )
                raise Refused(message % {"value": text, "currency": possible[0], "line": source})
            elif meant:
                possible = both
    territory = get_global("zone_territories").get(olympiad.time_zone, "")
    local = [code for code in get_territory_currencies(territory) if code in possible]
    return next(iter(local or possible), "")


def _prices(plan: Plan, lines: Sequence[Line]) -> Iterator[tuple[Line, str, str]]:
    """Yields the texts that may name a currency. A heading does so in "Fee (£)" or "Fee in EUR"."""
    keys = [one.key for one in (CURRENCY, FEE, CONCESSION_FEE) if one.key in plan.table.keys]
    for key in keys:
        if key != CURRENCY.key:
            yield Line(plan.table.choices.header or 0, {}), key, heading_of(plan.table, key)
    yield from ((line, key, line.get(key)[:60]) for line in lines for key in keys if line.get(key))


def _meant(text: str) -> list[str]:
    for mark in MARK.findall(text.upper()):
        sign = WORDS.get(mark.removesuffix("S"), mark)
        if sign in SIGNS:
            return SIGNS[sign].split()
        if len(mark) == 3 and is_currency(mark):
            return [mark]
    return []
