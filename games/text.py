"""Decoding, quoting and comparing text from users."""

import codecs

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONGEST_QUOTE = 40


def to_text(data: bytes) -> str:
    """Decode by the byte-order mark, else as UTF-8, else as Windows-1252. Raises `UnicodeError`."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def quoted(text: str) -> str:
    """A short, printable copy of what somebody typed, for an error message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > _LONGEST_QUOTE else f"“{shown}”"


def squeezed(text: str) -> str:
    """Keep only letters and digits, in lower case, so "Battle Sheep" matches "battle-sheep"."""
    return "".join(filter(str.isalnum, text)).casefold()
