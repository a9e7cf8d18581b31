"""Importing a TRF as a new event."""

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from tournaments.core.api.base import Created, Endpoint, documented
from tournaments.core.api.errors import problem
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.text import ENCODINGS
from tournaments.files.api.imports import ImportStepSerializer, PreviewFlagSerializer
from tournaments.files.imports.base import RefusedRows
from tournaments.files.imports.table import Choices
from tournaments.files.imports.trf import ANY_GAME, TrfImporter
from tournaments.models import Olympiad


class TrfUploadSerializer(PreviewFlagSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="A FIDE Tournament Report File.")
    name = serializers.CharField(
        required=False, max_length=120, help_text="The event's name. By default, the file's."
    )
    game = serializers.CharField(required=False, max_length=40, help_text="By default, `generic`.")
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False)
    seen = serializers.CharField(
        required=False, help_text="A preview's `fingerprint`. Returns 409 if its changes differ."
    )


class ImportedTrfSerializer(serializers.Serializer):
    id = serializers.IntegerField(required=False, help_text="The new event. Not in a preview.")
    summary = serializers.CharField(help_text="How the file was read, and what was left out.")
    fingerprint = serializers.CharField(required=False, help_text="Only in a preview.")
    changes = ImportStepSerializer(many=True, required=False)


class ImportTrf(Endpoint):
    model, rights = Olympiad, {"POST": Right.OWN}
    parser_classes = [MultiPartParser]

    @documented(
        "Add an event from a TRF, with its players, rounds and results",
        ImportedTrfSerializer,
        body=TrfUploadSerializer,
        query=PreviewFlagSerializer,
        status=(200, 201),
    )
    def post(self, request: Request, pk: int) -> object:
        body = self.body()
        file, choices = body["file"], Choices(encoding=body.get("encoding", ""))
        limits.check_size(file.size)
        importer = TrfImporter(
            self.actor, self.row, body.get("name", ""), body.get("game", ANY_GAME)
        )
        try:
            if body.get("preview") or self.query().get("preview"):
                plan = importer.preview(file.read(), file.name, choices)
                if not plan.is_valid:
                    raise plan.refusal or RefusedRows(plan.faults)
                shown = {"fingerprint": plan.fingerprint, "changes": plan.changes}
                return {"summary": importer.summary, **shown}
            importer.apply(file.read(), file.name, choices, body.get("seen", ""))
        except RefusedRows as refusal:
            lines = [f"Line {fault.line}: {fault.message}" for fault in refusal.faults]
            return problem(400, refusal.message, fields={"file": lines})
        return Created({"id": importer.target.pk, "summary": importer.summary})
