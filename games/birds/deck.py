"""Reads and validates a deck: a spreadsheet with one row per card."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, islice
from unicodedata import normalize

from games.birds.actions import CARD_ID, VERBS
from games.birds.cards import CAPACITIES, KINDS, MATERIALS, Card
from games.messages import _
from games.text import quoted, squeezed, to_text

COLUMNS = Card._fields
MIN_CARDS = 4
MAX_CARDS = 200
MAX_BYTES = 128 * 1024
MAX_NAME = 60
MAX_VALUE = 9999
PRACTICE = "practice"

_ID = re.compile(CARD_ID, re.IGNORECASE | re.ASCII)
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,4})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]{1,15})?[eE]\+?0?[0-3]")
_JOINERS = dict.fromkeys((0x200C, 0x200D))  # emoji and several scripts need them
_MAX_TITLE_ROWS = 10
_TOTALS = {"total", "totals", "sum", "average"}
_HEADING_ALIASES = {"shootingheight": "height"}


class DeckError(ValueError):
    """A deck that cannot be used. The message opens with the `line`, if one is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        placed = _("Line %(line)d: %(cause)s") % {"line": line or 0, "cause": cause}
        super().__init__(placed if line else cause)
        self.cause = cause
        self.line = line


class Deck:
    """Make one with `parse`, `from_rows` or `practice`. Each raises `DeckError`."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(cards)
        self._by_id = {card.id.lower(): card for card in self.cards}

    @classmethod
    def parse(cls, text: str | bytes) -> "Deck":
        """Read CSV, separated by commas, semicolons or tabs."""
        if len(text) > MAX_BYTES:
            message = _("A deck's file can be at most %(size)d KiB.")
            raise DeckError(message % {"size": MAX_BYTES // 1024})
        try:
            decoded = to_text(text) if isinstance(text, bytes) else text
        except UnicodeError:
            raise DeckError(_("This is not plain text. Save the deck as CSV, in UTF-8.")) from None
        return cls(_cards(_csv_rows(decoded.lstrip("\ufeff"))))

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[object]]) -> "Deck":
        """Read a spreadsheet's cells, headings first."""
        return cls(_cards(enumerate(rows, 1)))

    @staticmethod
    @cache
    def practice() -> "Deck":
        """36 cards with invented names and values."""
        return Deck.parse(files("games.birds").joinpath("practice.csv").read_bytes())

    def get(self, card_id: str) -> Card | None:
        """The card with this id, in any letter case."""
        return self._by_id.get(card_id.lower())

    @cached_property
    def text(self) -> str:
        """The deck as normalised CSV, which `parse` can read."""
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows([COLUMNS, *self.cards])
        return out.getvalue()

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._by_id == other._by_id

    def __hash__(self) -> int:
        return hash(frozenset(self.cards))


