"""What every page shares: fetching its row, checking access, and showing a refusal."""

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
from tournaments.core.permissions import PUBLIC, Access, Right, SignInNeeded, find
from tournaments.core.views.navigation import tabs_for
from tournaments.core.views.resending import came_from, is_resent, offer_again, show_what_was_sent
from tournaments.core.views.submissions import once
from tournaments.models import User
from tournaments.models.base import Owned

View = Callable[..., HttpResponse]
PAGE_SIZE = 100


class Request(HttpRequest):
    """A request that has passed a door. Behind `Right.VIEW`, the user may be anonymous."""

    user: User
    access: Access


def view_of(model: type[Owned], right: Right, *methods: str) -> Callable[[View], View]:
    """Hand the view the row that the URL's `pk` names, if the visitor has the right to it.

    A refusal that the view does not show in a form appears on the page that the visitor came from.
    """
    allowed = methods or ("GET",)

    def decorate(view: View) -> View:
        def enter(request: Any, pk: int, **kwargs: Any) -> HttpResponse:
            try:
                row, request.access = find(request.user, model, pk, right)
            except SignInNeeded:
                return _sign_in(request)
            except (Http404, PermissionDenied) as refusal:
                signed_out = not request.user.is_authenticated
                if request.method == "POST" and (signed_out or is_resent(request)):
                    return _try_another_account(request, refusal)
                if request.method == "POST" and isinstance(refusal, Http404):
                    return show_what_was_sent(request)
                raise
            response = _answer(request, partial(view, request, row, **kwargs))
            if "HTTP_HX_REQUEST" in request.META:
                response["X-Rights"] = _rights_held(request.access)
            return response

        @require_http_methods([*allowed, "HEAD"] if "GET" in allowed else list(allowed))
        @wraps(view)
        def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
            respond = partial(enter, request, pk, **kwargs)
            # Results are not slowed by a second guard: their revisions make a repeat harmless.
            if right == Right.SCORE or (right != Right.VIEW and request.user.is_anonymous):
                return respond()
            return once(request, respond)

        guarded.view_of = (model, right, allowed)  # type: ignore[attr-defined]
        guarded.needs_account = right != Right.VIEW  # type: ignore[attr-defined]
        return guarded

    return decorate


def signed_in(view: View) -> View:
    """The door of a page that belongs to no olympiad, and needs only an account."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return _sign_in(request)
        return once(request, partial(view, request))

    guarded.needs_account = True  # type: ignore[attr-defined]
    return guarded


def _answer(request: Request, view: Callable[[], HttpResponse]) -> HttpResponse:
    if request.META.get("HTTP_X_SEEN") == _page_version(request.access):
        return HttpResponse(status=204)  # a live page asks, and nothing has changed
    try:
        with timezone.override(request.access.olympiad.time_zone):
            return view()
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
    """Beyond the public's. A live page compares them with those that it was opened with."""
    return " ".join(sorted(access.rights - PUBLIC))


def _page_version(access: Access) -> str:
    return (access.event or access.olympiad).token


def page(
    request: Request, template: str, context: Mapping[str, Any] | None = None, tab: str = ""
) -> HttpResponse:
    """Render a page of an olympiad or event. `tab` is the URL name of the tab that it is under."""
    access, context = request.access, context or {}
    here = tab or (request.resolver_match.url_name if request.resolver_match else "")
    frame = {
        "olympiad": access.olympiad,
        "event": access.event,
        "can": {right.value: True for right in access.rights},
        "tabs": tabs_for(access, here or ""),
        "page_version": _page_version(access),
        "rights_held": _rights_held(access),
    }
    return render(request, template, {**frame, **context})


def back(request: HttpRequest, otherwise: Any, *args: Any) -> HttpResponse:
    """Return to the page that held the button."""
    origin = came_from(request)
    loops = request.method == "GET" and urlsplit(origin).path == request.path
    if origin and not loops:
        return redirect(origin)
    return redirect(otherwise, *args)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal at its field. After a conflict, saving again overwrites."""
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
    """A whole number from a query string or a button's hidden field, if there is one."""
    text = data.get(key, "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 9 else None
