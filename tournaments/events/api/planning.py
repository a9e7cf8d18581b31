"""The format planner, and copying an event."""

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id
from tournaments.core.permissions import Right
from tournaments.events.api.events import EventSerializer
from tournaments.events.queries import plans_for, usual_inputs
from tournaments.events.services import planning
from tournaments.models import Event


class PlannerSerializer(serializers.Serializer):
    """Omitted values are taken from the event."""

    players = Id(required=False)
    table_size = Id(required=False)
    games_per_match = Id(required=False)
    game_minutes = Id(required=False)
    break_minutes = Id(required=False)
    sets = Id(required=False)
    minutes_available = Id(required=False)
    starts_at = serializers.DateTimeField(required=False, help_text="By default, now.")


class SuggestionSerializer(serializers.Serializer):
    format = serializers.CharField()
    double = serializers.BooleanField(default=False)
    rounds = Id()
    table_size = Id(required=False)
    games_per_match = Id(required=False)
    sets = Id(required=False, allow_null=True)
    waves = serializers.IntegerField(
        read_only=True, help_text="How many sittings the largest round needs."
    )
    minutes = serializers.IntegerField(read_only=True)
    finishes_at = serializers.DateTimeField(read_only=True, allow_null=True)
    fits = serializers.BooleanField(read_only=True)
    why = serializers.CharField(read_only=True)


class SuggestionsSerializer(serializers.Serializer):
    suggestions = SuggestionSerializer(many=True)


class EventCopySerializer(serializers.Serializer):
    name = serializers.CharField()


class Planner(Endpoint):
    model = Event
    rights = {"GET": Right.RUN, "POST": Right.RUN}

    @documented("Suggest formats, the best first", SuggestionsSerializer, query=PlannerSerializer)
    def get(self, request: Request, pk: int) -> object:
        asked = {"starts_at": timezone.now(), **usual_inputs(self.row)}
        inputs = asked | self.query()
        suggestions = [
            Extended(one, **inputs, double=one.cycles > 1, finishes_at=finishes_at)
            for one, finishes_at in plans_for(self.row, **inputs)
        ]
        return {"suggestions": suggestions}

    @documented("Apply a suggestion", EventSerializer, body=SuggestionSerializer)
    def post(self, request: Request, pk: int) -> object:
        chosen = {"sets": self.row.sets} | self.body()
        planning.apply_plan(self.actor, self.row, **chosen)
        return self.row


class CopyEvent(Endpoint):
    model = Event
    rights = {"POST": Right.OWN}

    @documented(
        "Copy an event's settings and stages", EventSerializer, body=EventCopySerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        return planning.copy_event(self.actor, self.row, **self.body())
