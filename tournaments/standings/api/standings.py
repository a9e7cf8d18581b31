"""Standings, the crosstable, and the explanation of an entrant's place."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Integers, Number, Strings
from tournaments.core.cache import cache_key, get_or_compute
from tournaments.core.entrants import entrants_of
from tournaments.core.permissions import Right
from tournaments.models import Entry, Event, Stage
from tournaments.results.queries.stage_results import current_stage
from tournaments.rules.standings import Row
from tournaments.standings.queries.crosstable import meetings_of
from tournaments.standings.queries.players import stage_summaries
from tournaments.standings.queries.provisional import is_provisional
from tournaments.standings.queries.standings import standings_of, top_rows


class WhichStageSerializer(serializers.Serializer):
    stage = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="Its number. By default, the latest."
    )


class RowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    points = Number()
    played = serializers.IntegerField()
    withdrawn = serializers.BooleanField()
    tiebreaks = serializers.DictField(child=Number())
    missing = Strings(help_text="The tie-breaks whose data is missing. They are given as 0.")
    pool = serializers.IntegerField(help_text="From 1, or 0 in a stage without pools.")
    pool_rank = serializers.IntegerField(help_text="The place in that pool, or 0.")
    per_game = Number(allow_null=True, help_text="In a drop-in that is ranked by it.")


class StandingsSerializer(serializers.Serializer):
    stage = serializers.IntegerField()
    provisional = serializers.BooleanField()
    rows = RowSerializer(many=True)


class MeetingSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True)
    opponents = Integers()
    points = Number(allow_null=True)
    kind = serializers.CharField()


class CrosstableRowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    meetings = MeetingSerializer(many=True)


class WorkingSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    shown = serializers.CharField()
    working = Strings()
    skipped = serializers.BooleanField()


class ExplanationSerializer(serializers.Serializer):
    stage = serializers.IntegerField(source="stage.number")
    rank = serializers.IntegerField(source="row.rank")
    points = Strings(source="why.points")
    tiebreaks = WorkingSerializer(source="why.tiebreaks", many=True)
    neighbours = Strings(source="why.neighbours")


class RankedEndpoint(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW}

    def ranked(self) -> tuple[Stage, list[Row]]:
        wanted, stages = self.query().get("stage"), self.row.stages
        stage = get_object_or_404(stages, number=wanted) if wanted else current_stage(self.row)
        return stage, top_rows(standings_of(stage).rows, self.access.top)


class Standings(RankedEndpoint):
    @documented("Read the standings", StandingsSerializer, query=WhichStageSerializer, etag=True)
    def get(self, request: Request, pk: int) -> object:
        wanted = self.query().get("stage")
        key = cache_key("api-standings", self.access.audience, self.row, wanted)
        return self.with_etag(str(key), lambda: get_or_compute(key, self._rendered))

    def _rendered(self) -> Any:
        stage, rows = self.ranked()
        entrants = entrants_of(self.row, short=self.access.short_names)
        named = [
            Extended(
                row,
                name=entrants[row.entry].name,
                tiebreaks={key: figure or 0 for key, figure in row.tiebreaks.items()},
                missing=[key for key, figure in row.tiebreaks.items() if figure is None],
            )
            for row in rows
        ]
        provisional = is_provisional(self.row)
        return self.render({"stage": stage.number, "provisional": provisional, "rows": named})


class Crosstable(RankedEndpoint):
    @documented(
        "Read the crosstable", CrosstableRowSerializer, query=WhichStageSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        stage, rows = self.ranked()

        def with_meetings(page: list[Row]) -> list[Extended]:
            meetings = meetings_of(stage, [row.entry for row in page])
            return [Extended(row, meetings=meetings[row.entry]) for row in page]

        return self.paged(rows, with_meetings)


class Explanation(Endpoint):
    model = Entry
    rights = {"GET": Right.VIEW}

    @documented("Explain an entrant's place in each stage", ExplanationSerializer, many=True)
    def get(self, request: Request, pk: int) -> object:
        return [one for one in stage_summaries(self.row, self.access) if one.row and one.why]
