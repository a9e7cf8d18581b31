"""Importing a TRF as a new event, with its players, rounds and results."""

import hashlib
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.text import decoded
from tournaments.events.services.events import create_event
from tournaments.files.imports.base import Importer
from tournaments.files.imports.entrants import COLUMNS, entrants_in, lacks_an_entrant, plan_entries
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.files.imports.table import Choices, Shape, Table
from tournaments.files.imports.trf_rows import StageWriter, status_of
from tournaments.files.imports.trf_summary import event_summary, player_summaries
from tournaments.files.imports.trf_table import refusing_trf_errors, table_of
from tournaments.models import Entry, Event, Olympiad, User
from tournaments.rules.figures import written
from tournaments.rules.names import MAX_NAME, fold, labelled, tidy
from tournaments.rules.results import PointSystem
from tournaments.rules.trf.stage import read_stage

ANY_GAME = "generic"
IMPORTED = gettext_noop("Imported a TRF. Players: {players}. Rounds: {rounds}.")


class TrfImporter(Importer):
    """Without a `name`, the event is named as in the file."""

    right = Right.OWN
    shape = Shape(COLUMNS, lacks_an_entrant)

    def __init__(self, actor: User, row: Olympiad, name: str = "", game: str = ANY_GAME) -> None:
        super().__init__(actor, row)
        self.given_name, self.game = name, game

    def read(self, data: bytes, filename: str, choices: Choices) -> Table:
        limits.check_size(len(data))
        try:
            text, encoding = decoded(data, choices.encoding)
        except Refused as refusal:
            if refusal.field == "encoding":
                raise
            raise Refused(_("This is not a TRF, which is a plain text file."), "file") from None
        with refusing_trf_errors():
            self.report = read_stage(text)
        self.digest = hashlib.sha256(data).hexdigest()
        names = (self.given_name, self.report.name, PurePath(filename).stem, _("Imported event"))
        self.wanted_name = next(filter(None, map(tidy, names)))[:MAX_NAME]
        return table_of(self.report.players, self.shape, replace(choices, encoding=encoding))

    def fill_plan(self, plan: Plan) -> None:
        self.name = self._free_name(plan)
        self.target = Event(pk=0, olympiad=self.row)  # with an id, so that it can be queried
        fill(self.target, {"name": self.name, "game": self.game})
        entrants = entrants_in(plan, self.target)
        self.planned = plan_entries(self.actor, self.target, entrants, plan)
        summary = event_summary(self.report)
        plan.steps.append(Step(None, Action.CREATED, self.name, "", summary, self.digest))
        plan.warnings += self.report.notes
        starts = {player.line: player.start for player in self.report.players}
        summaries = player_summaries(self.report)
        self.entries: dict[int, Entry] = {}  # by start number
        for one in self.planned.accepted:
            if one.entry:
                start = starts[one.line.number]
                self.entries[start] = one.entry
                one.entry.status = status_of(start, self.report.stage)
                plan.steps.append(one.step(Action.CREATED, "", [summaries[start], *one.filled]))
        if not plan.faults and len(self.entries) < len(starts):
            message = _("Every player of a TRF needs an entry. Check what each column holds.")
            raise Refused(message, "columns")

    def finish(self, plan: Plan) -> None:
        results = self.report.stage
        self.target = event = create_event(self.actor, self.row, **self._settings())
        with changing(self.actor, Right.RUN, event):
            self.planned.save(event)
            ids = {start: entry.pk for start, entry in self.entries.items()}
            writer = StageWriter(event.stages.get(), results, ids)
            writer.write_rounds(self.actor)
            writer.write_penalties(_("From the imported TRF."))
            writer.write_bye_requests(self.report.bye_requests)
            log(self.actor, event, IMPORTED, players=len(ids), rounds=results.rounds_seated)
            if results.rulings:
                text = gettext_noop("Kept the TRF's order of {count} tied players, as rulings.")
                log(self.actor, event, text, count=len(results.rulings))

    def _free_name(self, plan: Plan) -> str:
        """Stops a second click, and a later report of an event that was imported already."""
        events = {fold(event.name): event for event in self.row.events.all()}
        namesake = events.get(fold(self.wanted_name))
        if namesake is None:
            return self.wanted_name
        name = labelled(self.wanted_name[: MAX_NAME - 6], "TRF")
        imported = self.row.changes.filter(event=namesake, text=IMPORTED).exists()
        if taken := namesake if imported or self.given_name else events.get(fold(name)):
            message = _(
                "There is already an event named “%(name)s”, so nothing was imported. If this "
                "file is another event, import it under another name."
            )
            raise Conflict(message % {"name": taken.name}, {"id": taken.pk})
        message = _("There is already an event named “%(name)s”. Both will count for medals.")
        plan.warnings.append(message % {"name": namesake.name})
        return name

    def _settings(self) -> dict[str, Any]:
        results, worths = self.report.stage, self.report.worths
        settings = {
            "name": self.name,
            "game": self.game,
            "format": results.format,
            "rounds_planned": results.rounds_planned,
            "double": results.cycles == 2,
            "point_system": results.scoring.system.value,
            "bye": worths.bye.value,
            "tiebreaks": list(results.tiebreaks),
        }
        if results.scoring.system is PointSystem.MATCH:
            settings["match_points"] = list(map(written, worths.points))
        return settings
