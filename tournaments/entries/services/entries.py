"""Entering people and teams in an event."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import create_all, insert_all
from tournaments.core.changes import changing, check_not_awarded, log, reload
from tournaments.core.errors import Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.long_work import planned_then_locked
from tournaments.core.permissions import Right, require
from tournaments.models import Entry, Event, Member, Participant, User
from tournaments.models.entries import MAX_RATING
from tournaments.models.events import MAX_ENTRANTS
from tournaments.people.services import short_names
from tournaments.people.services.people import participants_among
from tournaments.people.services.roster import Roster, Unclear, keep_listed, roster_version
from tournaments.people.services.spellings import forget_answers
from tournaments.results.queries.stage_results import current_stage, takes_newcomers
from tournaments.rules.figures import with_thousands
from tournaments.rules.matching import Doubt, Match, Wanted
from tournaments.rules.names import MAX_NAME, fold, tidy

MAX_TEAM = 20
NAMED_IN_LOG = 20


@dataclass(frozen=True)
class NewEntry:
    """One person, or with `members` a team, whose `name` may then be empty."""

    name: str
    rating: float | None = None
    club: str = ""
    country: str = ""
    members: Sequence[str] = ()
    namesake: bool = False  # if the name is already in the event, this is somebody else
    checked_in: bool = True


Unsaved = list[tuple[Entry, list[Participant]]]  # entries with their members


class RefusedEntries(Refused):
    """Holds the refusal of each invalid entry, by its index in the list."""

    def __init__(self, faults: dict[int, Refused]) -> None:
        index, first = next(iter(faults.items()))
        super().__init__(first.message, first.field, index)
        self.faults = faults


class EnteredTwice(Refused):
    """The name is already in the event. Repeat with `namesake` to enter a different person."""


class Taken:
    """The people and team names already in an event, not counting those of `excluding`."""

    def __init__(self, event: Event, excluding: Entry | None = None) -> None:
        members = event.members.exclude(entry=excluding) if excluding else event.members.all()
        self._people = set(members.values_list("participant__person", flat=True))
        teams = members.exclude(entry__team="").values_list("entry__team", flat=True)
        self._teams = set(map(fold, teams))

    def team(self, name: str, size: int) -> str:
        """Checks, reserves and returns a team's name, which may be empty."""
        team = tidy(name)
        if len(team) > MAX_NAME or size > MAX_TEAM:
            message = _(
                "A team has at most %(members)d members, and a name of %(name)d characters."
            )
            raise Refused(message % {"members": MAX_TEAM, "name": MAX_NAME}, "members")
        if team and fold(team) in self._teams:
            raise Refused(_("There is already a team named %(name)s.") % {"name": team}, "name")
        self._teams.add(fold(team))
        return team

    def member(self, roster: Roster, line: Wanted, match: Match, namesake: bool) -> Participant:
        """Checks, reserves and returns the person whom the line means."""
        again = match.doubt == Doubt.TWICE or match.person in self._people
        if match.doubt == Doubt.SEVERAL and self._people.issuperset(match.candidates):
            again = True
        if again and not namesake:
            raise entered_twice(roster, match)
        member = roster.add(match.label) if again else roster.participant(line, match)
        roster.fill(member, line)
        self._people.update(filter(None, [member.person.pk]))
        return member


def entered_twice(roster: Roster, match: Match) -> EnteredTwice:
    known = roster.known[match.person].label if match.person else ""
    message = _("%(name)s is entered twice.")
    if known and fold(known) != fold(str(match.label)):
        message = _("%(name)s is entered twice: they are in the event as %(known)s.")
    return EnteredTwice(message % {"name": match.label, "known": known}, "name")


def add_entries(actor: User, event: Event, new: Sequence[NewEntry]) -> list[Entry]:
    """Adds all the entries, or none if any is refused."""
    with _entering(actor, event, new) as entries:
        log_entered(actor, event, entries)
    return entries


def log_entered(actor: User, event: Event, entries: Sequence[Entry]) -> None:
    if len(entries) > NAMED_IN_LOG:
        log(actor, event, gettext_noop("Entered {count} players."), count=len(entries))
    else:
        log(actor, event, gettext_noop("Entered {all}."), entries=[e.pk for e in entries])


