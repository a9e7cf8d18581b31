"""Titles and their rankings. The Pentamind has the same routes under its olympiad's id."""

from functools import cached_property
from typing import Any, ClassVar

from django.urls import URLPattern, path
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.awards.queries.medals import holders
from tournaments.awards.queries.titles import (
    Place,
    has_merged_people,
    main_title,
    ranking_of,
    titles_of,
    unsettled,
)
from tournaments.awards.services import awards, titles
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.event_choice import EventIds
from tournaments.core.api.fields import Extended, Id, Revision
from tournaments.core.permissions import Right
from tournaments.models import Olympiad
from tournaments.models.awards import Title
from tournaments.results.api.review import ReasonSerializer


class TitleSerializer(serializers.ModelSerializer):
    id = Id(
        read_only=True, allow_null=True, help_text="Null for the Pentamind until its first change."
    )
    revision = Revision()
    group = Id(required=False, allow_null=True, help_text="Only its members are ranked.")
    events = EventIds()
    place_points = serializers.ListField(
        child=serializers.DecimalField(6, 2),
        required=False,
        allow_null=True,
        help_text="A league's points for each place. If empty, each event gives its own points.",
    )
    final = serializers.BooleanField(read_only=True, help_text="No result is still to come.")
    needs_reopening = serializers.BooleanField(
        read_only=True, help_text="Two people in its awarded ranking have since been merged."
    )

    class Meta:
        model = Title
        fields = ["id", "revision", "main", *titles.SETTINGS, "group", "events", "final"]
        fields += ["awarded_at", "needs_reopening", *titles.LEAGUE_SETTINGS]
        extra_kwargs = {"best": {"help_text": "Up to 10. A league may have more, or null for all."}}
        read_only_fields = ["main", "awarded_at"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        title = Extended(
            instance,
            group=instance.group_id,
            final=not unsettled(instance),
            needs_reopening=has_merged_people(instance),
        )
        return super().to_representation(title)


class TitleScoreSerializer(serializers.Serializer):
    event = Id()
    score = serializers.FloatField()
    counted = serializers.BooleanField()
    left_out = serializers.CharField(
        allow_null=True,
        help_text="Why it does not count: absent, withdrew, nothing, "
        "discipline, category, short or lower.",
    )

    def to_representation(self, instance: tuple[int, float, str]) -> dict[str, Any]:
        event, score, why = instance
        return super().to_representation(
            {"event": event, "score": score, "counted": not why, "left_out": why or None}
        )


class TitlePlaceSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    participant = Id()
    name = serializers.CharField(source="person.name")
    country = serializers.CharField(source="person.country")
    total = serializers.FloatField()
    scores = TitleScoreSerializer(many=True)


class TitleRankingQuerySerializer(serializers.Serializer):
    participant = Id(required=False, help_text="Only this person's row.")


class TitleEndpoint(Endpoint):
    model: ClassVar[Any] = Title

    @cached_property
    def title(self) -> Title:
        return self.row if self.model is Title else main_title(self.row)


def title_endpoints(step: str, view: type[TitleEndpoint]) -> list[URLPattern]:
    """Returns a title's route, and the same route for the Pentamind without DELETE."""
    methods = [method for method in view.http_method_names if method != "delete"]
    own = {"model": Olympiad, "http_method_names": methods}
    pentamind: type[TitleEndpoint] = type(view.__name__.replace("Title", "Pentamind"), (view,), own)
    return [
        path(f"titles/<int:pk>/{step}", view.as_view()),
        path(f"olympiads/<int:pk>/pentamind/{step}", pentamind.as_view()),
    ]


class Titles(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.OWN}

    @documented("List the titles, the Pentamind first", TitleSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(titles_of(self.row))

    @documented("Create a title", TitleSerializer, body=TitleSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return titles.create_title(self.actor, self.row, **self.new_values())


class OneTitle(TitleEndpoint):
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a title's settings", TitleSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.title

    @documented("Change a title's settings", TitleSerializer, body=TitleSerializer)
    def patch(self, request: Request, pk: int) -> object:
        titles.change_title(self.actor, self.title, **self.edited_values())
        return self.title

    @documented("Delete a title")
    def delete(self, request: Request, pk: int) -> None:
        titles.delete_title(self.actor, self.title)


class TitleRanking(TitleEndpoint):
    rights = {"GET": Right.VIEW}

    @documented(
        "Read a title's ranking, with the scores that count and why the others do not",
        TitlePlaceSerializer,
        query=TitleRankingQuerySerializer,
        pages=True,
    )
    def get(self, request: Request, pk: int) -> object:
        only = self.query().get("participant")
        places = ranking_of(self.title, self.access.top).places
        return self.paged([p for p in places if only in (None, p.participant)], self._lines)

    def _lines(self, places: list[Place]) -> list[Extended]:
        ids = [place.participant for place in places]
        people = holders(self.access.olympiad, ids, self.access.short_names)
        shown = [place for place in places if place.participant in people]
        return [Extended(place, person=people[place.participant]) for place in shown]


class AwardTitle(TitleEndpoint):
    rights = {"POST": Right.OWN}

    @documented("Award a title, and lock its ranking", TitleSerializer)
    def post(self, request: Request, pk: int) -> object:
        awards.award_title(self.actor, self.title)
        return self.title


class ReopenTitle(TitleEndpoint):
    rights = {"POST": Right.OWN}

    @documented("Reopen an awarded title", TitleSerializer, body=ReasonSerializer)
    def post(self, request: Request, pk: int) -> object:
        awards.reopen_title(self.actor, self.title, **self.body())
        return self.title
