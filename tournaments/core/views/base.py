"""Helpers for every view: loading its row, checking permissions, rendering and showing errors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Conflict, Refused
from tournaments.core.live import Live, live_event
from tournaments.core.permissions import PUBLIC, Access, Right, SignInNeeded, find
from tournaments.core.views.live import unless_seen
from tournaments.core.views.navigation import tabs_for
from tournaments.core.views.resending import came_from, is_resent, offer_again, show_what_was_sent
from tournaments.core.views.submissions import once
from tournaments.models import Olympiad, User
from tournaments.models.base import Owned

View = Callable[..., HttpResponse]
PAGE_SIZE = 100


class Request(HttpRequest):
    """The request inside `view_of`. With `Right.VIEW`, the user may be anonymous."""

    user: User
    access: Access


def view_of(model: type[Owned], right: Right, *methods: str) -> Callable[[View], View]:
    """Call the view with the `model` row that has the URL's `pk`, if the visitor has the right.

    `methods` defaults to GET. A form that is sent twice is processed once. If the view raises
    `Refused`, the visitor returns to the previous page, which shows the message.
    """
    allowed = methods or ("GET",)

    def decorate(view: View) -> View:
        @require_http_methods([*allowed, "HEAD"] if "GET" in allowed else list(allowed))
        @wraps(view)
        def wrapper(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
            respond = partial(_check_and_call, request, model, pk, right, partial(view, **kwargs))
            # Results skip the slow check for repeats, since their revisions make a repeat harmless.
            if right == Right.SCORE or (right != Right.VIEW and request.user.is_anonymous):
                return respond()
            return once(request, respond)

        wrapper.view_of = (model, right, allowed)  # type: ignore[attr-defined]
        wrapper.needs_account = right != Right.VIEW  # type: ignore[attr-defined]
        return wrapper

    return decorate


def signed_in(view: View) -> View:
    """Require an account, for a view that belongs to no olympiad."""

    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return _sign_in(request)
        return once(request, partial(view, request))

    wrapper.needs_account = True  # type: ignore[attr-defined]
    return wrapper


def _check_and_call(
    request: Any, model: type[Owned], pk: int, right: Right, view: View
) -> HttpResponse:
    try:
        row, request.access = find(request.user, model, pk, right)
    except SignInNeeded:
        return _sign_in(request)
    except (Http404, PermissionDenied) as refusal:
        if request.method == "POST" and (request.user.is_anonymous or is_resent(request)):
            return _try_another_account(request, refusal)
        if request.method == "POST" and isinstance(refusal, Http404):
            return show_what_was_sent(request)
        raise
    response = _call(view, request, row)
    for name, value in robots_header(request.access.olympiad).items():
        response[name] = value
    if "HTTP_HX_REQUEST" in request.META:
        response["X-Rights"] = _rights_held(request.access)
    return response


def robots_header(olympiad: Olympiad) -> dict[str, str]:
    return {"X-Robots-Tag": "noindex"} if olympiad.noindex else {}


def _call(view: View, request: Request, row: Owned) -> HttpResponse:
    try:
        with timezone.override(request.access.olympiad.time_zone):
            if event := request.access.event:
                return unless_seen(request, live_event(event), partial(view, request, row))
            return view(request, row)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return back(request, request.access.event or request.access.olympiad)


def _sign_in(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=401)
    if request.method == "POST":
        return offer_again(request, sign_in=True)
    return redirect_to_login(request.get_full_path())


def _try_another_account(request: HttpRequest, refusal: Exception) -> HttpResponse:
    if isinstance(refusal, Http404):
        why = _("Nothing was saved: this is private, or it has been removed.")
        return offer_again(request, why, sign_in=True, status=404)
    why = _("Nothing was saved: your role does not allow it. Someone else can sign in to send it.")
    return offer_again(request, why, sign_in=True)


def _rights_held(access: Access) -> str:
    """List the rights that the public lacks, so that a live page can notice losing one."""
    return " ".join(sorted(access.rights - PUBLIC))


def page(
    request: Request, template: str, context: Mapping[str, Any] | None = None, tab: str = ""
) -> HttpResponse:
    """Render a page of an olympiad or event. `tab` is the URL name of the tab to highlight."""
    access, context = request.access, context or {}
    here = tab or (request.resolver_match.url_name if request.resolver_match else "")
    common = {
        "olympiad": access.olympiad,
        "event": access.event,
        "can": {right.value: True for right in access.rights},
        "tabs": tabs_for(access, here or ""),
        "page_version": live_event(access.event).version if access.event else "",
        "rights_held": _rights_held(access),
    }
    return render(request, template, {**common, **context})


def live_page(
    request: Request, live: Live, template: str, context: Callable[[], dict], tab: str = ""
) -> HttpResponse:
    """Like `page`, for a live page whose subject is not an event. `context` is called if needed."""

    def respond() -> HttpResponse:
        return page(request, template, {**context(), "page_version": live.version}, tab)

    return unless_seen(request, live, respond)


def back(request: HttpRequest, otherwise: Any, *args: Any) -> HttpResponse:
    """Redirect to the previous page or, if that is unknown, to `otherwise`."""
    origin = came_from(request)
    loops = request.method == "GET" and urlsplit(origin).path == request.path
    if origin and not loops:
        return redirect(origin)
    return redirect(otherwise, *args)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """Turn a service's `Refused` into a form error. After a conflict, saving again overwrites."""
    try:
        yield
    except Refused as refusal:
        at_seat = f"{refusal.field}_{refusal.seat or 0}"
        field = next((name for name in (refusal.field, at_seat) if name in form.fields), None)
        form.add_error(field, refusal.message)
        if isinstance(refusal, Conflict) and "revision" in refusal.current:
            data = form.data.copy()  # type: ignore[attr-defined]
            data[form.add_prefix("revision")] = refusal.current["revision"]
            form.data = data
            form.conflict = True  # type: ignore[attr-defined]


def paged(request: HttpRequest, rows: Sequence | QuerySet, size: int = PAGE_SIZE) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def number_in(data: QueryDict, key: str) -> int | None:
    """Return a parameter as a whole number, or None if it is missing or is not one."""
    text = data.get(key, "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 9 else None
