"""Rows from a text file or from pasted cells, whatever their encoding and separator."""

import codecs
import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import chain, islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits

TWICE = "utf-8-twice"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": gettext_lazy("Western European (Windows-1252)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "windows-1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "windows-1253": gettext_lazy("Greek (Windows-1253)"),
    "windows-1254": gettext_lazy("Turkish (Windows-1254)"),
    "windows-1257": gettext_lazy("Baltic (Windows-1257)"),
    "macintosh": gettext_lazy("Western European (Mac)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "gb18030": gettext_lazy("Chinese (GB 18030)"),
    "cp950": gettext_lazy("Traditional Chinese (Big5)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
    TWICE: gettext_lazy("UTF-8, saved again as Western European"),
}
# The first wins a tie. Comma comes late, because names and numbers often contain commas.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "none": "\x1f"}
SAMPLE = 100_000
END = "\ue000end"  # read as a row of its own, unless a quotation mark was left open
# Windows reads the five bytes that Windows-1252 lacks as the characters with their numbers.
WESTERN = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(256))
TO_WESTERN = {ord(character): n for n, character in enumerate(WESTERN)}
_FOLLOWING = f"[{WESTERN[0x80:0xC0]}]"
# A character's UTF-8 bytes, each read as Windows-1252. Of the first bytes, those are left out
# that end ordinary words, as in "JOSÉ’S" and "Strauß“".
MISREAD_UTF_8 = re.compile(f"[Â-ÈÌ-Ñ×-Ù]{_FOLLOWING}|[à-ï]{_FOLLOWING}{{2}}|ð{_FOLLOWING}{{3}}")


def western_bytes(text: str) -> bytes:
    """Returns the bytes that were read as Windows-1252 to give the text. Others become "?"."""
    return bytes(TO_WESTERN.get(ord(character), ord("?")) for character in text)


def mended_utf_8(text: str) -> str:
    """Turns "MÃ¼ller" back into "Müller", and leaves other text as it is."""
    return MISREAD_UTF_8.sub(
        lambda found: western_bytes(found[0]).decode(errors="ignore") or found[0], text
    )


def decoded(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding in which it was read."""
    encoding = encoding or _encoding_of(data)
    codec = "utf-8" if encoding == TWICE else encoding
    if encoding == "utf-16" and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        codec = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        _check_is_text(data[:SAMPLE].decode(codec, "replace"))
        message = _("Line %(line)d is not in %(encoding)s. Choose the file's encoding.")
        where = {"line": data.count(b"\n", 0, error.start) + 1, "encoding": ENCODINGS[encoding]}
        raise Refused(message % where, "encoding") from None
    _check_is_text(text[:SAMPLE])
    if encoding == TWICE:
        text = mended_utf_8(text)
    text = re.sub(r"\x1b\[[0-9;]*m|[\0\x1a\ufeff]", "", text)
    return re.sub(r"\r{1,2}\n|\r", "\n", text), encoding


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > max(len(data[:2000]) / 5, 10 * min(even, odd)):
        return "utf-16"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    # A file that also has UTF-8 accents mixes encodings. Choosing UTF-8 reports the bad line.
    mixed = data.startswith(codecs.BOM_UTF8) or re.search(rb"\xc3[\xa0-\xbf]", data)
    return "utf-8" if mixed else "windows-1252"


def _check_is_text(start: str) -> None:
    controls = len(re.findall(r"[\0-\x08\x0e-\x19]", start))
    if controls > 2 + len(start) / 20 or re.match(r"%PDF|\{\\rtf|.PNG\r|\s*<[?!a-zA-Z]", start):
        raise Refused(_("This is not a table. Save it as CSV, XLSX or ODS."), "file")


def rows_of(text: str, separator: str = "") -> tuple[list[list[str]], str]:
    """Return the rows, indexed by line, and the name of the separator."""
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text).rstrip("\n")
    delimiter = SEPARATORS.get(separator, "")
    if declared := re.match(r'(?i)"?sep=([^\w\n"])"?[ \t;,]*(?=\n|$)', text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or max(
        SEPARATORS.values(), key=lambda delimiter: _fit(text[:SAMPLE], delimiter)
    )
    name = next((name for name, known in SEPARATORS.items() if known == delimiter), "")
    return _split(text, delimiter), name


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """Score a delimiter: how many lines it splits, and how many of those are equally wide."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
        widths.update(len(row) for row in islice(rows, 500) if len(row) > 1)
    if delimiter == SEPARATORS["none"]:
        return 0, 1
    return widths.total(), max(widths.values(), default=0)


def _split(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(chain(io.StringIO(text), [END]), delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    line, filled = 1, 0
    try:
        for row in reader:
            if row == [END]:
                return rows
            if row and row[-1].endswith(END):
                break
            if "".join(row).strip():
                filled += 1
                if filled > limits.MAX_ROWS + limits.MAX_PREAMBLE or line > limits.MAX_LINES:
                    raise limits.too_many_rows()
                if "".join(row[limits.MAX_COLUMNS :]).strip():
                    raise limits.too_wide(line)
                rows += [[] for _empty in range(line - 1 - len(rows))]
                rows.append([cell.strip() for cell in row[: limits.MAX_COLUMNS]])
            line = reader.line_num + 1
    except csv.Error:
        message = _("Line %(line)d has a cell that is far too long, or a quotation mark left open.")
        raise Refused(message % {"line": line}, "file") from None
    message = _("Line %(line)d opens a quotation mark that is never closed.")
    raise Refused(message % {"line": line}, "file")
