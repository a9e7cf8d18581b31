"""Checking a person in for today's events, and taking that back."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.changes import locked
from tournaments.core.errors import Refused
from tournaments.core.locks import event_lock, organiser_lock
from tournaments.entries.services.attendance import mark_here
from tournaments.front_desk.queries.check_in import Attendance, State, attendance_of, events_allowed
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Entry, Participant, User
from tournaments.results.queries.stage_results import current_stage
from tournaments.schedule.queries import today_in


class CheckedIn(NamedTuple):
    entries: list[int]  # those that were not checked in before
    arrived: bool  # it is their first visit to the desk today


def check_in(
    actor: User, participant: Participant, entries: Collection[int] | None = None
) -> CheckedIn:
    """Checks in what it can of today's entries, or else these, even without their partners."""
    allowed, programme = events_allowed(actor, participant), Programme(participant.olympiad)

    def due() -> list[Attendance]:
        found = attendance_of(participant, programme, allowed)
        if entries is None:
            return [one for one in found if one.today and one.state == State.EXPECTED]
        chosen = [one for one in _among(found, entries) if one.state != State.HERE]
        for one in chosen:
            if not one.can_check_in:
                raise _refusal(one, one.message)
        return chosen

    if entries is not None:
        due()
    # Saved first, so that of two partners at two desks, one is sure to find the other here.
    _arrival, arrived = participant.arrivals.get_or_create(day=today_in(participant.olympiad))
    planned = due()
    with _lock_for(planned):
        events = {one.event.pk for one in planned}
        changed = [one for one in due() if one.event.pk in events] if planned else []
        _mark(actor, changed, here=True)
    return CheckedIn([one.entry.pk for one in changed], arrived)


def check_out(
    actor: User, participant: Participant, entries: Collection[int], left: bool = False
) -> None:
    """Undoes a check-in. With `left`, they no longer count as having come today."""
    allowed, programme = events_allowed(actor, participant), Programme(participant.olympiad)

    def due() -> list[Attendance]:
        found = _among(attendance_of(participant, programme, allowed), entries)
        return [one for one in found if one.entry.checked_in]

    planned = due()
    with _lock_for(planned):
        events = {one.event.pk for one in planned}
        changed = [one for one in due() if one.event.pk in events]
        for one in changed:
            seated = one.entry.seats.filter(round__published=True).exists()
            if seated and not current_stage(one.event).format_rules.seats_the_free:
                raise _refusal(one, _("They have been seated already. Ask the arbiter."))
        _mark(actor, changed, here=False)
        if left:
            participant.arrivals.filter(day=today_in(participant.olympiad)).delete()


def _among(found: list[Attendance], entries: Collection[int]) -> list[Attendance]:
    chosen = [one for one in found if one.entry.pk in entries]
    if len(chosen) < len(set(entries)):
        raise Refused(_("They no longer have that entry, or it is not in your events."), "entries")
    return chosen


def _refusal(one: Attendance, cause: str) -> Refused:
    return Refused(_("%(event)s: %(cause)s") % {"event": one.event, "cause": cause}, "entries")


def _lock_for(planned: list[Attendance]) -> AbstractContextManager:
    """Takes the least that will do. One transaction cannot hold the locks of two events."""
    if len(planned) > 1:
        return organiser_lock(planned[0].event.olympiad)
    return event_lock(planned[0].event) if planned else nullcontext()


def _mark(actor: User, chosen: list[Attendance], here: bool) -> None:
    for one in chosen:
        with locked(one.event, actor=actor):
            mark_here(actor, one.event, Entry.objects.filter(pk=one.entry.pk), here)
