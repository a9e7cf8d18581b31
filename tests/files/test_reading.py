import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files.sheets import ods, ods_row, parts_of, xlsx, zipped
from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.reading import read_book, read_table

CLEAN = "Name,Club\nZoë Müller,Köln\n"
ROWS = [["Name", "Club"], ["Zoë Müller", "Köln"]]
SHEET = "xl/worksheets/sheet1.xml"


def altered(data, part, old, new):
    parts = parts_of(data)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


SAME = {
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be")},
    **{repr(mark): CLEAN.replace(",", mark).encode() for mark in (";", "\t", "|", ", ")},
    **{repr(end): CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n")},
    "xlsx": xlsx(ROWS),
    "ods": ods(*(ods_row(*row) for row in ROWS), ods_row("", rows=1_048_570, columns=16_384)),
}


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_reads_the_same(name):
    assert read_table(SAME[name]) == ROWS


def test_rows_keep_their_lines():
    data = b'sep=;\n\na,b;"two\nlines"\n;;\nc;d\n\n'
    assert read_table(data) == [[], [], ["a,b", "two\nlines"], [], [], ["c", "d"]]
    assert read_table(xlsx([[], [None, "a"]])) == [[], ["", "a"]]


def test_decimal_commas_are_not_read_as_separators():
    assert read_table(b"Ada;1,5\nBen;2,5") == [["Ada", "1,5"], ["Ben", "2,5"]]


def test_a_workbooks_values_become_text():
    row = [12, 12.5, 0.1 + 0.2, datetime.date(2011, 3, 25), "#N/A"]
    assert read_table(xlsx([row])) == [["12", "12.5", "0.3", "2011-03-25", "#N/A"]]


def test_another_encoding_can_be_chosen():
    assert read_book("Łukasz".encode("cp1250"), encoding="windows-1250").sheets[""] == [["Łukasz"]]


ONE = xlsx([["a"]])
SHARED = zipped(
    parts_of(ONE)
    | {
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>",
        SHEET: "<worksheet><sheetData>"
        + '<row><c t="s"><v>0</v></c></row>' * 100
        + "</sheetData></worksheet>",
    }
)
REFUSED = {
    "empty": (b"\n ,\n", "list.csv is empty"),
    "open quote": (b'a\n"b\nc', "Line 2 opens a quotation mark"),
    "mixed encodings": ("é\n".encode() + "é".encode("cp1252"), "Line 2 is not in UTF-8"),
    "pdf": (b"%PDF-1.4\n1 0 obj", "not a table"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
    "cut short": (ONE[:-40], "damaged"),
    "another zip": (zipped({"a.txt": "a"}), "damaged"),
    "entities": (zipped(parts_of(ONE) | {SHEET: '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
    "megabytes": (b"a" * (10 * 2**20 + 1), "10 MB"),
    "rows": (b"a\n" * 51_000, "50,000 rows"),
    "columns": (b"," * 300 + b"a", "beyond column 256"),
    "zip bomb": (zipped({"a.xml": b" " * (61 * 2**20)}), "unpacks"),
    "far down": (altered(ONE, SHEET, b'r="A1"', b'r="A1048576"'), "row 1048576"),
    "far right": (altered(ONE, SHEET, b'r="A1"', b'r="XFD1"'), "beyond column 256"),
    "far both ways": (altered(ONE, SHEET, b'r="A1"', b'r="IV50000"'), "unpacks"),
    "shared text": (SHARED, "unpacks"),
    "repeated rows": (ods(ods_row("a", rows=10**9)), "50,000 rows"),
    "repeated cells": (ods(ods_row("a", columns=10**9)), "beyond column 256"),
    "repeated spaces": (ods(ods_row('<text:s text:c="999999999"/>')), "unpacks"),
    "repeated text": (ods(ods_row("a" * 10_000, rows=40_000)), "unpacks"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(Refused, match=cause):
        read_table(data, "list.csv")


@given(st.binary(max_size=60) | st.text('a,;"\n\r\t\0 sep=').map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert any(any(row) for row in read_table(data))
    except Refused as refusal:
        assert refusal.message
