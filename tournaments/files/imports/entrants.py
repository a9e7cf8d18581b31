"""Reading a file's entrants, and finding or making their entries."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, access_to
from tournaments.entries.services.entries import (
    Taken,
    Unsaved,
    check_room,
    entered_twice,
    new_entry,
    save_entries,
)
from tournaments.files.imports.columns import PERSON, RATING, STATUS, TEAM, numbered
from tournaments.files.imports.people import Updates
from tournaments.files.imports.person_lines import PersonLines, lacks_a_name
from tournaments.files.imports.plan import Action, Plan, Step, Who
from tournaments.files.imports.questions import Asked, Found, Lookup, Naming
from tournaments.files.imports.statuses import Status
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import Numbers, quoted, text_in
from tournaments.models import Entry, Event, User
from tournaments.models.entries import MAX_RATING
from tournaments.models.events import MAX_ENTRANTS
from tournaments.people.services.spellings import remember
from tournaments.rules.labels import read_label
from tournaments.rules.matching import Doubt
from tournaments.rules.names import fold

MEMBERS = numbered("member", gettext_lazy("Member"), "member, player, partner", 8)
MARKED_RATING = re.compile(r"([0-9]{3,4}) ?[A-Z?*]")  # as provisional, national and the like
COLUMNS = (*PERSON, RATING, TEAM, STATUS, *MEMBERS)


@dataclass
class Entrant:
    """One entry as the file gives it. `plan_entries` fills in `entry` and what follows."""

    line: Line
    team: str
    rating: float | None
    status: Status | None
    members: list[Naming] = field(default_factory=list)
    entry: Entry | None = None
    new: bool = False
    found: list[Found] = field(default_factory=list)
    filled: list[str] = field(default_factory=list)  # details that its members lacked
    known_as: str = ""  # the name of an entry that is there already

    @property
    def name(self) -> str:
        names = [str(one.participant) for one in self.found] or [m.text for m in self.members]
        return self.known_as or self.team or " & ".join(names)

    def step(self, action: Action, before: str, after: list[str]) -> Step:
        who = max((one.who for one in self.found), key=list(Who).index, default=Who.KNOWN)
        note = ", ".join(one.note for one in self.found if one.note)
        changes = ", ".join(dict.fromkeys(after))
        return Step(self.line.number, action, self.name, before, changes, who=who, note=note)


class Entering(NamedTuple):
    """How one kind of import enters people."""

    entrants_first: bool = False  # the file is about this event's entrants
    may_skip: bool = False  # a line can be left out by an answer
    may_repeat: bool = False  # several lines may turn out to mean one entry
    only_new: bool = False  # a name that is entered already is refused
    namesakes: bool = False  # or else it is another person's
    checked_in: bool = True


def lacks_an_entrant(keys: set[str]) -> str:
    return "" if {"member-1", "member-2"} <= keys else lacks_a_name(keys)


def entrants_in(
    plan: Plan, event: Event, leaving_out: Collection[Status] = tuple(Status)
) -> list[Entrant]:
    return read_entrants(plan, PersonLines(plan, event.olympiad, leaving_out))


def read_entrants(plan: Plan, reader: PersonLines) -> list[Entrant]:
    lines, choices = reader.lines, plan.table.choices
    ratings = Numbers((line.get("rating") for line in lines), choices.decimal, choices.separator)
    entrants: list[Entrant] = []
    teams: dict[str, Entrant] = {}
    for line in lines:
        with plan.at(line):
            team, name = text_in(line, "team"), reader.name(line)
            names = [text_in(line, column.key) for column in MEMBERS if column.key in line.cells]
            if len(names) > 1 and not team:
                team, name = name, ""
            members = reader.namings(line, [name, *names] if name or not names else names)
            entrant = Entrant(line, team, _rating(ratings, line), reader.statuses.of(line))
            if team:
                entrant = teams.setdefault(fold(team), entrant)
            if not entrant.members:
                entrants.append(entrant)
            entrant.members += members
    return entrants


def _rating(ratings: Numbers, line: Line) -> float | None:
    text = line.get("rating")
    marked = MARKED_RATING.fullmatch(text)
    rating = ratings.read(marked[1] if marked else text)
    if rating is not None and abs(rating) > MAX_RATING:
        raise quoted(_("%(value)s is too large for a rating."), line.get("rating"))
    return None if rating is None else float(rating)


class PlannedEntries(NamedTuple):
    accepted: list[Entrant]  # those that were neither refused nor left out
    updates: Updates
    unsaved: Unsaved

    def save(self, event: Event) -> None:
        self.updates.save()
        save_entries(event, self.unsaved)


def plan_entries(
    actor: User, event: Event, entrants: list[Entrant], plan: Plan, how: Entering | None = None
) -> PlannedEntries:
    """Finds each entrant's entry, or makes an unsaved one.

    Details only fill empty fields. Only an owner can import private ones.
    """
    if len(entrants) > MAX_ENTRANTS:  # refused before the slow part
        check_room(event, len(entrants))
    planner, accepted = _Planner(actor, event, entrants, plan, how or Entering()), []
    for one, asked in planner.matched():
        # A list, so that each member's question is recorded.
        if any([planner.is_skipped(member) for member in asked]):  # noqa: C419
            continue
        with plan.at(one.line):
            planner.place(one, asked)
            accepted.append(one)
    if planner.unsaved:
        check_room(event, len(planner.unsaved))
    planner.lookup.roster.prepare()
    return PlannedEntries(accepted, planner.updates, planner.unsaved)


class _Planner:
    def __init__(
        self, actor: User, event: Event, entrants: list[Entrant], plan: Plan, how: Entering
    ) -> None:
        self.event, self.entrants, self.how = event, entrants, how
        self.private = Right.OWN in access_to(actor, event).rights
        namings = [member for one in entrants for member in one.members]
        first = event if how.entrants_first else None
        self.lookup = Lookup(actor, event.olympiad, plan, namings, first)
        self.updates = Updates(actor, event.olympiad, self.lookup.roster)
        self.entries, self.entered = event.entries.in_bulk(), entrants_of(event)
        self.by_member = {who: pk for pk, one in self.entered.items() for who, _n in one.members}
        self.by_team = {
            fold(one.name): pk
            for pk, one in self.entered.items()
            if self.entries[pk].team or len(one.members) > 1
        }
        self.taken = Taken(event)
        self.unsaved: Unsaved = []
        self._lines: dict[object, Entrant] = {}  # by member, or by entry for a team's name

    def matched(self) -> Iterator[tuple[Entrant, list[Asked]]]:
        """A team that is given by its name alone has no members to match."""
        members = [
            [m for naming in one.members for m in self.lookup.members(naming)]
            for one in self.entrants
        ]
        for one, theirs in zip(self.entrants, members, strict=True):
            if self._team_named(one):
                theirs.clear()
        asked = iter(self.lookup.match([member for theirs in members for member in theirs]))
        for one, theirs in zip(self.entrants, members, strict=True):
            yield one, [next(asked) for _member in theirs]

    def is_skipped(self, asked: Asked) -> bool:
        if self.how.only_new and asked.match.doubt == Doubt.TWICE:
            return False
        return self.lookup.is_skipped(asked, self.how.may_skip)

    def place(self, one: Entrant, asked: list[Asked]) -> None:
        one.found = list(map(self._find, asked))
        people = [found.participant for found in one.found]
        if len(set(map(id, people))) < len(people):
            raise Refused(_("It names a player twice."))
        entry = self._entry_of(one) if people else self._team_named(one)
        keys: list[object] = [("entry", entry)] if entry else list(map(id, people))
        earlier = next((self._lines[key] for key in keys if key in self._lines), None)
        if entry and self.how.only_new:
            raise Refused(_("%(name)s is entered twice.") % {"name": self.entered[entry].name})
        if earlier:
            self._repeat(one, earlier)
        elif entry:
            one.entry, one.known_as = self.entries[entry], self.entered[entry].name
        else:
            team = self.taken.team(one.team, len(people))
            one.entry = new_entry(self.event, team, one.rating, self.how.checked_in)
            one.new = True
            self.unsaved.append((one.entry, people))
        self._lines |= dict.fromkeys(keys, earlier or one)
        for found, member in zip(one.found, asked, strict=True):
            details = member.naming.details
            allowed = details if self.private else details.public()
            person, line = found.participant.person, member.naming.wanted
            if not self.private and not person.pk and person.suffix and (line.born or line.ids):
                # They are not stored, but must tell the namesakes apart in the next import.
                remember(person, line._replace(text=str(member.match.label)))
            one.filled += self.updates.give(found, member.naming, allowed)[1]

    def _find(self, asked: Asked) -> Found:
        repeated = self.how.only_new and asked.match.doubt == Doubt.TWICE
        found = None if repeated else self.lookup.find(asked, self.event)
        if found and not (self.how.only_new and self._is_entered(found)):
            return found
        if not self.how.namesakes:
            person = found.participant.person_id if found else None
            twice = entered_twice(self.lookup.roster, asked.match._replace(person=person))
            raise Refused(twice.message, "namesakes")
        return Found(self.lookup.roster.add(asked.match.label), Who.NEW)

    def _is_entered(self, found: Found) -> bool:
        return found.participant.pk in self.by_member or id(found.participant) in self._lines

    def _team_named(self, one: Entrant) -> int | None:
        if not self.by_team or one.team or len(one.members) > 1:
            return None
        text = one.members[0].text
        return self.by_team.get(fold(text)) or self.by_team.get(fold(str(read_label(text))))

    def _entry_of(self, one: Entrant) -> int | None:
        members = {found.participant.pk for found in one.found}
        entry = next((self.by_member[who] for who in members if who in self.by_member), None)
        if entry and members != {who for who, _name in self.entered[entry].members}:
            message = _("This overlaps with the entry of %(name)s, which has other members.")
            raise Refused(message % {"name": self.entered[entry].name})
        return entry

    def _repeat(self, one: Entrant, earlier: Entrant) -> None:
        """Two spellings that were merged, or answered, as one person."""
        ours, theirs = ({id(f.participant) for f in each.found} for each in (one, earlier))
        if not self.how.may_repeat or (ours and theirs and ours != theirs):
            message = _("%(name)s is on line %(line)d already.")
            raise Refused(message % {"name": earlier.name, "line": earlier.line.number})
        one.entry, one.rating = earlier.entry, None
