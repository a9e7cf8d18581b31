"""Importing an event's entries. The import of a final ranking uses the same functions."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from tournaments.core.bulk import update_all
from tournaments.core.changes import log
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, access_to
from tournaments.entries.services.entries import (
    NewEntry,
    RefusedEntries,
    Unsaved,
    save_entries,
    unsaved_entries,
)
from tournaments.files.imports import headings
from tournaments.files.imports.base import Action, Fault, Importer, Plan, Step
from tournaments.files.imports.people import Details, Edits, People, lacks_a_name, surname_text
from tournaments.files.imports.table import Line, Shape
from tournaments.files.imports.values import Numbers, quoted, text_in
from tournaments.models import Entry, Event, User
from tournaments.models.entries import MAX_RATING
from tournaments.people.services.roster import Roster
from tournaments.rules.names import fold

MEMBERS = headings.numbered("member", gettext_lazy("Member"), "member, player, partner", 8)
COLUMNS = (*headings.PERSON, headings.RATING, headings.TEAM, headings.STATUS, *MEMBERS)


@dataclass
class Entrant:
    """One entry as the file gives it. `plan_entries` fills in `entry`, `new` and `filled`."""

    line: Line
    team: str
    rating: float | None
    members: dict[str, Details] = field(default_factory=dict)
    surnames: dict[str, str] = field(default_factory=dict)  # by member
    entry: Entry | None = None
    new: bool = False
    filled: list[str] = field(default_factory=list)  # details that its members lacked

    @property
    def name(self) -> str:
        return self.team or " & ".join(self.members)

    def as_new(self) -> NewEntry:
        if len(self.members) == 1 and not self.team:
            return NewEntry(self.name, self.rating)
        return NewEntry(self.team, self.rating, members=list(self.members))


def lacks_an_entrant(keys: set[str]) -> str:
    return "" if {"member-1", "member-2"} <= keys else lacks_a_name(keys)


def entrants_in(plan: Plan, event: Event) -> list[Entrant]:
    lines, choices = plan.lines(), plan.table.choices
    people = People(lines, choices, event.olympiad)
    ratings = Numbers((line.get("rating") for line in lines), choices.decimal, choices.separator)
    entrants: list[Entrant] = []
    teams: dict[str, Entrant] = {}
    for line in lines:
        with plan.at(line):
            team, name = text_in(line, "team"), people.name(line)
            names = [text_in(line, column.key) for column in MEMBERS if column.key in line.cells]
            if len(names) > 1 and not team:
                team, name = name, ""
            names = [name, *names] if name or not names else names
            for name in names:
                people.claim(name, line)
            entrant = Entrant(line, team, _rating(ratings, line))
            details = people.details(line)
            if len(names) > 1:  # nothing says whose date of birth it is
                details = Details(details.country, details.club)
            if team:
                entrant = teams.setdefault(fold(team), entrant)
            if not entrant.members:
                entrants.append(entrant)
            entrant.members |= dict.fromkeys(names, details)
            entrant.surnames |= {name: people.surname(line, name) for name in names}
    return entrants


def _rating(ratings: Numbers, line: Line) -> float | None:
    rating = ratings.read(line.get("rating"))
    if rating is not None and abs(rating) > MAX_RATING:
        raise quoted(_("%(value)s is too large for a rating."), line.get("rating"))
    return None if rating is None else float(rating)


class PlannedEntries(NamedTuple):
    accepted: list[Entrant]  # those that were not refused
    roster: Roster
    edits: Edits
    unsaved: Unsaved

    def save(self, event: Event) -> None:
        self.roster.save()
        self.edits.save()
        save_entries(event, self.unsaved)


def plan_entries(actor: User, event: Event, entrants: list[Entrant], plan: Plan) -> PlannedEntries:
    """Finds each entrant's entry, or makes an unsaved one.

    Details only fill empty fields. Only an owner can import dates of birth and contact details.
    """
    private = Right.OWN in access_to(actor, event).rights
    roster = Roster(event.olympiad, [name for one in entrants for name in one.members])
    entries = event.entries.in_bulk()
    entered = entrants_of(event)
    by_member = {who: entry for entry, one in entered.items() for who, _name in one.members}
    by_name = {
        fold(one.name): entry
        for entry, one in entered.items()
        if entries[entry].team or len(one.members) > 1
    }
    edits, accepted = Edits(actor, event.olympiad, overwrite=False), []
    for one in entrants:
        with plan.at(one.line):
            if by_name and len(one.members) == 1 and not one.team and fold(one.name) in by_name:
                one.entry = entries[by_name[fold(one.name)]]  # a team, by its name alone
                accepted.append(one)
                continue
            people = [roster.participant(name) for name in one.members]
            members = [person.pk for person in people]
            if found := next((by_member[who] for who in members if who in by_member), None):
                if set(members) != {who for who, _name in entered[found].members}:
                    message = _(
                        "This overlaps with the entry of %(name)s, which has other members."
                    )
                    raise Refused(message % {"name": entered[found].name})
                one.entry = entries[found]
            for person, (name, details) in zip(people, one.members.items(), strict=True):
                if roster.note_surname(person, one.surnames[name]) and person.person.pk:
                    one.filled.append(surname_text(person))
                allowed = details if private else Details(details.country, details.club)
                one.filled += filter(None, edits.give(person, allowed)[1:])
            accepted.append(one)
    unsaved = _new_entries(event, [one for one in accepted if one.entry is None], roster, plan)
    roster.prepare()
    return PlannedEntries(accepted, roster, edits, unsaved)


def _new_entries(event: Event, new: list[Entrant], roster: Roster, plan: Plan) -> Unsaved:
    try:
        unsaved = unsaved_entries(event, [one.as_new() for one in new], roster) if new else []
    except RefusedEntries as refusal:
        plan.faults += [Fault(new[at].line.number, f.message) for at, f in refusal.faults.items()]
        return []
    for one, (entry, members) in zip(new, unsaved, strict=True):
        one.entry, one.new = entry, True
        for member, name in zip(members, one.members, strict=True):
            roster.note_surname(member, one.surnames[name])  # a column outranks capitals
    return unsaved


class EntriesImporter(Importer):
    right = Right.RUN
    shape = Shape(COLUMNS, lacks_an_entrant)

    def fill_plan(self, plan: Plan) -> None:
        self.rated: list[Entry] = []
        self.planned = plan_entries(self.actor, self.row, entrants_in(plan, self.row), plan)
        for one in self.planned.accepted:
            entry, before, after = one.entry, "", one.filled
            if one.team and one.new:
                after = [" & ".join(one.members), *after]
            if entry and one.rating is not None and (one.new or entry.rating != one.rating):
                after = [_rating_text(one.rating), *after]
                if not one.new:
                    before = _rating_text(entry.rating)
                    entry.rating, entry.revision = one.rating, entry.revision + 1
                    self.rated.append(entry)
            action = Action.UPDATED if after else Action.UNCHANGED
            action = Action.CREATED if one.new or not entry else action
            after = list(dict.fromkeys(after))
            plan.steps.append(Step(one.line.number, action, one.name, before, ", ".join(after)))

    def finish(self, plan: Plan) -> None:
        self.planned.save(self.row)
        update_all(Entry, self.rated, ["rating", "revision"])
        if plan.changes:
            text = gettext_noop("Imported entries: {created} added, {updated} changed.")
            log(self.actor, self.row, text, **plan.counts)


def _rating_text(rating: float | None) -> str:
    return "" if rating is None else _("rating %(rating).10g") % {"rating": rating}
