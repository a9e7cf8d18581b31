"""Importing spreadsheets."""

import re
from typing import Any, ClassVar

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from tournaments.core.api.base import Created, Endpoint, documented
from tournaments.core.api.errors import problem
from tournaments.core.api.fields import Extended, Integers, Strings
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.text import ENCODINGS, SEPARATORS
from tournaments.files.imports.base import Importer
from tournaments.files.imports.entries import EntriesImporter
from tournaments.files.imports.options import options_for
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.plan import Action, Plan, Question, RefusedRows, Who
from tournaments.files.imports.ranking import EventImporter, RankingImporter
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.imports.table import DATE_ORDERS, DECIMAL_MARKS, Choices
from tournaments.models import Event, Olympiad


class PreviewFlagSerializer(serializers.Serializer):
    preview = serializers.BooleanField(required=False, help_text="Save nothing; list the changes.")


class TableUploadSerializer(PreviewFlagSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, XLSX or ODS.")
    seen = serializers.CharField(
        required=False, help_text="A preview's `fingerprint`. Returns 409 if its changes differ."
    )
    sheet = serializers.CharField(required=False, trim_whitespace=False)
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False)
    separator = serializers.ChoiceField(list(SEPARATORS), required=False)
    header = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=limits.MAX_LINES,
        help_text="The header's line number, or 0 for no header.",
    )
    columns = serializers.CharField(
        required=False, help_text="Each column's key, such as `name,,rating` to skip the second."
    )
    dates = serializers.ChoiceField(list(DATE_ORDERS), required=False)
    decimal = serializers.ChoiceField(list(DECIMAL_MARKS), required=False)
    answers = serializers.RegexField(
        r"^[0-9.]+=\w+(, ?[0-9.]+=\w+)*$",
        required=False,
        help_text="The answers to a preview's questions by key, such as `3=17,8=new`.",
        error_messages={"invalid": "Write the answers like 3=17,8=new."},
    )


class RankedEventUploadSerializer(TableUploadSerializer):
    name = serializers.CharField(
        max_length=120, help_text="The event's name. A new name creates it."
    )
    game = serializers.CharField(max_length=40)


class ImportStepSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    action = serializers.ChoiceField([action.value for action in Action])
    subject = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ImportedNameSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    name = serializers.CharField(source="subject")
    who = serializers.ChoiceField([who.value for who in Who])
    note = serializers.CharField()


class OptionSerializer(serializers.Serializer):
    answer = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    details = serializers.CharField()


class QuestionSerializer(serializers.Serializer):
    key = serializers.CharField()
    line = serializers.IntegerField()
    name = serializers.CharField()
    cause = serializers.CharField()
    needed = serializers.BooleanField(help_text="If not, no answer makes a new person.")
    answer = serializers.CharField(help_text="Empty if none was given.")
    options = OptionSerializer(many=True)


class ImportedSerializer(serializers.Serializer):
    created = serializers.IntegerField(source="counts.created")
    updated = serializers.IntegerField(source="counts.updated")
    unchanged = serializers.IntegerField(source="counts.unchanged")
    skipped = Integers(help_text="The lines that were skipped as titles, totals or cancelled.")
    warnings = Strings(source="told.warnings", required=False, help_text="Only if there are any.")
    questions = QuestionSerializer(
        source="told.questions",
        many=True,
        required=False,
        help_text="Only if there are names that may be someone known.",
    )
    checks = QuestionSerializer(
        source="told.checks",
        many=True,
        required=False,
        help_text="Only in a preview: names that are taken as their first option, unless answered.",
    )
    event = serializers.IntegerField(required=False, help_text="The event that got the ranking.")
    fingerprint = serializers.CharField(
        source="preview.fingerprint", required=False, help_text="Only in a preview."
    )
    read_as = serializers.DictField(
        required=False, help_text="Only in a preview: the options that the file was read with."
    )
    changes = ImportStepSerializer(source="preview.changes", many=True, required=False)
    names = ImportedNameSerializer(many=True, required=False, help_text="Only in a preview.")


