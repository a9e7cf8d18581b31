"""The base of every import: plan the changes, preview them, then save all of them or none."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from tournaments.core.changes import changing, check_not_awarded, reload
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import event_lock, organiser_lock
from tournaments.core.long_work import consistent_reads, planned_then_locked
from tournaments.core.permissions import Right, require
from tournaments.files.imports.column_choices import read_as_remembered, remember_choices
from tournaments.files.imports.columns import POINTS, RANK, Column
from tournaments.files.imports.plan import Action, Answers, Plan, RefusedRows
from tournaments.files.imports.table import Choices, Shape, Table, check_columns, table_in
from tournaments.files.imports.trf_table import table_in_trf
from tournaments.models import User
from tournaments.people.services.roster import roster_version


class Importer(ABC):
    """One kind of import. `row` is the olympiad or event that it imports into."""

    right: ClassVar[Right]
    shape: Shape
    kind: ClassVar[str] = ""  # imports of one kind share their remembered columns
    changes_people: ClassVar[bool] = True
    updates_need_preview: ClassVar[bool] = False

    def __init__(self, actor: User, row: Any) -> None:
        self.actor, self.row = actor, row
        self.target = row  # differs from `row` if the import creates an event
        if self.changes_people:
            # They come first, so that a field named "Grade" or "School" gets its column.
            fields = row.owners()[0].custom_fields.all()
            own = [Column(one.key, one.name, one.name.replace(",", " ")) for one in fields]
            # But a field named "Rank" must not take the places from a ranking.
            columns = sorted([*own, *self.shape.columns], key=lambda one: one not in (RANK, POINTS))
            self.shape = self.shape._replace(columns=columns)

    @abstractmethod
    def fill_plan(self, plan: Plan) -> None:
        """Fills in the plan. It holds no lock, so it must write nothing."""

    @abstractmethod
    def finish(self, plan: Plan) -> None:
        """Saves a valid plan, and logs it if it has changes."""

    def read(self, data: bytes, filename: str, choices: Choices) -> Table:
        trf = table_in_trf(data, self.shape, choices)
        return trf or table_in(data, filename, self.shape, choices)

    def version(self) -> object:
        """Returns a value that changes with anything that the plan depends on."""
        return roster_version(*self.row.owners())

    def preview(
        self, data: bytes, filename: str, choices: Choices, answers: Answers | None = None
    ) -> Plan:
        """Changes nothing. Raises `Refused` only if no table could be read at all."""
        plan = self._begin(data, filename, choices, answers)
        try:
            check_columns(plan.table, self.shape)
            with consistent_reads():
                self._plan(plan)
        except Refused as refusal:
            plan.refusal = refusal
        return plan

    def apply(
        self,
        data: bytes,
        filename: str,
        choices: Choices,
        expected: str = "",
        answers: Answers | None = None,
    ) -> Plan:
        """Saves the import. `expected` is the fingerprint of its preview, if there was one."""
        begun = self._begin(data, filename, choices, answers)
        check_columns(begun.table, self.shape)
        detected = None
        if self.kind and choices.columns is not None:
            detected = self.read(data, filename, replace(choices, columns=None)).keys
        planning = partial(self._valid_plan, begun, expected)
        lock = partial(self._lock, self.changes_people or bool(answers))
        with (
            planned_then_locked(planning, self.version, lock) as plan,
            changing(self.actor, self.right, self.row),
        ):
            self.finish(plan)
            if detected is not None:
                remember_choices(self._organiser, self.kind, plan.table, detected)
        return plan

    @property
    def _organiser(self) -> int:
        return self.row.owners()[0].organiser_id

    def _lock(self, people_too: bool) -> AbstractContextManager:
        olympiad, event = self.row.owners()
        return event_lock(event) if event and not people_too else organiser_lock(olympiad)

    def _valid_plan(self, begun: Plan, expected: str) -> Plan:
        self._plan(plan := Plan(begun.table, begun.answers))
        if plan.faults:
            raise RefusedRows(plan.faults)
        if plan.changes:
            self._check_previewed(plan, expected)
        return plan

    def _begin(self, data: bytes, filename: str, choices: Choices, answers: Answers | None) -> Plan:
        require(self.actor, self.right, self.row)
        read = partial(self.read, data, filename)
        table, again = read(choices), None
        if self.kind and choices.columns is None:
            again = read_as_remembered(self._organiser, self.kind, self.shape, table, choices, read)
        return Plan(again or table, answers or {}, remembered=again is not None)

    def _plan(self, plan: Plan) -> None:
        reload(self.row)
        check_not_awarded(self.row.owners()[1])
        self.fill_plan(plan)
        plan.faults.sort(key=lambda fault: fault.line)
        plan.questions.sort(key=lambda question: question.line)
        plan.left_out.sort()

    def _check_previewed(self, plan: Plan, expected: str) -> None:
        if expected and expected != plan.fingerprint:
            message = _("The data has changed since the preview, so nothing was imported.")
            raise Conflict(message)
        if not expected and self.updates_need_preview and plan.counts[Action.UPDATED]:
            raise Conflict(_("This file corrects saved results. Preview it, then confirm."))
