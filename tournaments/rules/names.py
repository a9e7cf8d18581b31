"""Tidying and comparing people's names."""

import unicodedata
from collections.abc import Iterable

MAX_NAME = 120

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
)
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_INVISIBLE = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ") | dict.fromkeys(
    [0xAD, 0x200B, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)]
)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():  # several times quicker, for a long list
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def exact(text: str) -> str:
    """The text without case, but with its accents. No two people have the same exact label."""
    return unicodedata.normalize("NFKD", tidy(text)).casefold().replace("’", "'")


def fold(text: str) -> str:
    """The form in which names are searched and sorted: without case or accents."""
    return without_accents(exact(text))


def without_accents(exact_text: str) -> str:
    return exact_text if exact_text.isascii() else exact_text.translate(_ACCENTS).translate(_PLAIN)


def labelled(name: str, suffix: str) -> str:
    return f"{name} ({suffix})" if suffix else name


def distinct_texts(texts: Iterable[str]) -> list[str]:
    """Tidies them, and drops empty ones and those that differ only in case or accents."""
    return list({fold(text): text for text in map(tidy, texts) if text}.values())
