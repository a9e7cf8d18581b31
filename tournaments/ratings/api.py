from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended
from tournaments.core.entrants import person_label
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad, Participant
from tournaments.ratings import queries, services
from tournaments.schedule.api import ClashSerializer, SessionSerializer, flat_clashes
from tournaments.schedule.queries import clashes_in, sessions_of


class Rounded(serializers.IntegerField):
    def to_representation(self, value: float) -> int:
        return round(value)


class RatedGameSerializer(serializers.Serializer):
    name = serializers.CharField()
    events = serializers.SerializerMethodField(help_text="Use any of these ids to get its ratings.")

    def get_events(self, game: queries.RatingList) -> list[int]:
        return [event.pk for event in game.events]


class RatingFiguresSerializer(serializers.Serializer):
    rating = Rounded(source="rating.rating")
    uncertainty = Rounded(source="rating.uncertainty", help_text="One standard deviation.")
    games = serializers.IntegerField(source="rating.games")


class RatedPersonSerializer(RatingFiguresSerializer):
    rank = serializers.IntegerField()
    participant = serializers.IntegerField(source="participant.pk")
    name = serializers.CharField(source="participant")


class RatingHistorySerializer(RatingFiguresSerializer):
    game = serializers.CharField(source="name")
    history = serializers.SerializerMethodField(help_text="The rating after each game.")

    def get_history(self, game: Extended) -> list[int]:
        return [round(step.rating) for step in game.rating.history]


class AppearanceSerializer(serializers.Serializer):
    olympiad = serializers.IntegerField(source="entry.event.olympiad_id")
    event = serializers.IntegerField(source="entry.event_id")
    name = serializers.CharField(source="entry.event.name", help_text="The event's name.")
    entry = serializers.IntegerField(source="entry.pk")
    place = serializers.IntegerField(allow_null=True)
    out_of = serializers.IntegerField(source="field")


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


class RatedGames(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List the games that have ratings", RatedGameSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(list(queries.rating_lists(request.user, self.row).values()))


class EventRatings(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("List the ranking in an event's game", RatedPersonSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        olympiad = self.access.olympiad
        game = queries.chosen_list(queries.rating_lists(request.user, olympiad), olympiad, pk)
        if game is None:
            return self.paged([])
        return self.paged(queries.ranking(game), lambda rows: queries.with_participants(game, rows))


class SeedByRatings(Endpoint):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Copy the site's ratings to the entries, before round 1", SeededSerializer)
    def post(self, request: Request, pk: int) -> object:
        return {"rated": services.seed_by_ratings(self.actor, self.row)}


class PersonHistory(Endpoint):
    model = Participant
    rights = {"GET": Right.VIEW}

    @documented("Read a person's events, ratings and schedule", CareerSerializer)
    def get(self, request: Request, pk: int) -> object:
        olympiad = self.access.olympiad
        career = queries.career_of(request.user, self.row, self.access)
        return Extended(
            self.row,
            name=person_label(self.row.named, self.access.short_names),
            events=career.appearances,
            ratings=[Extended(game, rating=rating) for game, rating in career.ratings],
            sessions=sessions_of(olympiad, self.row),
            clashes=flat_clashes(clashes_in(olympiad, [pk])),
        )