def _csv_rows(text: str) -> Iterator[tuple[int, Sequence[object]]]:
    lines = list(io.StringIO(text, newline=None))
    if lines and lines[0].lower().startswith("sep="):  # a hint that Excel writes
        lines[0] = "\n"
    headings = next((line for line in lines if "material" in line.lower()), "".join(lines))
    reader = csv.reader(lines, delimiter=max(",;\t", key=headings.count), skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise DeckError(_("This cannot be read as CSV."), line) from None


def _cards(rows: Iterable[tuple[int, Sequence[object]]]) -> list[Card]:
    columns: list[int] = []
    cards: list[Card] = []
    lines: dict[str, int] = {}
    for line, cells in _from_headings(rows):
        if not columns:
            columns, width = _columns(cells, line), len(cells)
            continue
        if any(cells[width:]):
            cause = _("There are more cells than headings. Put a name with a comma in quotes.")
            raise DeckError(cause, line)
        values = [cells[n] if n < len(cells) else "" for n in columns]
        if _is_total(cells, values):
            continue
        card = _card(values, line)
        first = lines.setdefault(card.id.lower(), line)
        if first != line:
            cause = _("The id %(id)s is already used on line %(first)d.")
            raise DeckError(cause % {"id": card.id, "first": first}, line)
        cards.append(card)
        if len(cards) > MAX_CARDS:
            cause = _("A deck can have at most %(most)d cards.")
            raise DeckError(cause % {"most": MAX_CARDS}, line)
    if len(cards) < MIN_CARDS:
        raise DeckError(_("A deck needs at least %(least)d cards.") % {"least": MIN_CARDS})
    return cards


def _is_total(cells: list[str], values: list[str]) -> bool:
    """A card may be called "Total" too, but it has a kind and a material."""
    _id, _name, kind, material, *_numbers = map(squeezed, values)
    first = squeezed(next(filter(None, cells)))
    return first in _TOTALS and {kind, material} <= {"", first}


def _from_headings(rows: Iterable[tuple[int, Sequence[object]]]) -> Iterator[tuple[int, list[str]]]:
    """Return the rows that are not empty, skipping any title above the headings."""
    tidied = ((line, [_cell(value) for value in row]) for line, row in rows)
    filled = (row for row in tidied if any(row[1]))
    top = list(islice(filled, _MAX_TITLE_ROWS + 1))
    named = [len(set(COLUMNS).intersection(map(squeezed, cells))) for _line, cells in top]
    return chain(top[named.index(max(named)) :] if top else (), filled)


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(str(value).split())


def _columns(cells: list[str], line: int) -> list[int]:
    headings = [_HEADING_ALIASES.get(heading, heading) for heading in map(squeezed, cells)]
    if missing := [column for column in COLUMNS if column not in headings]:
        cause = _("The first row must name the columns. These are missing: %(columns)s.")
        raise DeckError(cause % {"columns": ", ".join(missing)}, line)
    for column in COLUMNS:
        if headings.count(column) > 1:
            raise DeckError(_("Two columns are headed %(column)s.") % {"column": column}, line)
    return [headings.index(column) for column in COLUMNS]


def _card(cells: list[str], line: int) -> Card:
    name = cells[1]
    # East Asian keyboards type full-width letters and digits.
    card_id, _name, kind, material, *values = (normalize("NFKC", cell) for cell in cells)
    if not _ID.fullmatch(card_id) or card_id.lower() in VERBS:
        cause = _(
            "%(id)s cannot be an id. Use up to 16 letters and digits, such as B07, "
            "and not the name of an action."
        )
        raise DeckError(cause % {"id": quoted(card_id)}, line)
    if not 0 < len(name) <= MAX_NAME or not name.translate(_JOINERS).isprintable():
        cause = _("A card needs a name of up to %(most)d ordinary characters.")
        raise DeckError(cause % {"most": MAX_NAME}, line)
    return Card(
        card_id,
        name,
        _choice("kind", kind, KINDS, line),
        _choice("material", material, MATERIALS, line),
        *(_value(column, text, line) for column, text in zip(CAPACITIES, values, strict=True)),
    )


def _choice(column: str, text: str, choices: tuple[str, ...], line: int) -> str:
    if text.lower() not in choices:
        cause = _("The %(column)s is %(text)s, but must be one of: %(choices)s.")
        details = {"column": column, "text": quoted(text), "choices": ", ".join(choices)}
        raise DeckError(cause % details, line)
    return text.lower()


def _value(column: str, text: str, line: int) -> int:
    if _SCIENTIFIC.fullmatch(text) and Decimal(text) % 1 == 0:
        return int(Decimal(text))
    found = _WHOLE_NUMBER.fullmatch(text)
    # "1,000" may be one or a thousand.
    if found is None or re.search(r"[.,]000$", text):
        cause = _("The %(column)s is %(text)s, but must be a whole number from 0 to %(most)d.")
        raise DeckError(cause % {"column": column, "text": quoted(text), "most": MAX_VALUE}, line)
    return int(found[1])
