"""Which of a person's entries can be checked in, and why the others cannot."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.permissions import Right, require
from tournaments.front_desk.queries.bookings import entries_of, in_play
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Entry, Event, Member, Official, Participant, Role, Round, User
from tournaments.models.front_desk import Arrival
from tournaments.models.schedule import Session
from tournaments.results.queries.stage_results import current_stage, takes_newcomers
from tournaments.schedule.queries import today_in
from tournaments.standings.queries.progress import progress_of


class State(StrEnum):
    HERE = "here"
    EXPECTED = "expected"
    PARTNER = "partner"
    WAITING = "waiting"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"
    BEGUN = "begun"
    OVER = "over"
    AWARDED = "awarded"


WORDS = {
    State.HERE: gettext_lazy("Checked in."),
    State.EXPECTED: gettext_lazy("Not checked in."),
    State.PARTNER: gettext_lazy("Not checked in until %(partners)s has come too."),
    State.WAITING: gettext_lazy("On the waiting list. The arbiter gives out free places."),
    State.WITHDRAWN: gettext_lazy("Withdrawn. The arbiter can bring them back."),
    State.DISQUALIFIED: gettext_lazy("Disqualified."),
    State.BEGUN: gettext_lazy("It has begun, and takes no latecomers. Ask the arbiter."),
    State.OVER: gettext_lazy("It is over."),
    State.AWARDED: gettext_lazy("It is over, and its medals have been awarded."),
}


class Attendance(NamedTuple):
    entry: Entry
    sessions: list[Session]
    today: bool
    state: State
    partners: list[Participant]
    absent: list[Participant]  # the partners who have not come to the desk today
    in_play: bool  # it has been seated, so only an arbiter can take it out
    late: bool  # it has not, and the event has begun

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def can_check_in(self) -> bool:
        return self.state in (State.EXPECTED, State.PARTNER)

    @property
    def message(self) -> str:
        if self.late and self.state == State.HERE:
            return _("Checked in. It has begun, so send them to the arbiter for a seat.")
        return WORDS[self.state] % {"partners": ", ".join(map(str, self.absent))}


def events_allowed(actor: User, participant: Participant) -> set[int] | None:
    """Returns the events that the actor may check people in for, or None for all of them."""
    rights = require(actor, Right.VIEW_ALL, participant).rights
    if rights & {Right.FRONT_DESK, Right.RUN}:
        return None
    post = Official.objects.get(olympiad=participant.olympiad_id, user=actor)
    if post.role != Role.ARBITER:
        raise PermissionDenied(_("Your role here does not allow that."))
    return set(post.events.values_list("pk", flat=True))


def attendance_of(
    participant: Participant, programme: Programme, only: set[int] | None = None
) -> list[Attendance]:
    """Returns their entries in the order of the programme. `only` holds event ids."""
    entries = entries_of(participant.pk).select_related("event__olympiad")
    entries = entries if only is None else entries.filter(event__in=only)
    listed = sorted(entries, key=lambda entry: programme.order(entry.event))
    seated = set(entries.filter(in_play()).values_list("pk", flat=True))
    rounds = Round.objects.filter(stage__event__in=[e.event_id for e in listed], published=True)
    begun = set(rounds.values_list("stage__event", flat=True).distinct())
    others = Member.objects.filter(entry__in=[e.pk for e in listed]).exclude(
        participant=participant
    )
    partners = defaultdict(list)
    for member in others.select_related("participant__person").order_by("pk"):
        partners[member.entry_id].append(member.participant)
    arrivals = Arrival.objects.filter(
        participant__in=others.values("participant"), day=today_in(programme.olympiad)
    )
    come, found = set(arrivals.values_list("participant", flat=True)), []
    for entry in listed:
        event, has_begun = entry.event, entry.event_id in begun
        absent = [one for one in partners[entry.pk] if one.pk not in come]
        state = _state(entry, has_begun, entry.pk in seated)
        over = state in (State.OVER, State.AWARDED)
        found.append(
            Attendance(
                entry,
                programme.sessions[event.pk],
                programme.is_today(event) and (programme.has_sessions or not over),
                State.PARTNER if absent and state == State.EXPECTED else state,
                partners[entry.pk],
                absent,
                entry.pk in seated,
                late=has_begun and entry.pk not in seated,
            )
        )
    return found


def is_over(event: Event, has_begun: bool) -> bool:
    return bool(event.elsewhere or event.awarded_at or (has_begun and progress_of(event).finished))


def _state(entry: Entry, has_begun: bool, seated: bool) -> State:
    if entry.event.awarded_at:
        return State.AWARDED
    if is_over(entry.event, has_begun):
        return State.OVER
    if entry.status != Entry.Status.PLAYING:
        return State(entry.status)
    if has_begun and not seated and not takes_newcomers(current_stage(entry.event), started=True):
        return State.BEGUN
    return State.HERE if entry.checked_in else State.EXPECTED