def documented_import(summary: str, body: type = TableUploadSerializer) -> Any:
    return documented(
        summary, ImportedSerializer, body=body, query=PreviewFlagSerializer, status=(200, 201)
    )


class ImportEndpoint(Endpoint):
    parser_classes = [MultiPartParser]
    importer: ClassVar[Any]

    def imported(self, *importer_arguments: str) -> object:
        """`importer_arguments` names the keys of the body that go to the importer's constructor."""
        body = dict(self.body())
        importer: Importer = self.importer(self.actor, self.row, *map(body.pop, importer_arguments))
        file, fingerprint = body.pop("file"), body.pop("seen", "")
        preview = body.pop("preview", False) or self.query().get("preview")
        limits.check_size(file.size)
        if "columns" in body:
            body["columns"] = [key.strip() for key in body["columns"].split(",")]
        answers = dict(re.findall(r"([0-9.]+)=(\w+)", body.pop("answers", "")))
        source = file.read(), file.name, Choices(**body)
        try:
            if preview:
                return self._previewed(importer.preview(*source, answers))
            plan = importer.apply(*source, fingerprint, answers)
        except RefusedRows as refusal:
            lines = [f"Line {fault.line}: {fault.message}" for fault in refusal.faults]
            fields = {"file": lines}
            if any(fault.field == "dates" for fault in refusal.faults):
                fields["dates"] = ["Send dmy if the day comes first, or mdy if the month does."]
            return problem(400, refusal.message, fields=fields)
        made = {"event": importer.target.pk} if importer.target is not self.row else {}
        imported = self._imported(plan, **made)
        return Created(imported) if plan.counts["created"] else imported

    def _imported(self, plan: Plan, **more: object) -> Extended:
        told = {
            "warnings": plan.all_warnings,
            "questions": self._with_options(plan.questions),
            "checks": self._with_options(plan.checks if "preview" in more else []),
        }
        return Extended(
            plan,
            skipped=sorted(line for line, _why in (*plan.table.skipped, *plan.left_out)),
            told={key: listed for key, listed in told.items() if listed},
            **more,
        )

    def _with_options(self, asked: list[Question]) -> list[Extended]:
        options = options_for(self.actor, self.access.olympiad, asked)
        return [Extended(one, options=its) for one, its in zip(asked, options, strict=True)]

    def _previewed(self, plan: Plan) -> Extended:
        """A question that needs an answer refuses the import, but not its preview."""
        if plan.refusal or plan.refused_lines:
            raise plan.refusal or RefusedRows(plan.faults)
        names = [step for step in plan.steps if step.who]
        return self._imported(plan, preview=plan, names=names, read_as=vars(plan.table.choices))


class ImportPeople(ImportEndpoint):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, PeopleImporter

    @documented_import("Import people")
    def post(self, request: Request, pk: int) -> object:
        return self.imported()


class ImportEntries(ImportEndpoint):
    model, rights, importer = Event, {"POST": Right.RUN}, EntriesImporter

    @documented_import("Import entries")
    def post(self, request: Request, pk: int) -> object:
        return self.imported()


class ImportResults(ImportEndpoint):
    model, rights, importer = Event, {"POST": Right.RUN}, ResultsImporter

    @documented_import("Import results; to correct any, send a preview's fingerprint")
    def post(self, request: Request, pk: int) -> object:
        return self.imported()


class ImportRanking(ImportEndpoint):
    model, rights, importer = Event, {"POST": Right.RUN}, RankingImporter

    @documented_import("Import the final ranking of an event that has no rounds")
    def post(self, request: Request, pk: int) -> object:
        return self.imported()


class ImportRankedEvent(ImportEndpoint):
    model, rights, importer = Olympiad, {"POST": Right.OWN}, EventImporter

    @documented_import("Add an external event from its final ranking", RankedEventUploadSerializer)
    def post(self, request: Request, pk: int) -> object:
        return self.imported("name", "game")
