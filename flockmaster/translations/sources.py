"""Finds every text that is marked for translation, without gettext's programs."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import templatize

from flockmaster import folders

PACKAGES = ("flockmaster", "tournaments", "games")
PRESETS = "tournaments/rules/presets.json"
SINGULAR = {"_", "gettext", "gettext_lazy", "gettext_noop"}
PLURAL = {"ngettext", "ngettext_lazy"}
WITH_CONTEXT = {"pgettext", "pgettext_lazy"}
_LITERAL = "|".join(rf"u?{quote}(?:[^{quote}\\]|\\.)*{quote}" for quote in "'\"")
_CALL = re.compile(rf"\b(_|[np]?gettext)\(((?:{_LITERAL})(?:, (?:{_LITERAL}))?)")


class Source(NamedTuple):
    text: str
    plural: str | None
    context: str | None
    file: str


def marked_texts() -> Iterator[Source]:
    code = folders.PACKAGE.parent
    for file in sorted((folders.ASSETS / "templates").rglob("*.html")):
        yield from in_template(_read(file), file.relative_to(folders.ASSETS).as_posix())
    for file in (file for package in PACKAGES for file in sorted((code / package).rglob("*.py"))):
        if "migrations" not in file.relative_to(code).parts:
            yield from in_python(_read(file), file.relative_to(code).as_posix())
    for preset in json.loads(_read(code / PRESETS)).values():
        yield Source(preset["name"], None, None, PRESETS)


def in_python(code: str, file: str) -> Iterator[Source]:
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
        texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
        yield from _source(name, texts, file)


def in_template(template: str, file: str) -> Iterator[Source]:
    """Django turns a template into the calls that it makes, with filler between them."""
    for name, literals in _CALL.findall(templatize(template)):
        yield from _source(name, ast.literal_eval(f"[{literals}]"), file)


def _source(function: str, arguments: list, file: str) -> Iterator[Source]:
    first, second = [*arguments, None, None][:2]
    if function in SINGULAR and first and isinstance(first, str):
        yield Source(first, None, None, file)
    elif function in PLURAL and first and second:
        yield Source(first, second, None, file)
    elif function in WITH_CONTEXT and first and second:
        yield Source(second, None, first, file)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
