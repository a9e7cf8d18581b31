"""The ratings of each game, a person's public page, and seeding an event."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.entrants import person_label
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, number_in, page, paged, view_of
from tournaments.models import Event, Olympiad, Participant
from tournaments.people.queries.custom_fields import values_of
from tournaments.ratings import queries, services
from tournaments.ratings.chart import chart_of
from tournaments.schedule.queries import clashes_in, sessions_of


@view_of(Olympiad, Right.VIEW)
def ratings(request: Request, olympiad: Olympiad) -> HttpResponse:
    lists = queries.rating_lists(request.user, olympiad, request.user.is_anonymous)
    game = queries.chosen_list(lists, olympiad, number_in(request.GET, "event"))
    listed = paged(request, queries.ranking(game) if game else [])
    context = {
        "games": lists.values(),
        "rated": game,
        "listed": listed,
        "rows": queries.with_participants(game, list(listed)) if game else [],
    }
    return page(request, "ratings/ratings.html", context)


@view_of(Participant, Right.VIEW)
def person(request: Request, participant: Participant) -> HttpResponse:
    access = request.access
    career = queries.career_of(request.user, participant, access, request.user.is_anonymous)
    context = {
        "participant": participant,
        "name": person_label(participant.named, access.short_names),
        "custom": values_of([participant], only_public=True)[participant.pk].items(),
        "appearances": career.appearances,
        "ratings": [(game, rating, chart_of(rating)) for game, rating in career.ratings],
        "sessions": sessions_of(access.olympiad, participant),
        "clashes": clashes_in(access.olympiad, [participant.pk]).get(participant.pk),
        "private": access.short_names or access.top is not None,
    }
    return page(request, "ratings/person.html", context, tab="ratings")


@view_of(Event, Right.RUN, "POST")
def seed(request: Request, event: Event) -> HttpResponse:
    count = services.seed_by_ratings(request.user, event)
    done = _("The event is seeded by ratings. Entrants who have one: %(count)d.")
    messages.success(request, done % {"count": count})
    return back(request, "players", event.pk)
