"""Importing a table. With `preview`, the answer is the same but nothing changes."""

from typing import Any, ClassVar

from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented
from tournaments.errors import Refused
from tournaments.files import limits
from tournaments.files.imports.base import Action, Importer, Plan, RefusedRows
from tournaments.files.imports.entries import EntriesImporter
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import EventImporter, RankingImporter
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.imports.table import DATE_ORDERS, DECIMAL_MARKS, Choices
from tournaments.files.text import ENCODINGS, SEPARATORS
from tournaments.models import Event, Olympiad
from tournaments.queries.rights import Right


class PreviewFlagSerializer(serializers.Serializer):
    preview = serializers.BooleanField(required=False, help_text="Only say what would change.")


class TableUploadSerializer(PreviewFlagSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, XLSX or ODS.")
    seen = serializers.CharField(
        required=False, help_text="The `fingerprint` of the preview that this confirms."
    )
    sheet = serializers.CharField(required=False, trim_whitespace=False)
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False)
    separator = serializers.ChoiceField(list(SEPARATORS), required=False)
    header = serializers.IntegerField(
        required=False, min_value=0, max_value=limits.MAX_LINES, help_text="Its line; 0 for none."
    )
    columns = serializers.CharField(
        required=False, help_text="Each column's key, such as `name,,rating` to skip the second."
    )
    dates = serializers.ChoiceField(list(DATE_ORDERS), required=False)
    decimal = serializers.ChoiceField(list(DECIMAL_MARKS), required=False)


class RankedEventUploadSerializer(TableUploadSerializer):
    name = serializers.CharField(max_length=120, help_text="The event's. It is made if need be.")
    game = serializers.CharField(max_length=40)


class ImportStepSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    action = serializers.ChoiceField([action.value for action in Action])
    subject = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ImportedSerializer(serializers.Serializer):
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    skipped = serializers.ListField(
        child=serializers.IntegerField(), help_text="The lines taken for titles and totals."
    )
    event = serializers.IntegerField(required=False, help_text="The one that a ranking went into.")
    fingerprint = serializers.CharField(required=False, help_text="In a preview, as are the rest.")
    read_as = serializers.DictField(required=False, help_text="The options, as they were settled.")
    changes = ImportStepSerializer(many=True, required=False)


def _documented(summary: str, body: type = TableUploadSerializer) -> Any:
    return documented(summary, ImportedSerializer, body=body, status=(200, 201))


class ImportDoor(Door):
    parser_classes = [MultiPartParser]
    importer: ClassVar[Any]

    def imported(self, shape: type = TableUploadSerializer, *own: str) -> Response:
        """`own` names the body's fields that the importer itself takes."""
        body = dict(self.body(shape))
        importer: Importer = self.importer(self.actor, self.row, *map(body.pop, own))
        file, seen = body.pop("file"), body.pop("seen", "")
        preview = body.pop("preview", False) or self.query(PreviewFlagSerializer).get("preview")
        limits.check_size(file.size)
        if "columns" in body:
            body["columns"] = [key.strip() for key in body["columns"].split(",")]
        try:
            if preview:
                return Response(
                    _previewed(importer.preview(file.read(), file.name, Choices(**body)))
                )
            plan = importer.carry_out(file.read(), file.name, Choices(**body), seen)
        except RefusedRows as refusal:
            lines = [f"Line {fault.line}: {fault.message}" for fault in refusal.faults]
            return Response({"detail": refusal.message, "fields": {"file": lines}}, status=400)
        made = {"event": importer.target.pk} if importer.target is not self.row else {}
        return Response(_counted(plan) | made, status=201 if plan.counts["created"] else 200)


def _counted(plan: Plan) -> dict[str, Any]:
    return {**plan.counts, "skipped": [line for line, _cells in plan.table.skipped]}


def _previewed(plan: Plan) -> dict[str, Any]:
    refusal: Refused | None = plan.refusal or (RefusedRows(plan.faults) if plan.faults else None)
    if refusal:
        raise refusal
    return _counted(plan) | {
        "fingerprint": plan.fingerprint,
        "read_as": vars(plan.table.choices),
        "changes": ImportStepSerializer(plan.changes, many=True).data,
    }


class ImportPeople(ImportDoor):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, PeopleImporter

    @_documented("Import people")
    def post(self, request: Request, pk: int) -> Response:
        return self.imported()


class ImportEntries(ImportDoor):
    model, rights, importer = Event, {"POST": Right.RUN}, EntriesImporter

    @_documented("Import entries")
    def post(self, request: Request, pk: int) -> Response:
        return self.imported()


class ImportResults(ImportDoor):
    model, rights, importer = Event, {"POST": Right.RUN}, ResultsImporter

    @_documented("Import results; corrections need a preview's fingerprint")
    def post(self, request: Request, pk: int) -> Response:
        return self.imported()


class ImportRanking(ImportDoor):
    model, rights, importer = Event, {"POST": Right.RUN}, RankingImporter

    @_documented("Import the final ranking of an event that has no rounds")
    def post(self, request: Request, pk: int) -> Response:
        return self.imported()


class ImportRankedEvent(ImportDoor):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, EventImporter

    @_documented("Add an event that was run elsewhere, by its ranking", RankedEventUploadSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return self.imported(RankedEventUploadSerializer, "name", "game")


urlpatterns = [
    path("olympiads/<int:pk>/people/import/", ImportPeople.as_view()),
    path("olympiads/<int:pk>/events/import/", ImportRankedEvent.as_view()),
    path("events/<int:pk>/entries/import/", ImportEntries.as_view()),
    path("events/<int:pk>/results/import/", ImportResults.as_view()),
    path("events/<int:pk>/ranking/import/", ImportRanking.as_view()),
]
