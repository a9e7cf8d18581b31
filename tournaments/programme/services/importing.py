"""Importing a programme. It is planned without the lock, and then written in a few statements."""

from collections.abc import Sequence
from copy import copy
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import create_all, update_all
from tournaments.core.changes import log, log_entry, renew_event_versions
from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.long_work import batches
from tournaments.core.permissions import Right
from tournaments.events.services.olympiads import change_olympiad
from tournaments.events.services.planning import with_knockout_after_pools
from tournaments.events.services.presets import presets_for
from tournaments.files.archive.consistency import MAX_EVENTS
from tournaments.files.imports.base import Importer
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.files.imports.table import Choices, Table, table_in
from tournaments.models import Change, Event, Olympiad, Round, Stage
from tournaments.models.schedule import Registration, Session
from tournaments.programme.queries import programme_of
from tournaments.programme.reading.columns import SHAPE
from tournaments.programme.reading.currency import currency_of
from tournaments.programme.reading.defaults import Defaults
from tournaments.programme.reading.events import (
    ListedEvent,
    by_listed_name,
    listed_events,
    name_key,
)
from tournaments.programme.reading.sessions import day_heading, year_in
from tournaments.programme.services.event_changes import (
    OF_EVENT,
    OF_REGISTRATION,
    OF_STAGE,
    EventChange,
    changed_event,
    new_event,
)
from tournaments.programme.services.session_changes import SessionChanges
from tournaments.programme.services.side_effects import likely_renames, room_moves
from tournaments.rules.figures import with_thousands
from tournaments.rules.written_days import YearHints
from tournaments.schedule.queries import first_and_last_day, today_in
from tournaments.schedule.services import FIELDS

MAX_LINES = 2_000
MAX_LISTED = 500  # events in one file
BATCH = 900


class ProgrammeImporter(Importer):
    right, kind, shape = Right.OWN, "programme", SHAPE
    changes_people = False
    row: Olympiad

    def read(self, data: bytes, filename: str, choices: Choices) -> Table:
        table = table_in(data, filename, self.shape, choices)
        if len(table.rows) > MAX_LINES:
            message = _("A programme can have %(most)s lines at most. Split it up by event.")
            raise Refused(message % {"most": with_thousands(MAX_LINES)}, "file")
        # A heading such as "Sunday 21 August:" looks like a note, but the lines below it need it.
        days = {number for number, row in table.skipped if day_heading(row)}
        table.rows = sorted([*table.rows, *(one for one in table.skipped if one[0] in days)])
        table.skipped = [one for one in table.skipped if one[0] not in days]
        return table

    def version(self) -> object:
        """Saving a result leaves these versions alone, so a busy hall does not outdate the plan."""
        events = self.row.events.values_list("pk", "rounds_token")
        return Olympiad.objects.filter(pk=self.row.pk).values_list("token").first(), list(events)

    def fill_plan(self, plan: Plan) -> None:
        self.olympiad = olympiad = copy(self.row)  # with the currency that it will have
        self.changes: list[EventChange] = []
        saved = {name_key(k): event for k, event in by_listed_name(programme_of(olympiad)).items()}
        listed = listed_events(plan, saved, self._year_hints(plan.table))
        _check_size(listed, saved)
        olympiad.currency = currency_of(plan, list(plan.table.lines()), olympiad)
        if olympiad.currency != self.row.currency:
            plan.steps.append(Step(None, Action.CREATED, _("Currency"), after=olympiad.currency))
        seated = Round.objects.filter(stage__event__olympiad=olympiad)
        begun = set(seated.order_by().values_list("stage__event", flat=True).distinct())
        defaults, awarded = Defaults(presets_for(self.actor), plan.table.keys), []
        for one in listed:
            if (event := saved.pop(name_key(one.name), None)) is None:
                change = new_event(plan, one, olympiad, defaults)
            else:
                change = changed_event(plan, one, event, event.pk in begun or event.elsewhere)
                if event.awarded_at and (change.kept or change.sessions):
                    change.sessions = SessionChanges()
                    awarded.append(event.name)
                elif change.kept:
                    plan.warnings.append(_why_kept(change))
            if change:
                plan.steps.append(step := change.step(one.line.number))
                self.changes += [change] * (step.action != Action.UNCHANGED)
        self._warn(plan, awarded, [event.name for event in saved.values()])
        effects = chain(
            likely_renames(self.changes, saved.values()), room_moves(self.row, self.changes, begun)
        )
        plan.warnings[:0] = dict.fromkeys(effects)

    def _year_hints(self, table: Table) -> YearHints:
        header = table.choices.header or 0
        titles = [cell for number, row in table.skipped if number < header for cell in row]
        days = first_and_last_day(self.row)
        today = today_in(self.row)
        return YearHints(
            year_in(titles), days[0] if days else None, year_in([self.row.name]), today
        )

    def _warn(self, plan: Plan, awarded: list[str], unlisted: list[str]) -> None:
        shortened = [one.event.name for one in self.changes if one.sessions.removed]
        other_sheets = [name for name in plan.table.sheets if name != plan.table.choices.sheet]
        warnings = {
            _("Left as they are, because their medals are awarded: %(names)s."): awarded,
            _("These lose sessions that are not in the file: %(names)s."): shortened,
            # One of them may have been renamed in the file.
            _("Not in the file, and left as they are: %(names)s."): plan.counts["created"]
            and unlisted,
            _("Only one sheet is read at a time. The others are: %(names)s."): other_sheets,
        }
        plan.warnings[:0] = [
            text % {"names": abbreviated_list(names)} for text, names in warnings.items() if names
        ]

    def finish(self, plan: Plan) -> None:
        if not plan.changes:
            return
        new = [one for one in self.changes if one.event.pk is None]
        changed = [one for one in self.changes if one.event.pk is not None]
        create_all(Event, [one.event for one in new])
        create_all(Stage, [stage for one in new for stage in with_knockout_after_pools(one.stage)])
        _save_settings(changed)
        _save_registrations(self.changes)
        _save_sessions([one.sessions for one in self.changes])
        for batch in batches((one.event.pk for one in changed), BATCH):
            renew_event_versions(Event.objects.filter(pk__in=batch))
        created = gettext_noop("Created the event from a programme.")
        entries = [log_entry(self.actor, one.event, created) for one in new]
        create_all(Change, [*entries, *map(self._log_entry, changed)])
        if (currency := self.olympiad.currency) != self.row.currency:
            change_olympiad(self.actor, self.row, self.row.revision, currency=currency)
        text = gettext_noop("Imported a programme: {created} events added, {updated} changed.")
        log(self.actor, self.row, text, **plan.counts)

    def _log_entry(self, change: EventChange) -> Change:
        before, after = dict(change.before), change.after
        if change.sessions:
            before["sessions"], after["sessions"] = change.sessions.before, change.sessions.after
        text = gettext_noop("Changed the event from a programme.")
        return log_entry(self.actor, change.event, text, before=before, after=after)


