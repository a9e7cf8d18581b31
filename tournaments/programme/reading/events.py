"""Gathering a programme's lines into events, each with its settings and sessions."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.files.imports.plan import Plan
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import DASHES, text_in
from tournaments.models import Event
from tournaments.programme.reading.cells import filled, in_column, settings_in
from tournaments.programme.reading.columns import EVENT, FORMAT, GAME, ROOM, TITLE
from tournaments.programme.reading.sessions import LocalTimes, day_heading, times_by_line
from tournaments.rules.names import fold
from tournaments.rules.written_days import YearHints, written_day

SUB_HEADING = re.compile(
    r"(?:morning|afternoon|evening)(?:sessions?|events)?|(?:day|tag|jour|dia)\d+|restday"
    r"|vormittag|nachmittag|abend|matin|apresmidi|soir|manana|tarde|noche|manha|noite|上午|下午|晚上"
)
BREAKS = (
    "lunch, lunch break, dinner, dinner break, break, tea break, coffee break, registration, "
    "doors open, opening ceremony, closing ceremony, prize giving, medal ceremony, "
    "awards ceremony, pause, mittagspause, siegerehrung, dejeuner, pause dejeuner, "
    "remise des prix, almuerzo, comida, descanso, entrega de premios, almoco, intervalo, "
    "premiacao, 午餐, 午休, 开幕式, 闭幕式"
)


class ListedSession(NamedTuple):
    line: Line
    times: LocalTimes
    room: str
    title: str


@dataclass
class ListedEvent:
    name: str
    line: Line  # its first
    settings: dict[str, Any] = field(default_factory=dict)  # only those that the file gives
    given_on: dict[str, Line] = field(default_factory=dict)  # by setting
    sessions: list[ListedSession] = field(default_factory=list)


def name_key(name: str) -> str:
    """Names with the same key are one event's."""
    return "".join(fold(name).translate(DASHES).split())


def by_listed_name(events: Iterable[Event]) -> dict[str, Event]:
    """Returns the events by their names in a programme, where a namesake is "Open (2)"."""
    events, named = list(events), {}
    real, used = {name_key(event.name) for event in events}, set()
    for event in events:
        name, number = event.name, 1
        while name_key(name) in used or (number > 1 and name_key(name) in real):
            number += 1
            name = f"{event.name[:112]} ({number})"
        used.add(name_key(name))
        named[name] = event
    return named


def listed_events(plan: Plan, known: Collection[str], hints: YearHints) -> list[ListedEvent]:
    """`known` has the keys of the olympiad's events. Records a fault for each line it refuses."""
    table = plan.table
    events: dict[str, ListedEvent] = {}
    headings = {number: day for number, row in table.rows if (day := day_heading(row))}
    lines = list(_lines_of_events(plan, known, headings))
    if day := written_day(table.choices.sheet):
        headings[0] = day
    found = times_by_line(plan, lines, headings, hints)
    refused = {fault.line for fault in plan.faults}
    for line in (line for line in lines if line.number not in refused):
        with plan.at(line):
            name = _name(plan, line)
            event = events.setdefault(name_key(name), ListedEvent(name, line))
            _add_settings(plan, event, line)
            with in_column(table, ROOM.key):
                room = filled(line, ROOM.key)
            with in_column(table, TITLE.key):
                title = filled(line, TITLE.key)
            for times in found.get(line.number, ()):
                _add_session(plan, event, ListedSession(line, times, room, title))
    return list(events.values())


def _lines_of_events(plan: Plan, known: Collection[str], days: Collection[int]) -> Iterator[Line]:
    breaks = {}
    for line in plan.lines():
        name = line.get(EVENT.key)
        is_break = normalised(name) in spellings(BREAKS) and name_key(name) not in known
        alone = "".join(line.cells.values()) if len(line.cells) == 1 else ""
        if line.number in days:
            continue
        if is_break and not line.get(FORMAT.key):
            breaks[fold(name)] = name
            plan.left_out.append((line.number, name))
        elif not line.cells or SUB_HEADING.fullmatch(normalised(alone)):
            plan.left_out.append((line.number, alone or _("its columns are left out")))
        else:
            yield line
    if breaks:
        message = _("Not taken as events: %(names)s. To import one, give it a format.")
        plan.warnings.append(message % {"names": abbreviated_list(list(breaks.values()))})


def _name(plan: Plan, line: Line) -> str:
    key = EVENT.key if EVENT.key in plan.table.keys else GAME.key
    with in_column(plan.table, key):
        if not (name := text_in(line, key)):
            raise Refused(_("It has no name."))
    return name


def _add_settings(plan: Plan, event: ListedEvent, line: Line) -> None:
    for key, value in settings_in(plan.table, line).items():
        earlier = event.given_on.setdefault(key, line)
        if _comparable(event.settings.setdefault(key, value)) != _comparable(value):
            message = _(
                "%(name)s has “%(value)s” here, but “%(earlier)s” on line %(line)d. Lines with one "
                "name are sessions of one event: make them agree, or give each event its own name."
            )
            values = {"name": event.name, "value": line.get(key), "earlier": earlier.get(key)}
            with in_column(plan.table, key):
                raise Refused(message % {**values, "line": earlier.number})


def _comparable(value: object) -> object:
    return name_key(value) if isinstance(value, str) else value


def _add_session(plan: Plan, event: ListedEvent, session: ListedSession) -> None:
    for other in event.sessions:
        if other[1:] == session[1:]:
            cause = _("it repeats line %(line)d") % {"line": other.line.number}
            plan.left_out.append((session.line.number, cause))
            return
    event.sessions.append(session)
