"""Starting a club's next night as a copy of an earlier one."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from tournaments.awards.services.titles import change_title
from tournaments.club_nights.queries import name_after
from tournaments.core.changes import changing, reload
from tournaments.core.choices import own_events
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.entries.services import entries
from tournaments.entries.services.entries import NewEntry, RefusedEntries
from tournaments.events.services.planning import copy_event
from tournaments.models import Event, User
from tournaments.models.awards import Title
from tournaments.schedule.queries import today_in
from tournaments.schedule.services import add_session, local_values


def start_night(
    actor: User,
    last: Event,
    name: str = "",
    participants: Collection[int] = (),
    names: Sequence[str] = (),
) -> Event:
    """Copies `last` to today, and enters these people and these names, all or nothing.

    The new night joins the leagues and keeps the officials that `last` has.
    """
    with changing(actor, Right.OWN, last.olympiad):
        reload(last)
        if last.elsewhere:
            raise Refused(_("An external event has no settings to copy."))
        night = copy_event(actor, last, name or name_after(last))
        _copy_session(actor, last, night)
        night.officials.set(last.officials.all())
        open_leagues = last.titles.filter(kind=Title.Kind.LEAGUE, awarded_at=None)
        for league in open_leagues.filter(all_events=False):
            events = [*(own_events(league) or ()), night.pk]
            change_title(actor, league, league.revision, events=events)
        if names:  # first, so that someone who is both typed and ticked is entered once
            _enter_names(actor, night, names)
        if participants:
            entries.enter_people(actor, night, participants)
    return night


def _copy_session(actor: User, last: Event, night: Event) -> None:
    sessions = list(last.sessions.all())
    if len(sessions) == 1:
        add_session(actor, night, **local_values(sessions[0]) | {"day": today_in(last.olympiad)})


def _enter_names(actor: User, night: Event, names: Sequence[str]) -> None:
    try:
        entries.add_entries(actor, night, [NewEntry(name) for name in names])
    except RefusedEntries as refusal:
        index, fault = next(iter(refusal.faults.items()))
        where = {"line": index + 1, "fault": fault.message}
        raise Refused(_("Line %(line)d: %(fault)s") % where, "names") from refusal
