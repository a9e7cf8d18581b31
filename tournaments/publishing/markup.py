"""Turns a page of the site into one that needs no server.

Regular expressions are enough, and several times faster than a parser: the HTML is from our own
templates, which quote attributes and escape all that users type.
"""

import re
from collections.abc import Callable
from html import unescape
from typing import NamedTuple

# The scripts that work from a folder. Modules and `fetch` do not, and the rest talk to the site.
SCRIPTS = ("js/site.js", "js/event-finder.js", "js/replay.js")

ATTRIBUTES = r"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+"""
UP_TO = r"""(?:\s++[\w:-]++(?:="[^"]*+"|='[^']*+')?)*?\s++"""  # the attributes before another
SPACE = re.compile(r"\n\s++(?=<)")
# Elements that go, with their content. A template marks more of them with `data-site-only`.
REMOVED = re.compile(
    r'<(?:(form)\b|(script)\b|(meta)(?= name="htmx-config"| http-equiv)'
    rf'|(div)(?= class="live-notices")|(\w++)(?={UP_TO}data-site-only\b)){ATTRIBUTES}>'
)
LIVE_TAG = re.compile(rf"<\w++{UP_TO}hx-get={ATTRIBUTES}>")
LIVE_ATTRIBUTE = re.compile(r'\s(?:hx-[\w-]+|data-seen|data-rights)="[^"]*"')
ADDRESSED = re.compile(rf'(</?nav)\b|<(\w++){UP_TO}((?:href|src)="([^"]*+)"){ATTRIBUTES}>')
CONTROL = re.compile(r'class="[^"]*\bbutton\b')


class Link(NamedTuple):
    """A link, or an element that loads a file."""

    address: str
    before: str  # the HTML before the attribute with the address
    attribute: str  # "href" or "src"
    after: str
    needed: bool  # whether its text still means something if it leads nowhere


Pieces = list[str | Link]


def without_server(html: str) -> str:
    if "<pre" not in html:
        html = SPACE.sub("\n", html)
    kept, at = [], 0
    while found := REMOVED.search(html, at):
        tag = found[found.lastindex or 0]
        if tag == "script" and any(f'/{script}"' in found[0] for script in SCRIPTS):
            kept.append(html[at : found.end()])
            at = found.end()
        else:
            kept.append(html[at : found.start()])
            at = _end_of(tag, html, found.end())
    html = "".join(kept) + html[at:]
    if "hx-get" in html:
        html = LIVE_TAG.sub(lambda tag: LIVE_ATTRIBUTE.sub("", tag[0]), html)
    return html


def _end_of(tag: str, html: str, opened: int) -> int:
    if tag in ("meta", "link", "img", "input"):
        return opened
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^>]*>").finditer(html, opened):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    raise ValueError(f"<{tag}> is never closed")


def split_at_links(html: str, instructions: tuple[str, ...] = ()) -> Pieces:
    """Links to other sites and within the page are left as they are.

    `instructions` are the addresses of links such as "Sign in", which count as buttons.
    """
    pieces: Pieces = []
    at, in_nav = 0, False
    for found in ADDRESSED.finditer(html):
        if found[1]:
            in_nav = found[1] == "<nav"
        elif found[4][:1] in ("/", "?", "") and not found[4].startswith("//"):
            control = in_nav or found[4].startswith(instructions) or CONTROL.search(found[0])
            start, end = found.span(3)
            pieces += [
                html[at : found.start()],
                Link(
                    unescape(found[4]),
                    html[found.start() : start],
                    found[3].partition("=")[0],
                    html[end : found.end()],
                    found[2] == "a" and not control,
                ),
            ]
            at = found.end()
    return [*pieces, html[at:]]


def joined(pieces: Pieces, address_for: Callable[[Link], str | None]) -> str:
    """A link for which `address_for` gives None becomes text, or goes if it is a tab or button."""
    html, dropping = [], False
    for piece in pieces:
        if isinstance(piece, str):
            if dropping:
                _dropped, closed, piece = piece.partition("</a>")
                dropping = not closed
            html.append(piece)
        elif dropping:
            continue
        elif (address := address_for(piece)) is not None:
            html.append(f'{piece.before}{piece.attribute}="{address}"{piece.after}')
        elif piece.needed:
            html.append(piece.before + piece.after)
        else:
            dropping = piece.before.split()[0] == "<a"
    return "".join(html)
