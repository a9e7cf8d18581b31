"""The manual's pages, read from the Markdown in `docs/` and turned into HTML."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

INDEX = "README"


class ManualPage(NamedTuple):
    title: str
    html: str
    anchors: list[str]


@cache
def files_of_manual() -> dict[str, Path]:
    """By path inside the folder. Only these are ever served."""
    folder = settings.MANUAL_DIR
    files = (file for file in folder.rglob("*") if file.suffix in (".md", ".png"))
    return {file.relative_to(folder).as_posix(): file for file in files}


@cache
def manual_page(name: str) -> ManualPage:
    """`name` is a file's path without ".md"."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(files_of_manual()[f"{name}.md"].read_text(encoding="utf-8"))
    headings = list(_with_anchors(tokens))
    for token in tokens:
        if token.children:
            token.children = list(_relinked(token.children, posixpath.dirname(name)))
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # it may scroll sideways
        token.attrs.pop("style", None)  # a column's alignment, which the CSP would refuse
    html = markdown.renderer.render(tokens, markdown.options, {})
    return ManualPage(headings[0][0], html, [anchor for _text, anchor in headings])


def _with_anchors(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    """Gives each heading the id that GitHub would, so that one link works in both places."""
    seen: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(part.content for part in tokens[at + 1].children or ())
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            token.attrSet("id", anchor := f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
            yield text, anchor


def _relinked(parts: list[Token], folder: str) -> Iterator[Token]:
    """A link to the source code becomes plain text, since the site does not serve that."""
    is_plain = False
    for part in parts:
        if attribute := {"link_open": "href", "image": "src"}.get(part.type):
            address = _address(str(part.attrs[attribute]), folder)
            if is_plain := address is None:
                continue
            part.attrSet(attribute, address or "")
        if not (is_plain and part.type == "link_close"):
            yield part


def _address(target: str, folder: str) -> str | None:
    url = urlsplit(target)
    if url.scheme or not url.path:
        return target
    path = posixpath.normpath(posixpath.join(folder, url.path))
    if path not in files_of_manual():
        return None
    if path.endswith(".png"):
        return reverse("manual-picture", args=[path.removesuffix(".png")])
    return address_of(path.removesuffix(".md") + f"#{url.fragment}" * bool(url.fragment))


def address_of(topic: str) -> str:
    """`topic` is a page's name, perhaps with "#" and an anchor."""
    name, mark, anchor = topic.partition("#")
    page = reverse("manual-index") if name == INDEX else reverse("manual", args=[name])
    return page + mark + anchor
