"""The public form for several events, and the private link that it leads to."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, view_of
from tournaments.front_desk.forms import BookingForm
from tournaments.front_desk.queries.bookings import booking_for, bookings_for, summary_of
from tournaments.front_desk.queries.programme import Programme
from tournaments.front_desk.services import bookings as services
from tournaments.front_desk.services.booking_checks import Full
from tournaments.models import Olympiad
from tournaments.models.front_desk import Booking

COOKIE = "bookings"
MOST_REMEMBERED = 30
REMEMBERED_SECONDS = 365 * 24 * 3600


@view_of(Olympiad, Right.VIEW, "GET", "POST")
def book(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _private(_form(request, None, ""))


@view_of(Olympiad, Right.VIEW)
def show(request: Request, olympiad: Olympiad, link: str) -> HttpResponse:
    booking = bookings_for(olympiad, [link]).get(link)
    if booking is None:
        return _private(_unknown(request))
    context = {
        "booking": booking,
        "link": link,
        "address": site_address(request) + request.path,
        "summary": summary_of(booking),
    }
    response = page(request, "front_desk/booking.html", context, tab="olympiad")
    return _private(_remember(response, olympiad, [*_remembered(request), link]))


@view_of(Olympiad, Right.VIEW, "GET", "POST")
def change(request: Request, olympiad: Olympiad, link: str) -> HttpResponse:
    return _private(_form(request, booking_for(olympiad, link), link))


@view_of(Olympiad, Right.VIEW, "POST")
def cancel(request: Request, olympiad: Olympiad, link: str) -> HttpResponse:
    services.cancel(request.user, booking_for(olympiad, link))
    messages.success(request, _("The registration is cancelled."))
    return redirect("book", olympiad.pk)


@view_of(Olympiad, Right.VIEW, "POST")
def forget(request: Request, olympiad: Olympiad, link: str) -> HttpResponse:
    messages.success(request, _("This device has forgotten the link. The registration stands."))
    keys = [key for key in _remembered(request) if key != link]
    return _remember(redirect("book", olympiad.pk), olympiad, keys)


def _form(request: Request, booking: Booking | None, link: str) -> HttpResponse:
    """`step` is "confirm" to save, "edit" to come back from the price, and otherwise shows it."""
    olympiad, step = request.access.olympiad, request.POST.get("step")
    form = BookingForm(posted(request), Programme(olympiad), booking)
    context: dict[str, object] = {"form": form, "booking": booking, "link": link}
    if form.is_valid() and step != "edit":
        with form.showing_refusals(), form.asking_about_namesakes():
            if step == "confirm":
                try:
                    return _save(request, form, booking, link)
                except Full as full:
                    context["filled"] = full.message
            context["summary"] = services.preview(request.user, olympiad, form.typed(), booking)
            return page(request, "front_desk/confirm.html", context, tab="olympiad")
    if booking is None:
        context["remembered"] = bookings_for(olympiad, _remembered(request))
    return page(request, "front_desk/book.html", context, tab="olympiad")


def _save(request: Request, form: BookingForm, booking: Booking | None, link: str) -> HttpResponse:
    olympiad = request.access.olympiad
    if booking:
        services.change(request.user, booking, form.cleaned_data["revision"], form.confirmed())
        messages.success(request, _("Your changes are saved."))
    else:
        services.book(request.user, olympiad, link := form.key(), form.confirmed())
        messages.success(request, _("You are registered. Check in at the desk on each day."))
    return redirect("booking", olympiad.pk, link)


def _unknown(request: Request) -> HttpResponse:
    response = page(request, "front_desk/no_booking.html", tab="olympiad")
    response.status_code = 404
    return response


def _remembered(request: Request) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")[-MOST_REMEMBERED:]


def _remember(response: HttpResponse, olympiad: Olympiad, keys: list[str]) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        ".".join(bookings_for(olympiad, keys)),
        max_age=REMEMBERED_SECONDS,
        path=reverse("book", args=[olympiad.pk]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _private(response: HttpResponse) -> HttpResponse:
    """Not "no-store", with which Back would lose what was typed."""
    response["Cache-Control"] = "private, no-cache"
    response["X-Robots-Tag"] = "noindex"
    return response
