"""Copying an olympiad to new dates: how it is set up, and nothing of who came or what happened."""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Model
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import create_all
from tournaments.core.changes import fill, log, log_entry, reload
from tournaments.core.dates import local_date
from tournaments.core.errors import Conflict, Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.locks import organiser_lock
from tournaments.core.long_work import consistent_reads
from tournaments.core.permissions import Right, require
from tournaments.events.services.planning import draft_copy
from tournaments.models import Change, Event, Kit, Official, Olympiad, Role, Stage, User
from tournaments.models.awards import Group, Title
from tournaments.models.custom_fields import CustomField
from tournaments.models.fees import Extra, PrizeList
from tournaments.models.olympiads import Logo
from tournaments.models.schedule import Registration, Room, Session
from tournaments.programme.queries import programme_of
from tournaments.programme.reading.events import name_key
from tournaments.schedule.queries import first_and_last_day
from tournaments.schedule.services import YEARS

TitleEvent: Any = Title.events.through
# Each comes after those that it refers to.
COPIED: tuple[Any, ...] = (
    *(Logo, Room, Extra, Kit, CustomField, Group, Event, Stage),
    *(Session, Registration, PrizeList, Title, TitleEvent),
)
# In any of those, these start again from their defaults.
FRESH = {"id", "revision", "token", "uuid", "created_at", "awarded_at", "frozen", "open"}


class Copy(NamedTuple):
    olympiad: Olympiad
    notes: list[str]  # what to check


def copy_olympiad(actor: User, olympiad: Olympiad, name: str, first_day: date) -> Copy:
    """The actor organises the copy, so it has their list of people, whoever has the original's.

    The original is only read, so its hall carries on.
    """
    require(actor, Right.OWN, olympiad)
    with consistent_reads():
        reload(olympiad)
        draft = _Draft(actor, olympiad, name, first_day)
    new = draft.olympiad
    with organiser_lock(new):
        _check_name(actor, new.name)
        new.save()
        Official.objects.create(olympiad=new, user=actor, role=Role.OWNER)
        for model in COPIED:
            create_all(model, draft.rows[model])
        text = gettext_noop("Copied the settings of {name}.")
        create_all(Change, [log_entry(actor, e, text, name=e.name) for e in draft.rows[Event]])
        text = gettext_noop("Began as a copy of {name}.")
        log(actor, new, text, name=olympiad.name)
    return Copy(new, draft.notes)


def _check_name(actor: User, name: str) -> None:
    """This also stops a request that is sent twice."""
    for pk, other in actor.olympiads.filter(hidden_by=None).values_list("pk", "name"):
        if name_key(other) == name_key(name):
            message = _("You already have one named “%(name)s”. Choose another name.")
            conflict = Conflict(message % {"name": other}, {"id": pk})
            conflict.field = "name"
            raise conflict


class _Draft:
    """The copy's rows, not yet saved."""

    def __init__(self, actor: User, source: Olympiad, name: str, first_day: date) -> None:
        self.rows: dict[Any, list[Any]] = defaultdict(list)
        self.notes: list[str] = []
        self._copies: dict[tuple[Any, int], Any] = {(User, source.organiser_id): actor}
        self.zone = ZoneInfo(source.time_zone)
        self.span = first_and_last_day(source)
        created = source.created_at.astimezone(self.zone).date()
        first, last = self.span or (created, created)
        self.shift = first_day - first
        if first_day.year not in YEARS or (last + self.shift).year not in YEARS:
            message = _("Give a day between the years %(first)d and %(last)d.")
            raise Refused(message % {"first": YEARS[0], "last": YEARS[-1]}, "first_day")
        if self.span and self.shift.days % 7:
            message = _("The weekdays have changed: the first day was a %(old)s, and is a %(new)s.")
            old, new = (formats.date_format(day, "l") for day in (first, first_day))
            self.notes.append(message % {"old": old, "new": new})
        self.olympiad: Olympiad = self._copy(source)
        fill(self.olympiad, {"name": name})
        for model in (Logo, Room, Extra, Kit, CustomField, Group):
            self._copy_all(model.objects.filter(olympiad=source))
        self._move_age_dates()
        self._copy_events(list(programme_of(source)))
        self._copy_all(PrizeList.objects.filter(event__olympiad=source))
        self._copy_all(source.titles.all())
        self._copy_all(TitleEvent.objects.filter(title__olympiad=source))

    def _copy(self, row: Model) -> Any:
        new = type(row)()
        for field in row._meta.concrete_fields:
            value = getattr(row, field.attname)
            if field.is_relation and value is not None:
                setattr(new, field.name, self._copies[field.related_model, value])
            elif field.name not in FRESH:
                setattr(new, field.attname, value)
        self._copies[type(row), row.pk] = new
        self.rows[type(row)].append(new)
        return new

    def _copy_all(self, rows: Any) -> None:
        for row in rows.order_by("pk"):
            self._copy(row)

    def _copy_events(self, events: list[Event]) -> None:
        retimed = {}
        for event in events:
            try:
                new, stages = draft_copy(event, self.olympiad, event.name)
            except Refused as refusal:
                message = _("%(name)s cannot be copied. %(why)s")
                raise Refused(message % {"name": event.name, "why": refusal.message}) from refusal
            new.kit = self._copies.get((Kit, event.kit_id or 0))
            self._copies[Event, event.pk] = new
            self.rows[Event].append(new)
            self.rows[Stage] += stages
            if registration := getattr(event, "registration", None):
                self._copy(registration)
            for session in event.sessions.all():
                if not self._move(self._copy(session)):
                    retimed[event.pk] = event.name
        message = _("The clocks go forward during a session, so check the times of: %(names)s.")
        self._note(message, list(retimed.values()))
        message = _("These were external events, and are now ordinary empty ones: %(names)s.")
        self._note(message, [event.name for event in events if event.elsewhere])

    def _note(self, message: str, names: list[str]) -> None:
        if names:
            self.notes.append(message % {"names": abbreviated_list(names)})

    def _move(self, session: Session) -> bool:
        """Returns whether it keeps its clock times. One that is skipped comes an hour later."""
        length = session.ends_at - session.starts_at
        wanted = [self._clock(at) + self.shift for at in (session.starts_at, session.ends_at)]
        starts, ends = (at.replace(tzinfo=self.zone).astimezone(UTC) for at in wanted)
        session.starts_at, session.ends_at = starts, ends if ends > starts else starts + length
        return [self._clock(session.starts_at), self._clock(session.ends_at)] == wanted

    def _clock(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(tzinfo=None)

    def _move_age_dates(self) -> None:
        """A day of the olympiad moves with it. Another, such as 1 January, moves by whole years."""
        years, moved = round(self.shift / timedelta(365.25)), []
        for group in (one for one in self.rows[Group] if one.age_on):
            day = group.age_on
            if self.span and self.span[0] <= day <= self.span[1]:
                group.age_on += self.shift
            elif years and date.min.year <= day.year + years <= date.max.year:
                is_leap_day = (day.month, day.day) == (2, 29)
                group.age_on = date(day.year + years, day.month, day.day - is_leap_day)
            if group.by_age:
                moved.append(f"{local_date(group.age_on, 'j M Y')} ({group.name})")
        self._note(_("Ages are taken on: %(names)s."), moved)
