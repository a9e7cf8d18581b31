"""A person's own page, and the page of everyone whom a phone follows."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.core.cache import version_of
from tournaments.core.live import Live
from tournaments.core.views.live import shareable, unless_seen
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries import results
from tournaments.my_page.queries.everyones_results import is_large
from tournaments.my_page.queries.links import name_on
from tournaments.my_page.queries.now import (
    Situation,
    cards_of,
    live_situation,
    situations,
    waiting_for,
)
from tournaments.my_page.views.following import COOKIE, followed, link_view, remember


@link_view("GET")
def my_page(request: HttpRequest, link: PersonalLink) -> HttpResponse:
    links = [link] if request.COOKIES.get(COOKIE, link.key) == link.key else followed(request)
    links += [] if link in links else [link]
    situation, live = _situation(link)
    context = {
        **_now(link, situation),
        "page_version": live.version,
        "live_url": reverse("my-page-now", args=[link.key]),
        "followed": [(one, name_on(one)) for one in links],
        "followed_ids": _ids(links),
        "is_large": (large := is_large(link.participant.olympiad)),
        **({} if large else _results(link)),
    }
    response = render(request, "my_page/page.html", context)
    if request.user.is_anonymous:  # an owner who tries a link is not that person
        remember(request, response, links)
    # Its cookie keeps it from being shared. The mark spares its first poll a render.
    return shareable(request, response, live)


@link_view("GET")
def now(request: HttpRequest, link: PersonalLink) -> HttpResponse:
    """What the page polls. It leaves out the results, which other tables change."""
    if not request.headers.get("HX-Request"):
        return redirect(link)
    situation, live = _situation(link)

    def respond() -> HttpResponse:
        context = {**_now(link, situation), "page_version": live.version}
        return render(request, "my_page/poll.html", context)

    return unless_seen(request, live, respond)


@link_view("GET")
def my_results(request: HttpRequest, link: PersonalLink) -> HttpResponse:
    context = {**_about(link), **_results(link), "is_large": is_large(link.participant.olympiad)}
    part = request.headers.get("HX-Request")
    return render(request, "my_page/_results.html" if part else "my_page/results.html", context)


@link_view("POST")
def forget(request: HttpRequest, link: PersonalLink) -> HttpResponse:
    messages.success(request, _("This phone has forgotten %(name)s.") % {"name": name_on(link)})
    response = redirect("my-pages")
    remember(request, response, [one for one in followed(request) if one != link])
    return response


@never_cache
@require_safe
def everyone_followed(request: HttpRequest) -> HttpResponse:
    links = followed(request)
    if len(links) == 1 and not request.headers.get("HX-Request"):
        return redirect(links[0])
    found = [_situation(link) for link in links]
    version = version_of([live.version for _situation, live in found])
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    people = [_now(link, one) for link, (one, _live) in zip(links, found, strict=True)]
    shown: list[object] = []
    for one in people:  # an announcement to several of them shows once
        one["announcements"] = [pair for pair in one["announcements"] if pair not in shown]
        shown += one["announcements"]
    context = {"people": people, "page_version": version, "followed_ids": _ids(links)}
    response = render(request, "my_page/followed.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def _ids(links: list[PersonalLink]) -> str:
    """For the script that marks their rows in public lists."""
    return " ".join(str(link.participant_id) for link in links)


def _situation(link: PersonalLink) -> tuple[Situation, Live]:
    olympiad = link.participant.olympiad
    situation = situations(olympiad, [link.participant_id])[link.participant_id]
    return situation, live_situation(olympiad, link.pk, situation)


def _about(link: PersonalLink) -> dict[str, Any]:
    """Not under the name `olympiad`, for which the base template shows the public's tabs."""
    return {"link": link, "name": name_on(link), "host": link.participant.olympiad}


def _now(link: PersonalLink, situation: Situation) -> dict[str, Any]:
    cards = cards_of(link.participant.olympiad, situation)
    names = {event: entry.event_name for event, entry in situation.entries.items()}
    return {
        **_about(link),
        "announcements": [(one, names.get(one.event_id or 0)) for one in situation.announcements],
        "seated": [card for card in cards if card.at.place],
        "coming": [card for card in cards if not card.at.place],
        "waiting": waiting_for(situation),
    }


def _results(link: PersonalLink) -> dict[str, Any]:
    person = link.participant
    return {
        "week": results.week_of(person),
        "played": results.results_of(person),
        "titles": results.titles_held(person),
    }
