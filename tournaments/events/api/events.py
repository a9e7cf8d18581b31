from decimal import Decimal
from typing import Any

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Integers, Money, Revision
from tournaments.core.errors import Refused
from tournaments.core.event_lists import in_programme_order
from tournaments.core.permissions import Right, find
from tournaments.events.api.stages import StageSerializer, StageSettingsSerializer
from tournaments.events.queries import plans_for, usual_inputs
from tournaments.events.services import events, planning, presets
from tournaments.models import Event, Olympiad
from tournaments.rules.entered_results import plain


class ResultButtonSerializer(serializers.Serializer):
    """A result at a table of two, in seat order: either two scores or two places."""

    label = serializers.CharField()  # type: ignore[assignment]
    scores = serializers.ListField(child=serializers.DecimalField(13, 4), required=False)
    places = Integers(required=False)

    def validate_scores(self, scores: list[Decimal]) -> list[str]:
        return [plain(score) for score in scores]


class EventSettingsSerializer(serializers.ModelSerializer):
    options = serializers.DictField(required=False, help_text="The game's own options, by key.")
    result_buttons = ResultButtonSerializer(many=True, required=False)
    skipped_tables = Integers(required=False)
    fee = Money(required=False)
    concession_fee = Money(required=False, allow_null=True)

    class Meta:
        model = Event
        fields = [*events.SETTINGS, *events.PRICES]


class NewEventSerializer(EventSettingsSerializer):
    """The event's settings, and those of its first stage."""

    def get_fields(self) -> dict[str, Any]:
        help_text = "A key from `presets/`. Other keys override it. Without it, send name and game."
        own = {
            "olympiad": Id(),
            "preset": serializers.CharField(required=False, help_text=help_text),
        }
        fields: dict[str, Any] = own | super().get_fields() | StageSettingsSerializer().get_fields()
        fields["name"].required = fields["game"].required = False
        return fields

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "preset" not in attrs and (missing := [k for k in ("name", "game") if k not in attrs]):
            raise serializers.ValidationError(
                dict.fromkeys(missing, self.error_messages["required"])
            )
        return attrs


class EventSerializer(EventSettingsSerializer):
    revision = Revision()
    stages = StageSerializer(many=True, read_only=True)

    class Meta(EventSettingsSerializer.Meta):
        read_only_fields = ["olympiad", "elsewhere", "awarded_at"]
        fields = [
            "id",
            "revision",
            *EventSettingsSerializer.Meta.fields,
            "stages",
            *read_only_fields,
        ]


class Events(Endpoint):
    @documented("Create an event", EventSerializer, body=NewEventSerializer, status=201)
    def post(self, request: Request) -> object:
        settings = self.body()
        try:
            olympiad, _access = find(self.actor, Olympiad, settings.pop("olympiad"), Right.OWN)
        except Http404:
            raise Refused(_("There is no such olympiad."), "olympiad") from None
        return presets.create_event(self.actor, olympiad, **settings)


class EventSearchSerializer(serializers.Serializer):
    q = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=200,
        help_text="Words to find in the name, discipline, category or rooms. Case is ignored.",
    )
    day = serializers.DateField(
        required=False, help_text="A session starts on it, in the olympiad's time zone."
    )


class OlympiadEvents(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented(
        "List an olympiad's events", EventSerializer, query=EventSearchSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        events = self.row.events.prefetch_related("stages")
        if search := self.query():
            rows = in_programme_order(self.row, events)
            found = [
                row.event.pk for row in rows if row.matches(search.get("q", ""), search.get("day"))
            ]
            events = events.filter(pk__in=found)
        return self.paged(events)


class OneEvent(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.OWN}

    @documented("Read an event", EventSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an event's settings", EventSerializer, body=EventSerializer)
    def patch(self, request: Request, pk: int) -> object:
        events.change_event(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Delete an event that has no rounds")
    def delete(self, request: Request, pk: int) -> None:
        events.delete_event(self.actor, self.row)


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
    pools = Id(required=False)
    qualifiers = Id(required=False, help_text="From the pools, for a knockout that is added.")
    plate = serializers.BooleanField(default=False)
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
        inputs = {"starts_at": timezone.now(), **usual_inputs(self.row), **self.query()}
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
