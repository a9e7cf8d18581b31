"""An olympiad's programme as a spreadsheet, which the import reads back unchanged."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.core.long_work import consistent_reads
from tournaments.core.permissions import Right, require
from tournaments.core.spreadsheets.writing import Cell, Download, spreadsheet
from tournaments.models import Event, Olympiad, User
from tournaments.programme.queries import programme_of
from tournaments.programme.reading.columns import COLUMNS, DURATION, END_DAY, WEEKDAY
from tournaments.programme.reading.events import by_listed_name
from tournaments.programme.reading.sessions import NOT_SCHEDULED
from tournaments.rules.entered_results import plain
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.written_times import LONGEST_NIGHT
from tournaments.schedule.services import local_values

EXPORTED = [column for column in COLUMNS if column not in (DURATION, WEEKDAY, END_DAY)]


def programme_file(actor: User, olympiad: Olympiad, extension: str) -> Download:
    """A line for each session. The lines of an event stand together, in the order of the events."""
    require(actor, Right.OWN, olympiad)
    with consistent_reads():
        events = by_listed_name(programme_of(olympiad))
    table: list[list[Cell]] = [[str(column.label) for column in EXPORTED]]
    for name, event in events.items():
        settings = {"event": name, **_settings(event)}
        for session in list(_sessions(event)) or [{"day": NOT_SCHEDULED}]:
            table.append([(settings | session).get(column.key) for column in EXPORTED])
    return spreadsheet(olympiad, "programme", extension, table)


def _settings(event: Event) -> dict[str, Cell]:
    stage, registration = event.stages.all()[0], getattr(event, "registration", None)
    format_ = FORMATS[stage.format]
    return {
        "game": _(event.engine.name),
        "discipline": event.discipline,
        "category": event.category,
        "long": "yes" if event.long else "no",
        "factor": _number(event.factor),
        "format": _(format_.name),
        "table_size": None if format_.adds_scores else stage.table_size,
        "games_per_match": stage.games_per_match,
        "rounds_planned": stage.rounds_planned if "rounds_planned" in format_.settings else None,
        "fee": _number(event.fee),
        "concession_fee": _number(event.concession_fee),
        "currency": event.olympiad.currency,
        "cap": registration.cap if registration else None,
        "open": "yes" if registration and registration.open else "no",
    }


def _number(value: Decimal | None) -> Decimal | None:
    return None if value is None else Decimal(plain(value))


def _sessions(event: Event) -> Iterator[dict[str, Cell]]:
    for session in event.sessions.all():
        one = local_values(session)
        # An hour less, since the clocks may change that night.
        is_long = session.ends_at - session.starts_at >= timedelta(minutes=LONGEST_NIGHT - 60)
        next_day = " +1" if one["end"] < one["start"] and is_long else ""
        times = {"start": f"{one['start']:%H:%M}", "end": f"{one['end']:%H:%M}{next_day}"}
        yield one | times | {"day": str(one["day"])}
