"""Importing and exporting a programme, and copying an olympiad."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.api.fields import Extended, Strings
from tournaments.core.permissions import Right
from tournaments.events.api.olympiads import OlympiadSerializer
from tournaments.files.api.exports import SPREADSHEETS, SpreadsheetSerializer
from tournaments.files.api.imports import ImportEndpoint, documented_import
from tournaments.models import Olympiad
from tournaments.programme.export import programme_file
from tournaments.programme.services.copying import copy_olympiad
from tournaments.programme.services.importing import ProgrammeImporter


class ImportProgramme(ImportEndpoint):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, ProgrammeImporter

    @documented_import("Import a programme; the counts are of events")
    def post(self, request: Request, pk: int) -> object:
        return self.imported()


class ExportProgramme(DownloadEndpoint):
    model, rights = Olympiad, {"GET": Right.OWN}

    @download("Download the programme", *SPREADSHEETS, query=SpreadsheetSerializer)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return programme_file(self.actor, self.row, self.query()["type"]).response()


class OlympiadCopyWantedSerializer(serializers.Serializer):
    name = serializers.CharField(
        max_length=120, help_text="If you have an olympiad of this name, a 409 gives its id."
    )
    first_day = serializers.DateField(help_text="The new day of the first session.")


class OlympiadCopySerializer(OlympiadSerializer):
    warnings = Strings(help_text="What to check in the copy.")

    class Meta(OlympiadSerializer.Meta):
        fields = [*OlympiadSerializer.Meta.fields, "warnings"]


class CopyOlympiad(Endpoint):
    model, rights = Olympiad, {"POST": Right.OWN}

    @documented(
        "Copy an olympiad to new dates, without its people or results",
        OlympiadCopySerializer,
        body=OlympiadCopyWantedSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> object:
        new, notes = copy_olympiad(self.actor, self.row, **self.body())
        return Extended(new, warnings=notes)
