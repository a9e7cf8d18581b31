"""Standings, the crosstable, and why an entrant stands where they do."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented, number
from tournaments.cache import cache_key, get_or_compute
from tournaments.models import Entry, Event, Stage
from tournaments.queries.crosstable import meetings_of
from tournaments.queries.entrants import entrants_of
from tournaments.queries.players import showings_of
from tournaments.queries.provisional import is_provisional
from tournaments.queries.rights import Right
from tournaments.queries.stages import current_stage
from tournaments.queries.standings import standings_of, top_rows
from tournaments.rules.standings import Row


def _sentences() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class WhichStageSerializer(serializers.Serializer):
    stage = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="Its number; else the latest."
    )


class RowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    played = serializers.IntegerField()
    withdrawn = serializers.BooleanField()
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    missing = serializers.ListField(
        child=serializers.CharField(), help_text="Tie-breaks whose data is missing, given as 0."
    )


class StandingsSerializer(serializers.Serializer):
    stage = serializers.IntegerField()
    provisional = serializers.BooleanField()
    rows = RowSerializer(many=True)


class MeetingSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True)
    opponents = serializers.ListField(child=serializers.IntegerField())
    points = serializers.FloatField(allow_null=True)
    kind = serializers.CharField()


class CrosstableRowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    meetings = MeetingSerializer(many=True)


class WorkingSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    shown = serializers.CharField()
    working = _sentences()
    skipped = serializers.BooleanField()


class ExplanationSerializer(serializers.Serializer):
    stage = serializers.IntegerField()
    rank = serializers.IntegerField()
    points = _sentences()
    tiebreaks = WorkingSerializer(many=True)
    neighbours = _sentences()


class RankedDoor(Door):
    model = Event
    rights = {"GET": Right.VIEW}

    def ranked(self) -> tuple[Stage, list[Row]]:
        wanted = self.query(WhichStageSerializer).get("stage")
        stage = (
            get_object_or_404(self.row.stages, number=wanted) if wanted else current_stage(self.row)
        )
        return stage, top_rows(standings_of(stage).rows, self.access.top)


class Standings(RankedDoor):
    @documented("Read the standings", StandingsSerializer, query=WhichStageSerializer, tagged=True)
    def get(self, request: Request, pk: int) -> Response:
        wanted = self.query(WhichStageSerializer).get("stage")
        key = cache_key("api-standings", self.access.audience, self.row, wanted)
        return self.tagged(str(key), lambda: get_or_compute(key, self._shown))

    def _shown(self) -> dict[str, Any]:
        stage, rows = self.ranked()
        entrants = entrants_of(self.row, short=self.access.short_names)
        shown = [
            {
                "rank": row.rank,
                "entry": row.entry,
                "name": entrants[row.entry].name,
                "points": number(row.points),
                "played": row.played,
                "withdrawn": row.withdrawn,
                "tiebreaks": {key: number(figure or 0) for key, figure in row.tiebreaks.items()},
                "missing": [key for key, figure in row.tiebreaks.items() if figure is None],
            }
            for row in rows
        ]
        return {"stage": stage.number, "provisional": is_provisional(self.row), "rows": shown}


class Crosstable(RankedDoor):
    @documented(
        "Read the crosstable", CrosstableRowSerializer, query=WhichStageSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> Response:
        stage, rows = self.ranked()

        def shown(listed: list[Row]) -> list[dict[str, Any]]:
            meetings = meetings_of(stage, [row.entry for row in listed])
            return [
                {
                    "rank": row.rank,
                    "entry": row.entry,
                    "meetings": [
                        m._asdict() | {"points": number(m.points)} for m in meetings[row.entry]
                    ],
                }
                for row in listed
            ]

        return self.paged(rows, shown)


class Explanation(Door):
    model = Entry
    rights = {"GET": Right.VIEW}

    @documented("Explain an entrant's place in each stage", ExplanationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return Response(
            [
                {
                    "stage": showing.stage.number,
                    "rank": showing.row.rank,
                    **showing.why._asdict(),
                    "tiebreaks": [figure._asdict() for figure in showing.why.tiebreaks],
                }
                for showing in showings_of(self.row, self.access)
                if showing.row and showing.why
            ]
        )


urlpatterns = [
    path("events/<int:pk>/standings/", Standings.as_view()),
    path("events/<int:pk>/crosstable/", Crosstable.as_view()),
    path("entries/<int:pk>/explanation/", Explanation.as_view()),
]
