"""The versions of live pages.

A live page shows one subject, such as an event or a player's seat, and polls with the version
that it was rendered from. The web server answers visitors' polls from `current_versions`, without
calling a view, so a version must change whenever anything on its page does, and no two subjects
may share one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from tournaments.core.cache import version_of
from tournaments.models import Event, Olympiad


class Live(NamedTuple):
    """What a live page shows: the kind of subject, its id, and its version."""

    kind: str
    pk: int
    version: str


Subject = tuple[str, int]  # the kind and the id
Source = Callable[[Collection[int]], Iterable[Live]]
_sources: dict[str, Source] = {}


def version_source(kind: str) -> Callable[[Source], Source]:
    """Register the function that gives, for many ids at once, the versions that visitors get."""

    def register(source: Source) -> Source:
        _sources[kind] = source
        return source

    return register


def current_versions(subjects: Iterable[Subject]) -> dict[Subject, str]:
    """Return the version of each subject that still exists."""
    ids = defaultdict(set)
    for kind, pk in subjects:
        ids[kind].add(pk)
    return {(kind, live.pk): live.version for kind in ids for live in _sources[kind](ids[kind])}


def live_event(event: Event) -> Live:
    return Live("event", event.pk, version_of(event, event.olympiad))


@version_source("event")
def _events(ids: Collection[int]) -> Iterable[Live]:
    return map(live_event, Event.objects.filter(pk__in=ids).select_related("olympiad"))


def live_olympiad(olympiad: Olympiad) -> Live:
    """For a page that shows something of every event."""
    events = list(olympiad.events.values_list("token", flat=True))
    return Live("olympiad", olympiad.pk, version_of(olympiad, events))


@version_source("olympiad")
def _olympiads(ids: Collection[int]) -> Iterable[Live]:
    return map(live_olympiad, Olympiad.objects.filter(pk__in=ids))
