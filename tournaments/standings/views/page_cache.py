"""Cache the public standings page. Signed-in users always get a current page of their own."""

import time
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpResponse

from tournaments.core.cache import LRUCache, cache_key
from tournaments.core.live import live_event
from tournaments.core.owners import with_owners
from tournaments.core.permissions import access_to
from tournaments.core.views.base import View, robots_header
from tournaments.core.views.live import shareable
from tournaments.models import Event
from tournaments.standings.services.snapshots import snapshot_for

_pages: LRUCache[bytes] = LRUCache(200)


def cache_public_page(view: View) -> View:
    """Decorate a view of an event that accepts a `snapshot` argument to render."""

    @wraps(view)
    def cached_view(request: Any, pk: int) -> HttpResponse:
        read_at = time.time()
        anonymous = not request.user.is_authenticated and not get_messages(request)
        event = with_owners(Event, pk) if anonymous and request.method == "GET" else None
        snapshot = snapshot_for(event, read_at) if event and event.olympiad.public else None
        if not (event and snapshot):
            return view(request, pk)
        # The header is removed so that the view renders a whole page, which others will get too.
        if request.META.pop("HTTP_X_SEEN", None) == (live := live_event(event)).version:
            return shareable(request, HttpResponse(status=204), live)
        audience, path = access_to(request.user, event).audience, request.get_full_path()
        page = _pages.get_or_compute(
            cache_key("page", audience, snapshot.event, event.olympiad, path),
            lambda: view(request, pk, snapshot=snapshot).content,
        )
        response = HttpResponse(page, headers=robots_header(event.olympiad))
        return shareable(request, response, live_event(snapshot.event), read_at - snapshot.true_at)

    cached_view.uncached = view  # type: ignore[attr-defined]
    return cached_view
