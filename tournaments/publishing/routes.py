"""Which public pages a copy has, and the name of each one's file.

A page is copied if its route is in `COPIED` and a copied page links to it. A test fails if a public
route is in neither `COPIED` nor `LEFT_OUT`.
"""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.urls import Resolver404, resolve

INDEX = "index.html"
# Ids, dates and keys. Nothing that a user has typed is in a file's name.
PLAIN = re.compile(r"[a-z0-9-]{1,40}")
ID = re.compile(r"(?<=/)[0-9]+(?=/)")  # the first in a path is its `pk`


class Part(StrEnum):
    """Pages that are rendered again together. `versions.py` says when."""

    PLAY = "play"  # pages that show only one event's own rows and its players' names
    EVENT = "event"  # an event's pages that also show something of its olympiad
    OLYMPIAD = "olympiad"


class Route(NamedTuple):
    part: Part
    query: str = ""  # the parameters besides `page` that choose what it shows, between spaces
    suffix: str = ".html"


# By URL name.
COPIED = {
    "olympiad": Route(Part.OLYMPIAD),
    "schedule": Route(Part.OLYMPIAD),
    "timetable": Route(Part.OLYMPIAD),
    "timetable-day": Route(Part.OLYMPIAD),
    "timetable-all": Route(Part.OLYMPIAD),
    "about-olympiad": Route(Part.OLYMPIAD),
    "logo": Route(Part.OLYMPIAD, "v", ".png"),
    "medals": Route(Part.OLYMPIAD),
    "medals-by-person": Route(Part.OLYMPIAD, "group running"),
    "medals-by-country": Route(Part.OLYMPIAD, "group running"),
    "pentamind": Route(Part.OLYMPIAD),
    "title": Route(Part.OLYMPIAD),
    "about": Route(Part.EVENT),
    "event-medals": Route(Part.EVENT),
    "kit": Route(Part.EVENT),
    "event": Route(Part.PLAY, "stage"),
    "crosstable": Route(Part.PLAY, "stage"),
    "event-order": Route(Part.PLAY),
    "bracket": Route(Part.PLAY, "side from"),
    "tables": Route(Part.PLAY),
    "round": Route(Part.PLAY),
    "player": Route(Part.PLAY),
    "match": Route(Part.PLAY),  # only with a recorded game; the round's page has every score
    "replay": Route(Part.PLAY),
    "download-record": Route(Part.PLAY, suffix=".txt"),
}
# URL names, by the reason.
LEFT_OUT = {
    "needs the site": (
        "first-account sign-in sign-out invitation register find-seat suggest-entrants verdict "
        "book try-move"
    ),
    "holds a slip's secret": (
        "slip slip-seat slip-confirm slip-report slip-sheet slip-dispute slip-withdraw"
    ),
    "is one person's own": (
        "booking change-booking badge my-pages my-page my-page-now my-results forget-my-page "
        "my-entry my-seat my-confirm my-report my-sheet my-dispute my-withdraw"
    ),
    "is about the site": "language manual manual-index manual-picture",
    "is for the hall": "projector olympiad-projector kit-of-game",
    "shows other olympiads too": "home ratings person",
    "is one for each person, and changes with every result": "pentamind-scores",
    "holds the site's address": "calendar person-calendar",
    "is a download of what a page shows": (
        "export-trf standings-csv standings-xlsx results-csv results-xlsx medals-csv medals-xlsx "
        "download-kit"
    ),
}


class Page(NamedTuple):
    name: str  # of its route
    path: str
    query: str
    file: str
    pk: int

    @property
    def part(self) -> Part:
        return COPIED[self.name].part


@lru_cache(maxsize=4096)
def page_at(address: str) -> Page | None:
    """Return the page at a path with its query, or None if such pages are not copied."""
    url = urlsplit(address)
    if (name := _route_name(ID.sub("1", url.path))) not in COPIED:
        return None
    route, given = COPIED[name], dict(parse_qsl(url.query))
    query = [(key, given[key]) for key in (*route.query.split(), "page") if key in given]
    query = [pair for pair in query if pair != ("page", "1")]
    folder, *words = url.path.removesuffix(route.suffix).strip("/").split("/")
    words += [word for pair in query for word in pair]
    if not all(map(PLAIN.fullmatch, [folder, *words])):
        return None
    front = name == "olympiad" and not query
    file = INDEX if front else f"{folder}/{'-'.join(words)}{route.suffix}"
    return Page(name, url.path, urlencode(query), file, int(ID.findall(url.path)[0]))


@lru_cache(maxsize=512)
def _route_name(path: str) -> str:
    """Resolving is slow, so it is done once for all the paths that differ only in their ids."""
    try:
        return resolve(path).url_name or ""
    except Resolver404:
        return ""
