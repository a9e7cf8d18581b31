"""What a programme's lines make of one event. The rows are validated here, and saved later."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games import registry
from tournaments.core.changes import fill
from tournaments.core.errors import Refused
from tournaments.core.money import money
from tournaments.events.services import events, stages
from tournaments.events.services.planning import draft_event
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.models import Event, Olympiad, Stage
from tournaments.models.schedule import Registration
from tournaments.programme.reading.cells import in_column
from tournaments.programme.reading.columns import LABELS
from tournaments.programme.reading.defaults import Defaults, game_named
from tournaments.programme.reading.events import ListedEvent
from tournaments.programme.services.session_changes import SessionChanges, session_changes
from tournaments.rules.entered_results import plain
from tournaments.rules.formats.registry import FORMATS

OF_EVENT = ("discipline", "category", "long", "factor", "fee", "concession_fee")
OF_STAGE = ("format", "table_size", "games_per_match", "rounds_planned")
OF_REGISTRATION = ("cap", "open")
# A new event's preview leaves these out, unless they differ.
USUAL = {"games_per_match": 1, "long": False, "factor": 1, "fee": 0, "open": False}


@dataclass
class EventChange:
    event: Event
    stage: Stage  # its first
    registration: Registration
    sessions: SessionChanges = field(default_factory=SessionChanges)
    before: dict[str, Any] = field(default_factory=dict)  # the settings that change
    kept: dict[str, Any] = field(default_factory=dict)  # those that differ, but cannot change
    note: str = ""

    @property
    def values(self) -> dict[str, Any]:
        rows = {OF_STAGE: self.stage, OF_EVENT: self.event, OF_REGISTRATION: self.registration}
        return {key: getattr(row, key) for keys, row in rows.items() for key in keys}

    @property
    def after(self) -> dict[str, Any]:
        return {key: self.values[key] for key in self.before}

    def step(self, line: int) -> Step:
        event, sessions = self.event, self.sessions
        if event.pk is None:
            shown = {k: v for k, v in self.values.items() if v not in (None, "", USUAL.get(k))}
            if self.stage.format_rules.adds_scores:
                del shown["table_size"]
            game = {"game": event.game} if event.engine.takes_records else {}
            after = _joined(self.in_words(game | shown), self.note)
            when = sessions.after or _("No sessions yet")
            return Step(line, Action.CREATED, event.name, after=after, note=when)
        if not self.before and not sessions:
            return Step(line, Action.UNCHANGED, event.name)
        before = _joined(sessions.before, self.in_words(self.before))
        after = _joined(sessions.after, self.in_words(self.after))
        if count := len(sessions.removed):
            after = _joined(after, _("sessions removed: %(count)d") % {"count": count})
        return Step(line, Action.UPDATED, event.name, before, after, event.pk)

    def in_words(self, values: Mapping[str, Any]) -> str:
        olympiad = self.event.olympiad
        return _joined(*(f"{LABELS[k]}: {_shown(k, v, olympiad)}" for k, v in values.items()))


def _joined(*texts: str) -> str:
    return " · ".join(filter(None, texts))


def _shown(key: str, value: Any, olympiad: Olympiad) -> str:
    if value in (None, ""):
        return "–"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if key in events.PRICES:
        return money(value, olympiad)
    if key in ("format", "game"):
        return _(FORMATS[value].name if key == "format" else registry.get(value).name)
    return plain(value) if key == "factor" else str(value)


@contextmanager
def _checking(plan: Plan, listed: ListedEvent) -> Iterator[None]:
    """Records a refused setting as a fault of the line that gives it."""
    try:
        yield
    except Refused as refusal:
        with plan.at(listed.given_on.get(refusal.field or "", listed.line)), in_column(plan.table):
            raise


def _among(settings: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: settings[key] for key in keys if key in settings}


def new_event(
    plan: Plan, listed: ListedEvent, olympiad: Olympiad, defaults: Defaults
) -> EventChange | None:
    """Returns None if its settings are refused."""
    with _checking(plan, listed):
        settings, preset = defaults.settings_of(listed)
        if "rounds_planned" not in FORMATS[settings["format"]].settings:
            settings.pop("rounds_planned", None)
        event, stage = draft_event(olympiad, settings)
        fill(registration := Registration(event=event), _among(listed.settings, OF_REGISTRATION))
        note = _("Preset: %(name)s") % {"name": preset.name} if preset else ""
        sessions = session_changes(plan, listed, event, [])
        return EventChange(event, stage, registration, sessions, note=note)
    return None


def changed_event(plan: Plan, listed: ListedEvent, event: Event, begun: bool) -> EventChange:
    """`event` comes with its stages, sessions and registration, and is changed in place."""
    registration = getattr(event, "registration", None) or Registration(event=event)
    change = EventChange(event, event.stages.all()[0], registration)
    change.sessions = session_changes(plan, listed, event, list(event.sessions.all()))
    saved, given = change.values, dict(listed.settings)
    if (game := game_named(given.pop("game", ""))) and game.key != event.game:
        change.kept["game"] = event.game
    format_ = FORMATS[given.get("format", saved["format"])]
    if format_.adds_scores:
        given.pop("table_size", None)
    if "rounds_planned" not in format_.settings:
        given.pop("rounds_planned", None)
    differing = {key: value for key, value in given.items() if value != saved[key]}
    if event.awarded_at:
        change.kept |= {key: saved[key] for key in differing}
        return change
    with _checking(plan, listed):
        if own := _among(differing, OF_EVENT):
            fill(event, events.checked_settings(own, event))
        fill(registration, _among(differing, OF_REGISTRATION))
        if begun:
            change.kept |= _among(saved, tuple(_among(differing, OF_STAGE)))
        elif _among(differing, OF_STAGE):
            _reshape(change.stage, _among(given, OF_STAGE))
    now = change.values
    change.before = {key: value for key, value in saved.items() if now[key] != value}
    return change


def _reshape(stage: Stage, settings: dict[str, Any]) -> None:
    old, new = FORMATS[stage.format], FORMATS[settings.get("format", stage.format)]
    if new is not old:
        if old.usual_table_size != new.usual_table_size:
            settings.setdefault("table_size", new.usual_table_size)
        settings.setdefault(
            "rounds_planned", None
        )  # a Swiss's number would cut an all-play-all short
    fill(stage, stages.checked_settings(stage, settings))
