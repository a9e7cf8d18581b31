"""Telling titles, sub-headings, legends and totals from the rows of a table."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.reading import Rows
from tournaments.files.imports.columns import holds_names
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.rules.names import fold

Numbered = list[tuple[int, list[str]]]  # rows, each with the number of its line

MAX_NOTE = 300  # characters that are looked at
TITLE = re.compile(
    r"(?i):$|\b(19|20)\d\d\b|\b(entries|entrants|players|people|participants|list|ranking"
    r"|standings|results|export(ed)?|report|club|tournament|olympiad|championships?|open|cup"
    r"|turnier|rangliste|endstand|teilnehmer(liste)?|tournoi|classement|liste|torneo|torneio"
    r"|clasificaci[oó]n|classifica[cç][aã]o|lista|participantes)\b|名单|名單|比赛|排名|成绩"
)
REMARK = re.compile(r"^# |:( |$)|\b(19|20)\d\d-\d\d-\d\d\b")  # none of these occurs in a name
# The following match folded text.
PLAIN_NOTE = re.compile(
    r"^(?:# |; |// )|:$|https?://|\bwww\.|chess-results|^[-=_*+ ]{3,}$"
    r"|^(?:generated|created|printed|exported|powered|last updated?|erstellt|genere|generado"
    r"|gerado) (?:by|with|on|at|from|mit|am|par|le|por|con|em|\d)"
    r"|^(?:page|seite|pagina) \d+(?: ?(?:of|von|sur|de|/) ?\d+)?$"
    r"|^(?:totals?|summe|gesamt|合计|总计)(?: \w+)? ?[:=] ?\d"
    r"|^\d+ (?:players|entries|entrants|participants|rows|teilnehmer|joueurs|jugadores)\)?$"
)
FOOTNOTE = re.compile(
    r"^[^(]*(?::[ \D]| = )|\b(?:19|20)\d\d-\d\d-\d\d\b|^©|^[*†]+ ?[a-z]+ [a-z]+ [a-z]"
    r"|^(?:annotations?|legende?|leyenda|legenda|notes|anmerkung(?:en)?|anotacion|anotacao"
    r"|备注|说明)$"
)
SENTENCE = re.compile(r" (?:is|are|was|were|will|must|please|ist|sind|sont|está|são) ")
SECTION = re.compile(
    r"(?:section|group|division|category|gruppe|groupe|grupo|categoria) (?:[a-z]|\d+)"
    r"|(?:under|u|sub)[- ]?\d{1,4}(?: section)?|\w+ section|boys|girls|juniors|seniors"
)
_ROUND = r"(?:round|runde|ronde|ronda|rodada|turno|rd|rnd)"
ROUND = re.compile(
    rf"(?<![\d/.:-])\b(\d{{1,3}})(?:\.|st|nd|rd|th|e|ere|a|o) ?{_ROUND}\b"
    rf"|\b{_ROUND}\.?[ :#]{{0,2}}(?:no\.? ?)?(\d{{1,3}})\b(?![ ,-]+\d{{1,2}}(?:$|[ ,]))"
    r"|第 ?(\d{1,3}|[一二三四五六七八九十]{1,3}) ?[轮輪]"
)
AFTER = re.compile(r"\b(?:after|nach|apres|despues|tras|apos)\b")
TOTALS = (
    "total, totals, grand total, total players, total entries, summe, gesamt, totaux, totales, "
    "合计, 总计, 合計, 總計"
)


def round_in(title: str) -> int | None:
    """Returns 2 for "Round 2 on 3 May", "2. Runde" or "第二轮", but not for "after round 2"."""
    text = fold(title[:MAX_NOTE])
    if not (found := ROUND.search(text)) or AFTER.search(text[: found.start()]):
        return None
    number = found[1] or found[2] or found[3]
    if number.isdecimal():
        return int(number)
    tens, ten, units = number.rpartition("十")
    digit = " 一二三四五六七八九".find
    return (10 * (digit(tens) or 1) if ten else 0) + digit(units)


def is_plain_note(text: str) -> bool:
    """Whether the text cannot be anyone's name, wherever it stands."""
    text = fold(text[:MAX_NOTE])
    return bool(PLAIN_NOTE.search(text) or ROUND.match(text))


