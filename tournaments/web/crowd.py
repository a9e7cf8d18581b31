"""One drawing of the standings page for every stranger who asks: a hall asks hundreds of times
a second. Whoever is signed in gets a page of their own, which is always current."""

import gzip
import threading
import time
from collections.abc import Hashable
from functools import partial, wraps
from typing import Any, NamedTuple

from django.contrib.messages import get_messages
from django.http import HttpResponse

from tournaments.queries.editions import Edition, public_state
from tournaments.queries.sharing import Shelf
from tournaments.services.editions import edition_for, may_show
from tournaments.web.doors import View


class Drawn(NamedTuple):
    token: str
    true_at: float
    zipped: bytes


shelf: Shelf[Drawn] = Shelf(1000)
_drawing = threading.Lock()


def for_a_crowd(view: View) -> View:
    """The view is an event's public door, and takes the `edition` that it is to show."""

    @wraps(view)
    def shared(request: Any, pk: int) -> HttpResponse:
        read_at = time.time()
        anybody = not request.user.is_authenticated and not get_messages(request)
        state = public_state(pk) if anybody and request.method == "GET" else None
        edition = state and edition_for(pk, state, read_at)
        if not (state and edition):
            return view(request, pk)
        if request.META.pop("HTTP_X_SEEN", None) == state.token:  # others will get this drawing
            return HttpResponse(status=204)
        key = request.get_full_path(), state.olympiad_token, state.short_names, state.top
        zipped = _drawn(key, edition, read_at, partial(view, request, pk)).zipped
        headers = {"Vary": "Accept-Encoding"}
        if "gzip" not in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            return HttpResponse(gzip.decompress(zipped), headers=headers)
        return HttpResponse(zipped, headers={**headers, "Content-Encoding": "gzip"})

    return shared


def _drawn(key: Hashable, edition: Edition, read_at: float, view: View) -> Drawn:
    drawn = shelf.get(key)
    if not drawn or drawn.token != edition.token:
        if drawn and _drawing.locked() and may_show(drawn.true_at, read_at, edition.large):
            return drawn  # rather than queue behind another page
        with _drawing:
            drawn = shelf.get(key)
            if not drawn or drawn.token != edition.token:
                zipped = gzip.compress(view(edition=edition).content, 6)
                return shelf.put(key, Drawn(edition.token, edition.true_at, zipped))
    return drawn._replace(true_at=edition.true_at)
