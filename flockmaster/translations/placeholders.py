"""Checks that a translation can stand in for its English text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[sdf]|%[sd]|\{\w*\}")
UNNAMED = ("%s", "%d", "{}")
TAG = re.compile(r"<[^<>]*>")
# A template's translations are not escaped, and some stand inside attributes.
MARKUP = '<>"&{}%'


def faults_in(english: Sequence[str], forms: Sequence[str]) -> Iterator[str]:
    """`english` is a text, or a singular and a plural. The last of `forms` is for many."""
    known = [set(PLACEHOLDER.findall(text)) for text in english]
    allowed, words = set[str]().union(*known), _words(" ".join(english))
    for index, form in enumerate(forms, 1):
        used = set(PLACEHOLDER.findall(form))
        needed = known[-1] if index == len(forms) else set.intersection(*known)
        yield from (f"it lacks {one}" for one in sorted(needed - used))
        yield from (f"it has {one}, which the English has not" for one in sorted(used - allowed))
        if needed <= used <= allowed and _unnamed(form) != _unnamed(english[-1]):
            yield "its unnamed placeholders differ in number or order"
        if Counter(TAG.findall(form)) != Counter(TAG.findall(english[-1])):
            yield "its HTML tags differ"
        added = [mark for mark in MARKUP if mark in _words(form) and mark not in words]
        yield from (f"it adds {mark}, which would be taken for markup" for mark in added)


def _unnamed(text: str) -> list[str]:
    return [one for one in PLACEHOLDER.findall(text) if one in UNNAMED]


def _words(text: str) -> str:
    return TAG.sub("", PLACEHOLDER.sub("", text.replace("%%", "")))
