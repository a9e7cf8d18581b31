"""What an import would do: its changes, its questions and the lines that it refuses."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.errors import Refused
from tournaments.files.imports.table import Line, Table
from tournaments.rules.matching import Check

Answers = Mapping[str, str]  # by the question's key
ANSWERS = "answers"  # the field of a fault that an answer would mend


class Action(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Who(StrEnum):
    """What a line's name is to the list of people. A team is the last of its members'."""

    KNOWN = "known"
    NEW = "new"
    WHICH = "which"  # an unanswered question


class Step(NamedTuple):
    """One planned change. `line` is None if the change is due to a missing line."""

    line: int | None
    action: Action
    subject: str
    before: str = ""
    after: str = ""
    version: Any = None  # goes into the fingerprint, so that a change since the preview is noticed
    who: Who | None = None
    note: str = ""

    @property
    def is_summary(self) -> bool:
        """Whether it describes a new event, rather than one of its lines."""
        return self.line is None and self.action == Action.CREATED


class Question(NamedTuple):
    """Who a name in the file means."""

    key: str  # the line's number, and ".2" for its second name
    line: int
    name: str
    details: str
    cause: str
    candidates: Sequence[int]  # ids of people
    others: Sequence[str]  # the other answers that it takes
    needed: bool  # otherwise the name is a new person's, unless it is answered
    answer: str
    check: Check | None = None  # if so, it stands as the first candidate without an answer

    @property
    def chosen(self) -> str:
        return self.answer or (str(self.candidates[0]) if self.check else "")


class Fault(NamedTuple):
    line: int
    message: str
    field: str | None = None


@dataclass
class Plan:
    table: Table
    answers: Answers = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    checks: list[Question] = field(default_factory=list)  # matches that an answer can overrule
    left_out: list[tuple[int, str]] = field(default_factory=list)  # lines, each with the cause
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None  # of the file as a whole
    remembered: bool = False  # the columns are as they were chosen for an earlier file

    @contextmanager
    def at(self, line: Line) -> Iterator[None]:
        """Records a `Refused` as a fault of this line, and suppresses it."""
        try:
            yield
        except Refused as refusal:
            self.faults.append(Fault(line.number, refusal.message, refusal.field))

    def lines(self) -> list[Line]:
        lines = list(self.table.lines())
        message = _(
            "It has more cells than the header. Put quotation marks around a cell with a %s."
        )
        mark = {"comma": _("comma"), "semicolon": _("semicolon")}.get(self.table.choices.separator)
        self.faults += [
            Fault(line.number, message % (mark or _("separator")))
            for line in lines
            if line.overflows
        ]
        return [line for line in lines if not line.overflows]

    @property
    def is_valid(self) -> bool:
        return not self.faults and not self.refusal

    @property
    def refused_lines(self) -> list[Fault]:
        """The faults other than questions that lack an answer."""
        return [fault for fault in self.faults if fault.field != ANSWERS]

    @property
    def all_warnings(self) -> list[str]:
        return [*self.table.warnings, *self.warnings]

    @property
    def changes(self) -> list[Step]:
        return [step for step in self.steps if step.action != Action.UNCHANGED]

    @property
    def counts(self) -> dict[str, Any]:
        counted = Counter(step.action for step in self.steps if not step.is_summary)
        return {action.value: counted[action] for action in Action}

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(
            ascii([self.changes, self.questions, self.checks]).encode()
        ).hexdigest()[:32]


class RefusedRows(Refused):
    def __init__(self, faults: list[Fault]) -> None:
        message = ngettext(
            "Nothing was imported, because of line %(line)d: %(cause)s",
            "Nothing was imported, because of %(count)d lines. Line %(line)d: %(cause)s",
            len(faults),
        )
        values = {"count": len(faults), "line": faults[0].line, "cause": faults[0].message}
        super().__init__(message % values, faults[0].field or "file")
        self.faults = faults