@contextmanager
def _entering(actor: User, event: Event, new: Sequence[NewEntry]) -> Iterator[list[Entry]]:
    """Saves the entries under the lock. A long list is checked before that is taken."""
    if len(new) <= short_names.FEW:
        with changing(actor, Right.RUN, event, beyond_event=True):
            yield enter(event, new)
        return

    def plan() -> tuple[Roster, Unsaved]:
        reload(event)
        check_not_awarded(event)
        roster = _roster_for(event, new)
        unsaved = unsaved_entries(event, new, roster)
        roster.prepare()
        return roster, unsaved

    require(actor, Right.RUN, event)
    version = partial(roster_version, event.olympiad, event)
    lock = partial(organiser_lock, event.olympiad)
    with (
        planned_then_locked(plan, version, lock) as (roster, unsaved),
        changing(actor, Right.RUN, event),
    ):
        roster.save()
        yield save_entries(event, unsaved)


def _roster_for(event: Event, new: Sequence[NewEntry]) -> Roster:
    return Roster(event.olympiad, [name for one in new for name in one.members or [one.name]])


def enter(event: Event, new: Sequence[NewEntry]) -> list[Entry]:
    """Adds entries inside the caller's transaction, which holds the event's lock."""
    if not new:
        raise Refused(_("Give at least one name."), "name")
    roster = _roster_for(event, new)
    unsaved = unsaved_entries(event, new, roster)
    roster.save()
    return save_entries(event, unsaved)


def unsaved_entries(
    event: Event, new: Sequence[NewEntry], roster: Roster, replacing: Entry | None = None
) -> Unsaved:
    """Checks the new entries, and adds their members to the roster."""
    if replacing is None:
        check_room(event, len(new))
    taken = Taken(event, replacing)
    lines = [
        [Wanted(name, club=one.club, country=one.country) for name in _names(one, roster)]
        for one in new
    ]
    matches = iter(roster.match([line for theirs in lines for line in theirs]))
    rows, faults = [], {}
    for index, (one, theirs) in enumerate(zip(new, lines, strict=True)):
        found = [(line, next(matches)) for line in theirs]
        try:
            team = taken.team(one.name if one.members else "", len(found))
            entry = new_entry(event, team, one.rating, one.checked_in)
            rows.append((entry, [taken.member(roster, *pair, one.namesake) for pair in found]))
        except Refused as refusal:
            of_member = one.members and isinstance(refusal, EnteredTwice | Unclear)
            refusal.field = "members" if of_member else refusal.field
            faults[index] = refusal
    if faults:
        raise RefusedEntries(faults)
    return rows


def _names(one: NewEntry, roster: Roster) -> list[str]:
    return [name for text in one.members or [one.name] for name in roster.matcher.members(text)]


def save_entries(event: Event, unsaved: Unsaved) -> list[Entry]:
    """Save the roster first."""
    entries = [entry for entry, _members in unsaved]
    for entry in entries:
        entry.event = event
    create_all(Entry, entries)
    members = ([event.pk, entry.pk, one.pk] for entry, people in unsaved for one in people)
    insert_all(Member, ["event", "entry", "participant"], members)
    return entries


def remove_entry(actor: User, entry: Entry) -> None:
    with changing(actor, Right.RUN, entry, beyond_event=True):
        if entry.seats.exists():
            raise Refused(_("This entry has been seated, so it can be withdrawn but not removed."))
        members = entry.members.values_list("participant_id", flat=True)
        log(actor, entry, gettext_noop("Removed the entry of {all}."), participants=members)
        forget_answers(entry.event, removed := Entry.objects.filter(pk=entry.pk))
        removed.delete()


def check_room(event: Event, more: int) -> None:
    if event.entries.count() + more > MAX_ENTRANTS:
        message = _("An event takes at most %(most)s entrants.")
        raise Refused(message % {"most": with_thousands(MAX_ENTRANTS)})
    if event._state.adding:  # an import is about to create it
        return
    stage = current_stage(event, drafts=True)
    if not takes_newcomers(stage, stage.rounds.exists()):
        message = _("A knockout or a later stage has been seated. Take it back to add players.")
        raise Refused(message)


def new_entry(event: Event, team: str, rating: float | None, checked_in: bool) -> Entry:
    if rating is not None and not (math.isfinite(rating) and abs(rating) <= MAX_RATING):
        message = _("A rating is a number up to %(most)s.") % {"most": with_thousands(MAX_RATING)}
        raise Refused(message, "rating")
    return Entry(event=event, team=team, rating=rating, checked_in=checked_in)


def enter_people(actor: User, event: Event, chosen: Collection[int]) -> list[Entry]:
    """Enters participants, skipping those who are already in the event."""
    with changing(actor, Right.RUN, event, beyond_event=True):
        people = participants_among(event.olympiad, chosen)
        entered = set(event.members.values_list("participant_id", flat=True))
        new = [(Entry(event=event), [one]) for one in people if one.pk not in entered]
        if not new:
            return []
        check_room(event, len(new))
        keep_listed(event.olympiad, {one.pk for one in people})
        log_entered(actor, event, entries := save_entries(event, new))
        return entries
