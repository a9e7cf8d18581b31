"""Reading the cells that hold an event's settings, and saying which column is at fault."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.languages import in_every_language
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.files.imports.table import Line, Table
from tournaments.files.imports.values import in_digits, is_blank, plain, quoted, text_in
from tournaments.programme.reading.columns import LABELS
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.money import FREE, read_amount
from tournaments.rules.results import Format

YES = "yes, y, true, 1, x, ja, wahr, oui, vrai, si, sim, verdadero, 是"
NO = "no, n, false, 0, nein, falsch, non, faux, nao, falso, 否"
# Besides each format's key and name.
FORMAT_WORDS: dict[str, str] = {
    Format.SWISS: "swiss system, swiss pairs, swiss pairing, schweizer system, schweizer, suisse, "
    "systeme suisse, suizo, sistema suizo, suico, sistema suico, 瑞士制, 瑞士轮",
    Format.ROUND_ROBIN: "rr, apa, league, rundenturnier, jeder gegen jeden, toutes rondes, liga, "
    "todos contra todos, 循环赛, 单循环",
    Format.KNOCKOUT: "ko, single elimination, elimination, ko system, elimination directe, "
    "eliminatoria, eliminacion directa, mata mata, 淘汰赛",
    Format.DOUBLE_ELIMINATION: "double knockout, double ko, double elim, doppel ko, "
    "doble eliminacion, dupla eliminacao, 双败淘汰",
    Format.SCORE_LIST: "scores, score, solo, test, exam, paper, quiz, puzzle, puzzles, "
    "punkteliste, liste de scores, lista de puntuaciones, lista de pontuacoes, 计分赛",
    Format.DROP_IN: "open play, free play, casual",
    Format.POKER: "freezeout, 扑克",
}


def heading_of(table: Table, key: str) -> str:
    """The column's heading as the file has it, or its usual one."""
    at = list(table.keys).index(key) if key in table.keys else len(table.headings)
    return "".join(table.headings[at : at + 1])[:60] or str(LABELS[key])


@contextmanager
def in_column(table: Table, key: str | None = None) -> Iterator[None]:
    """Puts the column's heading before a refusal. Without `key`, the refusal's field names it."""
    try:
        yield
    except (Refused, ValueError) as error:
        field = key or getattr(error, "field", None)
        field = "event" if field == "name" else field
        if field not in LABELS:
            raise Refused(str(error)) from error
        values = {"heading": heading_of(table, field), "cause": error}
        raise Refused(_("Column “%(heading)s”: %(cause)s") % values) from error


def filled(line: Line, key: str) -> str:
    """The cell's text, or "" if it says nothing, as "-" and "n/a" do."""
    text = text_in(line, key)
    return "" if is_blank(text) else text


def settings_in(table: Table, line: Line) -> dict[str, Any]:
    """Returns the settings of the event that the line gives, by field."""
    settings = {}
    for key, read in READERS.items():
        if text := line.get(key):
            with in_column(table, key):
                if filled(line, key) or (read is _amount and text.casefold() in FREE):
                    settings[key] = read(text_in(line, key))
    return settings


def _format(text: str) -> str:
    for key, format_ in FORMATS.items():
        if normalised(text) in spellings(
            ", ".join([key, *in_every_language(format_.name), FORMAT_WORDS.get(key, key)])
        ):
            return key
    names = ", ".join(_(format_.name) for format_ in FORMATS.values())
    message = _("“%(value)s” is not a format. Choose from: %(names)s.")
    raise Refused(message % {"value": text[:60], "names": names})


def _count(text: str) -> int:
    """Reads 4, "4 players" or "3-4", which is a table of four that may be one short."""
    found = re.fullmatch(
        r"(?:[0-9]+ ?- ?)?([0-9]{1,6})(?:[.,]0{1,2})?(?: ?[^\W\d]+)?", in_digits(text)
    )
    if not found:
        raise quoted(_("“%(value)s” is not a whole number."), text)
    return int(found[1])


def _amount(text: str) -> Decimal:
    amount = read_amount(in_digits(text) if text[0].isdigit() else text)
    if amount < 0:
        raise quoted(_("“%(value)s” is less than nothing."), text)
    return amount


def _factor(text: str) -> Decimal:
    found = re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,6}) ?(%?)", plain(text))
    if not found:
        raise quoted(_("“%(value)s” is not a number such as 0.95."), text)
    return (Decimal(found[1].replace(",", ".")) / (100 if found[2] else 1)).normalize()


def _yes_or_no(yes: str, no: str) -> Callable[[str], bool]:
    def read(text: str) -> bool:
        word = "yes" if text in ("✓", "✔") else normalised(text)
        if word not in spellings(f"{YES}, {NO}, {yes}, {no}"):
            raise quoted(_("“%(value)s” is neither yes nor no."), text)
        return word in spellings(f"{YES}, {yes}")

    return read


READERS: Mapping[str, Callable[[str], Any]] = {
    "game": str,
    "discipline": str,
    "category": str,
    "long": _yes_or_no("long, l, double, lang", "short, s, single, kurz, court"),
    "factor": _factor,
    "format": _format,
    "table_size": _count,
    "games_per_match": _count,
    "rounds_planned": _count,
    "fee": _amount,
    "concession_fee": _amount,
    "cap": _count,
    "open": _yes_or_no("open, offen, ouvert", "closed, geschlossen, ferme"),
}
