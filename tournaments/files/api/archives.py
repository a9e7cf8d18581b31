"""Exporting and importing a whole olympiad as an archive."""

from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.writing import TYPES
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_response
from tournaments.models import Olympiad


class ArchiveUploadSerializer(serializers.Serializer):
    file = serializers.FileField()
    again = serializers.BooleanField(
        default=False, help_text="Make a second copy of an olympiad that you have already."
    )


class ArchiveImportedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class ExportArchive(DownloadEndpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @download("Download the whole olympiad", TYPES["zip"])
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        return archive_response(self.actor, self.row)


class ImportArchive(Endpoint):
    parser_classes = [MultiPartParser]

    @documented(
        "Create an olympiad from an archive",
        ArchiveImportedSerializer,
        body=ArchiveUploadSerializer,
        status=201,
    )
    def post(self, request: Request) -> object:
        body = self.body()
        return import_archive(self.actor, body["file"].read(), body["again"])
