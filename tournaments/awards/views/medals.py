"""The medals of an olympiad and of each event, and awarding them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.awards.queries.awarding import event_obstacle, stage_with_tie
from tournaments.awards.queries.groups import groups_lacking, undated, without_value
from tournaments.awards.queries.medal_tables import MedalCount, by_country, by_person, winners_in
from tournaments.awards.queries.medals import (
    EventMedals,
    Podium,
    groups_have_changed,
    medals_fingerprint,
    medals_of,
)
from tournaments.awards.queries.outcomes import State, state_of
from tournaments.awards.services import awards, jobs
from tournaments.awards.views.shared import ReopenForm, olympiad_page
from tournaments.core.cache import cache_key, get_or_compute
from tournaments.core.event_lists import in_programme_order
from tournaments.core.permissions import Access, Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.jobs.services.jobs import start_job
from tournaments.models import Event, Olympiad
from tournaments.people.queries.countries import unknown_countries
from tournaments.playing.queries.stopped_games import events_with_stopped_games
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.queries.ties import lapsed_rulings, overruling

EVENTS_PER_PAGE = 150  # a whole week's, since the search looks at one page
NAMES_PER_PODIUM = 8


@view_of(Olympiad, Right.VIEW)
def medals(request: Request, olympiad: Olympiad) -> HttpResponse:
    def context() -> dict[str, Any]:
        owner = Right.OWN in request.access.rights
        rows = {row.event: row for row in in_programme_order(olympiad, olympiad.events.all())}
        events = list(rows)
        states = [state_of(event) for event in events]
        started = [e for e, state in zip(events, states, strict=True) if state != State.NO_RESULTS]
        listed = paged(request, started, EVENTS_PER_PAGE)
        found = medals_of(olympiad, list(listed), request.access.short_names, request.access.top)
        return {
            "listed": listed,
            "details": [(rows[one.event], one.state, _card(request.access, one)) for one in found],
            "finished": states.count(State.FINISHED),
            "unstarted": len(events) - len(started),
            "stopped": events_with_stopped_games(olympiad) if owner else [],
            "undated": groups_lacking(undated, olympiad) if owner else [],
            "without_value": groups_lacking(without_value, olympiad) if owner else [],
            "unknown_countries": unknown_countries(olympiad) if owner else [],
        }

    return olympiad_page(request, "awards/medals.html", context, "medals")


def _card(access: Access, one: EventMedals) -> SafeString:
    """Cached, so that a result in one event does not render a hundred others again."""

    def render() -> SafeString:
        podiums = [_truncated(podium) for podium in one.podiums]
        return render_to_string("awards/_event_card.html", {"one": one, "podiums": podiums})

    return get_or_compute(
        cache_key("medals-card", access.audience, one.event, access.olympiad), render
    )


def _truncated(podium: Podium) -> tuple[Podium, int]:
    """Returns the first few winners and how many more there are: early on, many share the lead."""
    more = max(0, len(podium.winners) - NAMES_PER_PODIUM)
    return podium._replace(winners=podium.winners[:NAMES_PER_PODIUM]), more


@view_of(Olympiad, Right.VIEW)
def people_table(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _table(request, olympiad, by_person)


@view_of(Olympiad, Right.VIEW)
def country_table(request: Request, olympiad: Olympiad) -> HttpResponse:
    count = partial(by_country, joins_uk=olympiad.joins_uk)
    return _table(request, olympiad, count, of_countries=True)


def _table(
    request: Request,
    olympiad: Olympiad,
    count: Callable[..., list[MedalCount]],
    of_countries: bool = False,
) -> HttpResponse:
    def context() -> dict[str, Any]:
        owner = Right.OWN in request.access.rights
        groups = [group for group in olympiad.groups.all() if group.has_medals]
        group = next((g.pk for g in groups if g.pk == number_in(request.GET, "group")), None)
        running = bool(number_in(request.GET, "running"))
        found = medals_of(olympiad, None, request.access.short_names, request.access.top)
        states = [one.state for one in found]
        return {
            "listed": paged(request, count(winners_in(found, group, running), request.access.top)),
            "by_country": of_countries,
            "unknown_countries": of_countries and owner and unknown_countries(olympiad),
            "groups": groups,
            "chosen": group,
            "running": running,
            "under_way": states.count(State.RUNNING),
            "provisional": State.PROVISIONAL in states,
        }

    return olympiad_page(request, "awards/table.html", context, "medals")


@view_of(Event, Right.VIEW)
def event_medals(request: Request, event: Event) -> HttpResponse:
    access, owner = request.access, Right.OWN in request.access.rights
    # Read first, so that it is never newer than the medals that the page shows.
    fingerprint = medals_fingerprint(event) if owner else ""
    found = medals_of(event.olympiad, [event], access.short_names, access.top)[0]
    lines = [(podium.group, winner) for podium in found.podiums for winner in podium.winners]
    context = {
        "state": found.state,
        "doubts": doubts_in(event),
        "lapsed": lapsed_rulings(event) if Right.RUN in access.rights else [],
        "overruling": overruling(event) if Right.RUN in access.rights else [],
        "listed": paged(request, lines),
        "tied_in": Right.RUN in access.rights and stage_with_tie(found),
        "medals_fingerprint": fingerprint,
        "obstacle": owner and not event.awarded_at and event_obstacle(event),
        "outdated": owner and event.awarded_at and groups_have_changed(event),
        "undated": groups_lacking(undated, event.olympiad, event) if owner else [],
        "without_value": groups_lacking(without_value, event.olympiad, event) if owner else [],
        "form": ReopenForm(),
    }
    return page(request, "awards/event.html", context, "event-medals")


@view_of(Event, Right.OWN, "POST")
def award(request: Request, event: Event) -> HttpResponse:
    awards.award_event(request.user, event, request.POST.get("seen", ""))
    messages.success(request, _("The medals are awarded, and the event is locked."))
    return redirect("event-medals", event.pk)


@view_of(Event, Right.OWN, "POST")
def reopen(request: Request, event: Event) -> HttpResponse:
    awards.reopen_event(request.user, event, request.POST.get("reason", ""))
    messages.success(request, _("The event is open again. Award its medals once it is corrected."))
    return redirect("event-medals", event.pk)


@view_of(Olympiad, Right.OWN, "POST")
def award_finished(request: Request, olympiad: Olympiad) -> HttpResponse:
    if jobs.takes_long(olympiad):
        return redirect(start_job(request.user, jobs.award_job, olympiad))
    outcome = jobs.award_all(request.user, olympiad)
    messages.success(request, outcome.message)
    for warning in outcome.warnings:
        messages.warning(request, warning)
    return redirect("medals", olympiad.pk)