def _check_size(listed: Sequence[ListedEvent], saved: dict[str, Event]) -> None:
    if len(listed) > MAX_LISTED:
        message = _("A programme can have %(most)d events at most. Split it up.")
        raise Refused(message % {"most": MAX_LISTED}, "file")
    new = {name_key(one.name) for one in listed} - saved.keys()
    if new and len(saved) + len(new) > MAX_EVENTS:
        message = _("There can be up to %(most)s events.")
        raise Refused(message % {"most": with_thousands(MAX_EVENTS)}, "file")


def _why_kept(change: EventChange) -> str:
    message = (
        _("%(name)s keeps what cannot change once it has begun (%(settings)s).")
        if change.kept.keys() - {"game"}
        else _("%(name)s keeps its game, which can never change (%(settings)s).")
    )
    return message % {"name": change.event.name, "settings": change.in_words(change.kept)}


def _revised(rows: list[Any]) -> list[Any]:
    for row in rows:
        row.revision += 1
    return rows


def _save_settings(changes: Sequence[EventChange]) -> None:
    events = [one.event for one in changes if one.before.keys() & OF_EVENT]
    update_all(Event, _revised(events), [*OF_EVENT, "revision"])
    stages = [one.stage for one in changes if one.before.keys() & OF_STAGE]
    update_all(Stage, _revised(stages), [*OF_STAGE, "tiebreaks", "revision"])


def _save_registrations(changes: Sequence[EventChange]) -> None:
    edited = [one.registration for one in changes if one.before.keys() & OF_REGISTRATION]
    saved = [row for row in _revised(edited) if row.pk]
    update_all(Registration, saved, [*OF_REGISTRATION, "revision"])
    rows = (one.registration for one in changes)
    create_all(Registration, [row for row in rows if not row.pk and (row.open or row.cap)])


def _save_sessions(changes: Sequence[SessionChanges]) -> None:
    for batch in batches((session.pk for one in changes for session in one.removed), BATCH):
        Session.objects.filter(pk__in=batch).delete()
    update_all(Session, [new for one in changes for _old, new in one.moved], [*FIELDS, "revision"])
    create_all(Session, [session for one in changes for session in one.added])