def is_footnote(text: str) -> bool:
    """Whether the text is a note, given that it stands alone below a table."""
    text = text[:MAX_NOTE]
    return is_plain_note(text) or bool(FOOTNOTE.search(fold(text)) or SENTENCE.search(text))


def title_lines(rows: Rows) -> int:
    """Counts the lines above a list without a header: remarks, or titles followed by a gap."""
    above = 0
    for number, row in enumerate(rows[: limits.MAX_PREAMBLE], 1):
        cells = list(filter(None, row))
        if not cells or (len(cells) == 1 and REMARK.search(cells[0])):
            above = number
        elif len(cells) > 1 or not TITLE.search(cells[0]):
            break
    return above


class Notes:
    """Finds the lines among and below a table's rows that are not rows."""

    def __init__(self, rows: Numbered, headings: Sequence[str], keys: Sequence[str]) -> None:
        self.rows, self.keys = rows, keys
        self.header = _normalised_cells(headings)
        self.is_wide = len(self.header) > 1 or mostly(lambda line: _count(line[1]) > 1, rows)
        self._numeric: dict[int, bool] = {}

    def lines(self, totals: bool) -> set[int]:
        """Returns their numbers. Without `totals`, a last line "Total" is someone's name."""
        notes = {number for number, row in self.rows if self._is_note(row)}
        footer = []
        for index in reversed(range(1, len(self.rows))):
            number, row = self.rows[index]
            if number in notes or (totals and _is_total(row)):
                notes.add(number)
            elif self._may_be_footer(row):
                footer.append(index)
            else:
                break
        for index in reversed(footer):
            (number, row), before = self.rows[index], self.rows[index - 1][0]
            set_apart = before < number - 1 or before in notes
            if set_apart or (self.is_wide and _count(row) == 1):
                notes.add(number)
        return notes

    def _is_note(self, row: list[str]) -> bool:
        at, text = _first(row)
        if self.header[:1] == [normalised(text)] and _normalised_cells(row) == self.header:
            return True
        if text.startswith(("---", ":--")) and not "".join(row).strip("-:+ "):  # a ruled line
            return True
        if _count(row) > 1:
            is_dated_round = _count(row) == 2 and ROUND.match(fold(text[:MAX_NOTE]))
            return bool(is_dated_round) and "round" not in self.keys
        if is_plain_note(text):
            return True
        if not self.is_wide:
            return False
        return bool(SECTION.fullmatch(fold(text[:MAX_NOTE]))) or self._is_misplaced(at, text)

    def _may_be_footer(self, row: list[str]) -> bool:
        at, text = _first(row)
        if _count(row) == 1:
            return is_footnote(text)
        if self._is_misplaced(at, text) and is_footnote(text):  # a comma has divided it
            return True
        # A legend in two cells, such as "BH" and "Buchholz".
        return _count(row) == 2 and len(self.header) > 2 and normalised(text) in self.header

    def _is_misplaced(self, at: int, text: str) -> bool:
        """Whether words stand in a leading column of numbers, such as No. or Rank."""
        if not text[0].isalpha() or any(holds_names(key) for key in self.keys[: at + 1]):
            return False
        if ";" in text or "\t" in text or re.search(r"\d ?[-–] ?\d\b", text[:MAX_NOTE]):
            return False  # it may be a whole row in one cell, which must not be lost
        if at not in self._numeric:
            cells = (row[at] for _number, row in self.rows if row[at:] and _count(row) > 1)
            self._numeric[at] = mostly(str.isdigit, [cell[0] for cell in cells if cell])
        return self._numeric[at]


def _is_total(row: list[str]) -> bool:
    return normalised(_first(row)[1]) in spellings(TOTALS)


def _first(row: list[str]) -> tuple[int, str]:
    return next((at, cell) for at, cell in enumerate(row) if cell)


def _count(row: list[str]) -> int:
    return len(row) - row.count("")


def mostly(test: Callable[[Any], object], items: Sequence) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)


def _normalised_cells(row: Sequence[str]) -> list[str]:
    return [normalised(cell) for cell in row if cell]
