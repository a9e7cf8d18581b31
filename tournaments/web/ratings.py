"""The ratings of each game, a person's public page, and seeding an event."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.models import Event, Olympiad, Participant
from tournaments.queries.careers import career_of
from tournaments.queries.entrants import person_label
from tournaments.queries.ratings import chosen_title, named, ranking, titles_for
from tournaments.queries.rights import Right
from tournaments.queries.schedule import clashes_in, sessions_of
from tournaments.services import seeding
from tournaments.web.doors import Request, back, door, number_in, page, paged
from tournaments.web.rating_chart import chart_of


@door(Olympiad, Right.VIEW)
def ratings(request: Request, olympiad: Olympiad) -> HttpResponse:
    titles = titles_for(request.user, olympiad)
    title = chosen_title(titles, olympiad, number_in(request.GET, "event"))
    listed = paged(request, ranking(title) if title else [])
    context = {
        "titles": titles.values(),
        "title": title,
        "listed": listed,
        "rows": named(title, list(listed)) if title else [],
    }
    return page(request, "people/ratings.html", context)


@door(Participant, Right.VIEW)
def person(request: Request, participant: Participant) -> HttpResponse:
    access = request.access
    career = career_of(request.user, participant, access)
    context = {
        "participant": participant,
        "name": person_label(participant.named, access.short_names),
        "appearances": career.appearances,
        "ratings": [(title, rating, chart_of(rating)) for title, rating in career.ratings],
        "sessions": sessions_of(access.olympiad, participant),
        "clashes": clashes_in(access.olympiad, [participant.pk]).get(participant.pk),
        "reserved": access.short_names or access.top is not None,
    }
    return page(request, "people/person.html", context, tab="ratings")


@door(Event, Right.RUN, "POST")
def seed(request: Request, event: Event) -> HttpResponse:
    count = seeding.seed_by_ratings(request.user, event)
    done = _("The event is seeded by ratings. Entrants who have one: %(count)d.")
    messages.success(request, done % {"count": count})
    return back(request, "players", event.pk)


urlpatterns = [
    path("olympiads/<int:pk>/ratings/", ratings, name="ratings"),
    path("people/<int:pk>/", person, name="person"),
    path("events/<int:pk>/seed-by-ratings/", seed, name="seed-by-ratings"),
]
