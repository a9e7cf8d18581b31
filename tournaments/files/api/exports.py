"""Standings, results and medals as files."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, download
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.writing import TYPES
from tournaments.files import exports, trf
from tournaments.files.people_file import people_file
from tournaments.models import Event, Olympiad

SPREADSHEETS = [TYPES[extension] for extension in exports.EXTENSIONS]


class SpreadsheetSerializer(serializers.Serializer):
    type = serializers.ChoiceField(exports.EXTENSIONS, default="csv")


class StageWantedSerializer(serializers.Serializer):
    stage = serializers.IntegerField(required=False, min_value=1, max_value=999)


class StandingsWantedSerializer(SpreadsheetSerializer, StageWantedSerializer):
    pass


class ExportStandings(DownloadEndpoint):
    model = Event

    @download("Download the standings", *SPREADSHEETS, query=StandingsWantedSerializer)
    def get(self, request: Request, pk: int) -> HttpResponse:
        query = self.query()
        file = exports.standings_file(self.row, self.access, query["type"], query.get("stage"))
        return file.response()


class ExportResults(DownloadEndpoint):
    model = Event

    @download("Download the results", *SPREADSHEETS, query=SpreadsheetSerializer)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return exports.results_file(self.row, self.access, self.query()["type"]).response()


class ExportTrf(DownloadEndpoint):
    model = Event

    @download("Download a stage as a FIDE TRF file", TYPES["trf"], query=StageWantedSerializer)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return trf.trf_file(self.row, self.access, self.query().get("stage", 1)).response()


class ExportMedals(DownloadEndpoint):
    model = Olympiad

    @download("Download the medals", *SPREADSHEETS, query=SpreadsheetSerializer)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return exports.medals_file(self.access, self.query()["type"]).response()


class ExportPeople(DownloadEndpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @download(
        "Download the people, with private details", *SPREADSHEETS, query=SpreadsheetSerializer
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        return people_file(self.actor, self.row, self.query()["type"]).response()
