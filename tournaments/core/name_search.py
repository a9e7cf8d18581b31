"""Finding an event's entries by part of a name, among the names that the reader may see."""

from django.http import HttpRequest

from tournaments.core.cache import LRUCache, cache_key
from tournaments.core.entrants import entrants_of
from tournaments.core.permissions import Access
from tournaments.models import Event
from tournaments.rules.names import MAX_NAME, fold, tidy

_indexes: LRUCache[dict[int, str]] = LRUCache(32)


def searched_for(request: HttpRequest) -> str:
    return tidy(request.GET.get("q", ""))[:MAX_NAME]


def entries_named(event: Event, access: Access, words: str) -> set[int]:
    """Those whose name, team or club has all the words, whatever their case and accents."""
    # The version of the rounds covers the entries, and does not change with each result.
    key = cache_key("entry-names", access.audience, event.olympiad, event.pk, event.rounds_token)
    index = _indexes.get_or_compute(key, lambda: _index(event, access.short_names))
    wanted = _plain(words).replace(".", " ").split()
    return {entry for entry, text in index.items() if all(word in text for word in wanted)}


def _plain(text: str) -> str:
    return fold(text).replace("'", "")


def _index(event: Event, short: bool) -> dict[int, str]:
    return {
        entry: _plain(" ".join([one.name, one.club, *(name for _person, name in one.members)]))
        for entry, one in entrants_of(event, short=short).items()
    }
