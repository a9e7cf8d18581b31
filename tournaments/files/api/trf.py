"""Importing a TRF as a new event."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import documented
from tournaments.core.api.fields import Extended
from tournaments.core.permissions import Right
from tournaments.files.api.imports import (
    ImportedSerializer,
    ImportEndpoint,
    PreviewFlagSerializer,
    TableUploadSerializer,
)
from tournaments.files.imports.plan import Plan
from tournaments.files.imports.trf import ANY_GAME, TrfImporter
from tournaments.models import Olympiad


class TrfUploadSerializer(TableUploadSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="A FIDE Tournament Report File.")
    name = serializers.CharField(
        default="", allow_blank=True, max_length=120, help_text="By default, the name in the file."
    )
    game = serializers.CharField(default=ANY_GAME, max_length=40)
    sheet = separator = header = dates = decimal = None  # type: ignore[assignment]


class ImportedTrfSerializer(ImportedSerializer):
    id = serializers.IntegerField(required=False, help_text="The new event. Not in a preview.")
    summary = serializers.CharField(help_text="The format, rounds, points and tie-breaks.")
    created = updated = unchanged = skipped = event = None  # type: ignore[assignment]


class ImportTrf(ImportEndpoint):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, TrfImporter

    @documented(
        "Add an event from a TRF, with its players, rounds and results",
        ImportedTrfSerializer,
        body=TrfUploadSerializer,
        query=PreviewFlagSerializer,
        status=(200, 201),
    )
    def post(self, request: Request, pk: int) -> object:
        return self.imported("name", "game")

    def _imported(self, plan: Plan, **more: object) -> Extended:
        made = {"id": more["event"]} if "event" in more else {}
        return super()._imported(plan, summary=plan.steps[0].after, **made, **more)
