"""Standings, results and medals as files."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from tournaments.api.doors import Door, Problem
from tournaments.files import exports, trf
from tournaments.files.writing import TYPES
from tournaments.models import Event, Olympiad
from tournaments.queries.rights import Right


class SpreadsheetSerializer(serializers.Serializer):
    type = serializers.ChoiceField(exports.EXTENSIONS, default="csv")


class StageWantedSerializer(serializers.Serializer):
    stage = serializers.IntegerField(required=False, min_value=1, max_value=999)


class StandingsWantedSerializer(SpreadsheetSerializer, StageWantedSerializer):
    pass


class ErrorsAsJson(DefaultContentNegotiation):
    """Whoever asks for `text/csv` gets the file, and any error as JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class DownloadDoor(Door):
    content_negotiation_class = ErrorsAsJson
    rights = {"GET": Right.VIEW}


def download(summary: str, query: Any, *extensions: str) -> Any:
    files = {(200, TYPES[name].partition(";")[0]): OpenApiTypes.BINARY for name in extensions}
    responses: Any = {**files, "4XX": Problem}
    return extend_schema(summary=summary, parameters=[query] if query else [], responses=responses)


class ExportStandings(DownloadDoor):
    model = Event

    @download("Download the standings", StandingsWantedSerializer, *exports.EXTENSIONS)
    def get(self, request: Request, pk: int) -> HttpResponse:
        query = self.query(StandingsWantedSerializer)
        file = exports.standings_file(self.row, self.access, query["type"], query.get("stage"))
        return file.response()


class ExportResults(DownloadDoor):
    model = Event

    @download("Download the results", SpreadsheetSerializer, *exports.EXTENSIONS)
    def get(self, request: Request, pk: int) -> HttpResponse:
        extension = self.query(SpreadsheetSerializer)["type"]
        return exports.results_file(self.row, self.access, extension).response()


class ExportTrf(DownloadDoor):
    model = Event

    @download("Download a stage as FIDE's report file", StageWantedSerializer, "trf")
    def get(self, request: Request, pk: int) -> HttpResponse:
        stage = self.query(StageWantedSerializer).get("stage", 1)
        return trf.trf_file(self.row, self.access, stage).response()


class ExportMedals(DownloadDoor):
    model = Olympiad

    @download("Download the medals", SpreadsheetSerializer, *exports.EXTENSIONS)
    def get(self, request: Request, pk: int) -> HttpResponse:
        extension = self.query(SpreadsheetSerializer)["type"]
        return exports.medals_file(self.access, extension).response()


urlpatterns = [
    path("events/<int:pk>/standings/export/", ExportStandings.as_view()),
    path("events/<int:pk>/results/export/", ExportResults.as_view()),
    path("events/<int:pk>/trf/", ExportTrf.as_view()),
    path("olympiads/<int:pk>/medals/export/", ExportMedals.as_view()),
]
