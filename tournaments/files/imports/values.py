"""Reading text, numbers and dates from cells. An ambiguous cell follows the rest of its column."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.workbooks import Figure
from tournaments.files.imports.table import Line
from tournaments.rules.names import fold, tidy
from tournaments.rules.written_days import SERIAL_ZERO

MAX_TEXT = 1000  # more than any field holds; taking a longer name apart is slow
ERRORS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")
NOTHING = {"", "-", "--", "?", "n/a", "na", "none", "null", "unrated", "unr", "unknown"}
DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
SPELLINGS = {
    mark: re.compile(rf"(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+|(?=\{dot}))(\{dot}\d*)?", re.A)
    for mark, dot, group in (("point", ".", ","), ("comma", ",", "."))
}
MONTHS = (
    "january januar janvier enero januari",
    "february februar fevrier febrero februari",
    "march marz mars marzo maart",
    "april avril abril",
    "may mai mayo mei",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto augustus",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)


def plain(text: str) -> str:
    """Returns the text with ASCII digits and dashes."""
    return tidy(unicodedata.normalize("NFKC", text[:200].replace("½", ".5"))).translate(DASHES)


def is_blank(text: str) -> bool:
    return plain(text).casefold() in NOTHING


def quoted(message: str, text: str, field: str | None = None) -> Refused:
    shown = tidy(text)
    return Refused(message % {"value": shown if len(shown) <= 60 else f"{shown[:60]}…"}, field)


def text_in(line: Line, key: str) -> str:
    text = tidy(line.get(key))
    if len(text) > MAX_TEXT:
        raise quoted(_("“%(value)s” is too long."), text)
    if text in ERRORS:
        raise quoted(_("A cell holds the spreadsheet error %(value)s."), text)
    return text


class Numbers:
    def __init__(self, cells: Iterable[str], chosen: str = "", separator: str = "") -> None:
        self.mark = chosen
        if not chosen:
            readings = (_readings(cell) for cell in set(cells) if not isinstance(cell, Figure))
            sure = {mark for found in readings if len(found) == 1 for mark in found}
            self.mark = sure.pop() if len(sure) == 1 else ""
        # In a comma-separated file, the decimal mark is a point.
        self.points = separator == "comma"

    def read(self, text: str) -> Decimal | None:
        if is_blank(text):
            return None
        found = _readings(text)
        if not found:
            raise quoted(_("“%(value)s” is not a number."), text)
        if len(set(found.values())) == 1:
            return found.popitem()[1]
        if isinstance(text, Figure) or (self.points and not self.mark and "." in text):
            return found["point"]
        if self.mark:
            return found[self.mark]
        message = _(
            "“%(value)s” could have a decimal mark or a thousands one. "
            "Say which decimal mark the file uses."
        )
        raise quoted(message, text, "decimal")


def in_digits(text: str) -> str:
    """Like `plain`, and also rewrites 1.2E+01 as 12."""
    text = plain(text)
    return f"{Decimal(text):f}" if re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+?0?[0-9]", text) else text


def whole_number(text: str) -> int | None:
    """Reads a number such as a round's: 3, 3.0, "R3" or "Round 3"."""
    if is_blank(text):
        return None
    found = re.fullmatch(r"(?:[^\W\d]+\.? ?|#)?([0-9]{1,9})(?:[.,]0*)?", in_digits(text))
    if not found:
        raise quoted(_("“%(value)s” is not a whole number."), text)
    return int(found[1])


def _readings(text: str) -> dict[str, Decimal]:
    """Returns the number's value for each decimal mark that it could be written with."""
    text = re.sub(r"^\(([^-]*)\)$|^([^-]+)-$", r"-\1\2", plain(text))
    parts = re.fullmatch(r"([-+]?) ?([^eE]*[0-9][.,]?)([eE][-+]?[0-9]{1,2})?", text)
    if not parts:
        return {}
    found = {}
    for mark, spelling in SPELLINGS.items():
        if spelling.fullmatch(parts[2]):
            digits = re.sub(r"[^0-9.]" if mark == "point" else r"[^0-9,]", "", parts[2])
            found[mark] = Decimal(parts[1] + digits.replace(",", ".") + (parts[3] or ""))
    return found


class Birthdays:
    def __init__(self, cells: Iterable[str], chosen: str = "") -> None:
        self.today = timezone.localdate()
        self.order = chosen
        if not chosen:
            readings = map(self._readings, set(cells))
            sure = {order for found in readings if len(found) == 1 for order in found} - {""}
            self.order = sure.pop() if len(sure) == 1 else ""

    def read(self, text: str) -> datetime.date | None:
        if is_blank(text):
            return None
        found = self._readings(text)
        if not found:
            raise quoted(_("“%(value)s” is not a whole date. Write it like 2011-03-25."), text)
        if len(set(found.values())) > 1 and not self.order:
            message = _("“%(value)s” could have the day or the month first. Say which it is.")
            raise quoted(message, text, "dates")
        if self.order and not {"", self.order} & found.keys():
            raise quoted(_("“%(value)s” has the day and the month the other way round."), text)
        born = found.get(self.order) or found.popitem()[1]
        if born.year < 1900 or born > self.today:
            raise quoted(_("“%(value)s” cannot be a date of birth."), text)
        return born

    def _readings(self, text: str) -> dict[str, datetime.date]:
        """Returns the date for each possible order, or under "" if the spelling fixes the order."""
        text = re.sub(r"[t ]\d{1,2}:\d\d.*$|(?<=\d)(st|nd|rd|th|er)\b", "", fold(plain(text)))
        if serial := re.fullmatch(r"([0-9]{5})([.,]0*)?", text):
            return {"": SERIAL_ZERO + datetime.timedelta(int(serial[1]))}
        text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
        numbers = re.findall(r"[0-9]+", text)
        words = re.findall(r"[a-z]{3,}", text)
        months = {n for n, names in enumerate(MONTHS, 1) for w in words if f" {w}" in f" {names}"}
        orders: dict[str, tuple[str, str, str]] = {}
        if len(numbers) == 2 and len(months) == 1:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            orders = {"": (year, str(months.pop()), day)}
        elif len(numbers) == 3 and not words:
            a, b, c = numbers
            orders = {"": (a, b, c)} if len(a) == 4 else {"dmy": (c, b, a), "mdy": (c, a, b)}
        dates = {order: self._date(*parts) for order, parts in orders.items()}
        return {order: date for order, date in dates.items() if date}

    def _date(self, year: str, month: str, day: str) -> datetime.date | None:
        if len(year) not in (2, 4) or len(month + day) > 4:
            return None
        number = int(year)
        if len(year) == 2:
            number += 2000 if 2000 + number <= self.today.year else 1900
        try:
            return datetime.date(number, int(month), int(day))
        except ValueError:
            return None
