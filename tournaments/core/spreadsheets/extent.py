"""Measures a workbook before it is read, since a little XML can expand to billions of cells."""

import re
from collections import Counter
from xml.parsers import expat

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.rules.figures import with_thousands

REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,12})")
MAX_ELEMENTS = 3 * limits.MAX_CELLS


class Extent:
    """Scans the XML parts of an XLSX or ODS file, and raises `Refused` once it exceeds a limit."""

    def __init__(self) -> None:
        self.elements = self.cells = self.characters = 0
        self.shared: list[int] = []  # the length of each of XLSX's shared strings
        self.uses: Counter[str] = Counter()
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1  # how often ODS repeats this row and this cell
        self.filled = self.is_shared = False
        self.text: list[str] = []

    def scan(self, part: bytes) -> None:
        """Raises `expat.ExpatError` if the part is not XML."""
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self.text.append
        parser.StartDoctypeDeclHandler = self._doctype
        self._new_sheet()
        parser.Parse(part, True)

    def finish(self) -> None:
        for index, uses in self.uses.items():
            if index.isascii() and index.isdigit() and int(index[-12:]) < len(self.shared):
                self._count_characters(uses * self.shared[int(index[-12:])])

    def _doctype(self, *declaration: object) -> None:
        raise expat.ExpatError("Entities are not expanded.")

    def _new_sheet(self) -> None:
        self.cells += self.height * self.width
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise limits.unpacks_too_far()
        match name.rpartition(":")[2]:
            case "c":
                self._xlsx_cell(attributes)
            case "v" | "is":
                self.filled = True
                self.text.clear()
            case "si":
                self.text.clear()
            case "row":
                self.row, self.column = _count(attributes, "r", self.row + 1), 0
            case "table-row":
                self.rows, self.column = _count(attributes, "table:number-rows-repeated"), 0
                self.row += self.rows
            case "table-cell" | "covered-table-cell":
                self._ods_cell(attributes)
            case "s":
                self._count_characters(_count(attributes, "text:c") * self.rows * self.columns)
            case "sst" if _count(attributes, "uniqueCount") > limits.MAX_CELLS:
                raise limits.unpacks_too_far()

    def _xlsx_cell(self, attributes: dict[str, str]) -> None:
        self.column += 1
        self.filled, self.is_shared = False, attributes.get("t") == "s"
        if "r" in attributes:
            if not (place := REFERENCE.fullmatch(attributes["r"])):
                raise expat.ExpatError("Not a cell's reference.")
            self.row, self.column = int(place[2]), 0
            for letter in place[1].upper():
                self.column = 26 * self.column + ord(letter) - 64

    def _ods_cell(self, attributes: dict[str, str]) -> None:
        self.columns = _count(attributes, "table:number-columns-repeated")
        self.column += self.columns
        held = [value for key, value in attributes.items() if "value" in key or "formula" in key]
        self.filled = bool(held)
        self.text[:] = held

    def _end(self, name: str) -> None:
        match name.rpartition(":")[2]:
            case "v" if self.is_shared:
                self.uses["".join(self.text).strip()] += 1
            case "si":
                self.shared.append(sum(map(len, self.text)))
            case "c" | "table-cell" | "covered-table-cell" if self.filled:
                self._count_cell()
                self._count_characters(sum(map(len, self.text)) * self.rows * self.columns)
            case "table" if name == "table:table":
                self._new_sheet()

    def _count_cell(self) -> None:
        if self.row > limits.MAX_LINES:
            message = _(
                "There is a cell in row %(row)s, and a file can have %(most)s rows at most."
            )
            raise Refused(
                message % {"row": self.row, "most": with_thousands(limits.MAX_ROWS)}, "file"
            )
        if self.column > limits.MAX_COLUMNS:
            raise limits.too_wide(self.row)
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.cells + self.height * self.width > limits.MAX_CELLS:
            raise limits.unpacks_too_far()

    def _count_characters(self, characters: int) -> None:
        self.characters += characters
        if self.characters > limits.MAX_UNPACKED:
            raise limits.unpacks_too_far()


def _count(attributes: dict[str, str], key: str, otherwise: int = 1) -> int:
    if key not in attributes:
        return otherwise
    if not re.fullmatch(r"[0-9]{1,18}", attributes[key]):
        raise expat.ExpatError("Not a count.")
    return int(attributes[key])
