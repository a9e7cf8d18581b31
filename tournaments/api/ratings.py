from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented
from tournaments.api.schedule import (
    ClashSerializer,
    SessionSerializer,
    shown_clashes,
    shown_sessions,
)
from tournaments.models import Event, Olympiad, Participant
from tournaments.queries.careers import career_of
from tournaments.queries.entrants import person_label
from tournaments.queries.ratings import Title, chosen_title, named, ranking, titles_for
from tournaments.queries.rights import Right
from tournaments.queries.schedule import clashes_in, sessions_of
from tournaments.rules.ratings import Rating
from tournaments.services import seeding


class RatedGameSerializer(serializers.Serializer):
    name = serializers.CharField()
    events = serializers.ListField(
        child=serializers.IntegerField(), help_text="Each of them has this game's ratings."
    )


class RatingFiguresSerializer(serializers.Serializer):
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField(help_text="One standard deviation.")
    games = serializers.IntegerField()


class RatedPersonSerializer(RatingFiguresSerializer):
    rank = serializers.IntegerField()
    participant = serializers.IntegerField()
    name = serializers.CharField()


class RatingHistorySerializer(RatingFiguresSerializer):
    game = serializers.CharField()
    history = serializers.ListField(child=serializers.IntegerField(), help_text="After each game.")


class AppearanceSerializer(serializers.Serializer):
    olympiad = serializers.IntegerField()
    event = serializers.IntegerField()
    name = serializers.CharField(help_text="The event's.")
    entry = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    out_of = serializers.IntegerField()


class CareerSerializer(serializers.Serializer):
    name = serializers.CharField()
    country = serializers.CharField()
    club = serializers.CharField()
    events = AppearanceSerializer(many=True)
    ratings = RatingHistorySerializer(many=True)
    sessions = SessionSerializer(many=True)
    clashes = ClashSerializer(many=True)


class SeededSerializer(serializers.Serializer):
    rated = serializers.IntegerField(help_text="How many entrants have a rating.")


def _figures(rating: Rating) -> dict[str, int]:
    return {
        "rating": round(rating.rating),
        "uncertainty": round(rating.uncertainty),
        "games": rating.games,
    }


def _game(title: Title) -> dict[str, Any]:
    return {"name": title.name, "events": [event.pk for event in title.events]}


class RatedGames(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List the games that have ratings", RatedGameSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        titles = titles_for(request.user, self.row).values()
        return self.paged(list(map(_game, titles)), list)


class EventRatings(Door):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("The ratings in an event's game, the best first", RatedPersonSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        olympiad = self.access.olympiad
        title = chosen_title(titles_for(request.user, olympiad), olympiad, pk)
        if title is None:
            return self.paged([], list)
        return self.paged(
            ranking(title),
            lambda rows: [
                {"rank": rank, "participant": one.pk, "name": str(one), **_figures(rating)}
                for rank, one, rating in named(title, rows)
            ],
        )


class SeedByRatings(Door):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Give the entrants their ratings, before round 1", SeededSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return Response({"rated": seeding.seed_by_ratings(self.actor, self.row)})


class PersonHistory(Door):
    model = Participant
    rights = {"GET": Right.VIEW}

    @documented("A person's public page: events, ratings and schedule", CareerSerializer)
    def get(self, request: Request, pk: int) -> Response:
        olympiad = self.access.olympiad
        career = career_of(request.user, self.row, self.access)
        events = [
            {
                "olympiad": entry.event.olympiad_id,
                "event": entry.event_id,
                "name": entry.event.name,
                "entry": entry.pk,
                "place": place,
                "out_of": field,
            }
            for entry, place, field in career.appearances
        ]
        ratings = [
            {"game": title.name, **_figures(one), "history": [round(s.rating) for s in one.history]}
            for title, one in career.ratings
        ]
        answer = {
            "name": person_label(self.row.named, self.access.short_names),
            "country": self.row.country,
            "club": self.row.club,
            "events": events,
            "ratings": ratings,
            "sessions": shown_sessions(sessions_of(olympiad, self.row)),
            "clashes": shown_clashes(clashes_in(olympiad, [pk])),
        }
        return Response(answer)


urlpatterns = [
    path("olympiads/<int:pk>/ratings/", RatedGames.as_view()),
    path("events/<int:pk>/ratings/", EventRatings.as_view()),
    path("events/<int:pk>/seed-by-ratings/", SeedByRatings.as_view()),
    path("people/<int:pk>/history/", PersonHistory.as_view()),
]
