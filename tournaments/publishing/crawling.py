"""Renders one section of a copy, by following links from its first pages."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.db import InterfaceError, OperationalError
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.publishing import markup
from tournaments.publishing.inventory import Inventory, Section
from tournaments.publishing.markup import Link, Pieces
from tournaments.publishing.replays import Frames
from tournaments.publishing.routes import INDEX, Page, Part, page_at
from tournaments.publishing.visitor import Visitor

logger = logging.getLogger(__name__)

FIRST_PAGES = {
    Part.PLAY: ["event"],
    Part.EVENT: ["about", "event-medals"],
    Part.OLYMPIAD: ["olympiad"],
}
STYLE_SHEET = "css/public-copy.css"
REPLAY_SCRIPT = '<script src="{}js/replay.js"'

_reported: set[tuple[str, type]] = set()  # faults in views, each of which is logged once


class Crawl:
    def __init__(
        self, visitor: Visitor, part: Part, inventory: Inventory, before: Section | None
    ) -> None:
        self.visitor, self.part, self.inventory = visitor, part, inventory
        self.before = before.files if before else {}
        self.section = Section("")
        self.pages: dict[str, tuple[Page, Pieces]] = {}
        self.assets = {STYLE_SHEET}
        self.additions = {root: _additions(root) for root in ("", "../")}
        self.home = reverse("home")
        self.instructions = (reverse("sign-in"), reverse("find-seat", args=[visitor.olympiad.pk]))

    def run(self, exists: Callable[[str], bool]) -> Section:
        """`exists` tells whether another section has a file."""
        scope = self.visitor.event or self.visitor.olympiad
        first = [page_at(reverse(name, args=[scope.pk])) for name in FIRST_PAGES[self.part]]
        waiting = deque(filter(None, first))
        seen = {page.file for page in waiting}
        while waiting:
            for page in self._read_or_skip(waiting.popleft()):
                if page.part == self.part and page.file not in seen:
                    seen.add(page.file)
                    waiting.append(page)
        for page, pieces in self.pages.values():
            html = markup.joined(pieces, partial(self._address, page, exists))
            head, foot = self.additions[_root(page)]
            html = html.replace("</head>", head, 1).replace("</body>", foot, 1)
            self._keep(page.file, html.encode())
        self.section.assets = sorted(self.assets)
        return self.section

    def _read_or_skip(self, page: Page) -> list[Page]:
        """One faulty page must not keep the rest, or a removal, from going out."""
        with suppress(Exception):  # its rows may have changed while it was read
            return self._read(page)
        try:
            return self._read(page)
        except (OperationalError, InterfaceError, OSError):
            raise
        except Exception as error:
            if page.file == INDEX:
                raise
            if (page.name, type(error)) not in _reported:
                _reported.add((page.name, type(error)))
                logger.exception(
                    "The public copy lacks %s, which could not be rendered.", page.path
                )
            self.section.failed += 1
            return []

    def _read(self, page: Page) -> list[Page]:
        """Return the pages that it links to."""
        if (content := self.visitor.get(page)) is None:
            return []
        if not page.file.endswith(".html"):
            self._keep(page.file, content)
            return []
        html = markup.without_server(content.decode())
        if page.name == "replay":
            html = self._with_frames(page, html)
        pieces = markup.split_at_links(html, self.instructions)
        self.pages[page.file] = page, pieces
        targets = (_target(page, piece) for piece in pieces if isinstance(piece, Link))
        return [target for target in targets if target]

    def _with_frames(self, page: Page, html: str) -> str:
        frames = Frames(page, self.visitor.access)
        if (hashed := self.before.get(frames.file)) and self.inventory.has(frames.file, hashed):
            self.section.files[frames.file] = hashed
        else:
            self._keep(frames.file, frames.script())
        stepper = REPLAY_SCRIPT.format(settings.STATIC_URL)
        return html.replace(stepper, f'<script src="../{frames.file}" defer></script>\n{stepper}')

    def _keep(self, name: str, content: bytes) -> None:
        self.section.files[name] = self.inventory.keep(name, content)

    def _address(self, page: Page, exists: Callable[[str], bool], link: Link) -> str | None:
        """Return the link's address in the copy, or None if it leads nowhere there."""
        address, mark, fragment = link.address.partition("#")
        if address.startswith(settings.STATIC_URL):
            name = address.removeprefix(settings.STATIC_URL)
            if not static_file(name):
                return None
            self.assets.add(name)
            return f"{_root(page)}static/{name}"
        if address == self.home:
            return _root(page) + INDEX
        if page.name == "replay" and address.startswith("?move="):
            return address  # for `replay.js`
        if (target := _target(page, link)) is None:
            return None
        if target.part == self.part:
            found = target.file in self.pages or target.file in self.section.files
        else:
            found = self.section.outside[target.file] = exists(target.file)
        return f"{_root(page)}{target.file}{mark}{fragment}" if found else None


@lru_cache(maxsize=256)
def static_file(name: str) -> Path | None:
    found = finders.find(name)
    return Path(found) if found else None


def _target(page: Page, link: Link) -> Page | None:
    address = link.address.partition("#")[0]
    return page_at(address if address.startswith("/") else urljoin(page.path, address))


def _root(page: Page) -> str:
    return "" if page.file == INDEX else "../"


def _additions(root: str) -> tuple[str, str]:
    head = f'<link rel="stylesheet" href="{root}static/{STYLE_SHEET}">\n</head>'
    return head, render_to_string("publishing/_footer.html", {"root": root}) + "</body>"
