"""Importing an olympiad's list of people."""

import datetime
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import update_all
from tournaments.core.changes import log, renew_event_versions
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.files.batches import private_details
from tournaments.files.imports import headings
from tournaments.files.imports.base import Action, Importer, Plan, Step
from tournaments.files.imports.table import Choices, Line, Shape
from tournaments.files.imports.values import Birthdays, quoted, text_in
from tournaments.models import Olympiad, Participant, Person, User
from tournaments.models.base import new_token
from tournaments.models.people import PRIVATE
from tournaments.people.services.roster import Roster
from tournaments.rules.name_parts import holds_surname, joined, marked_surname
from tournaments.rules.names import fold, tidy

DETAILS: dict[str, Any] = {
    "country": Participant._meta.get_field("country"),
    "club": Participant._meta.get_field("club"),
    "born": Person._meta.get_field("born"),
    "contact": Person._meta.get_field("contact"),
}


class Details(NamedTuple):
    country: str = ""
    club: str = ""
    born: datetime.date | None = None
    contact: str = ""

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value}


class People:
    """Reads names and personal details from a file's lines."""

    def __init__(self, lines: Sequence[Line], choices: Choices, olympiad: Olympiad) -> None:
        self.birthdays = Birthdays((line.get("born") for line in lines), choices.dates)
        self.lines: dict[str, int] = {}
        self._everyone = Person.objects.filter(organiser=olympiad.organiser_id)

    def name(self, line: Line) -> str:
        if name := text_in(line, "name"):
            return name
        given, surname = text_in(line, "given"), text_in(line, "surname")
        name, spaced = joined(given, surname), tidy(f"{given} {surname}")
        # A Chinese, Japanese or Korean name may be in the list already with its surname last.
        return spaced if name != spaced and fold(spaced) in self._keys else name

    @staticmethod
    def surname(line: Line, name: str) -> str:
        """Returns the surname if its own column, a comma or capitals identify it, or else ""."""
        surname = text_in(line, "surname")
        return surname if surname and holds_surname(name, surname) else marked_surname(name)

    @cached_property
    def _keys(self) -> set[str]:
        return set(self._everyone.values_list("key", flat=True))

    def details(self, line: Line) -> Details:
        texts = {key: text_in(line, key) for key in ("country", "club", "contact")}
        for key, text in texts.items():
            if len(text) > (DETAILS[key].max_length or 0):
                raise quoted(_("“%(value)s” is too long."), text)
        return Details(born=self.birthdays.read(line.get("born")), **texts)

    def claim(self, name: str, line: Line) -> None:
        """Refuses a name that is empty, or that an earlier line has."""
        if not fold(name):
            raise Refused(_("It has no name."))
        if fold(name) in self.lines:
            message = _(
                "%(name)s is on line %(line)d already. If they are two people, "
                "tell them apart, as in “%(name)s (2)”."
            )
            raise Refused(message % {"name": name, "line": self.lines[fold(name)]})
        self.lines[fold(name)] = line.number


class Edits:
    """Collects changes to people's details, and saves them together. Empty cells are ignored."""

    def __init__(self, actor: User, olympiad: Olympiad, overwrite: bool) -> None:
        self.actor, self.olympiad, self.overwrite = actor, olympiad, overwrite
        self.participants: dict[int, Participant] = {}
        self.people: dict[int, Person] = {}

    def give(self, participant: Participant, details: Details) -> tuple[str, str]:
        """Applies the details, and returns the changed ones as text: before and after."""
        person, before, after = participant.person, {}, {}
        for key, value in details.given().items():
            row = person if key in PRIVATE else participant
            if (getattr(row, key) and not self.overwrite) or person.anonymised:
                continue
            old = getattr(self._readable.get(participant.pk) if key in PRIVATE else row, key, None)
            if old != value:
                setattr(row, key, value)
                before[key], after[key] = old, value
        if private := after.keys() & PRIVATE:
            person.given_at |= dict.fromkeys(private, self.olympiad.pk)
            if person.pk:
                self.people[person.pk] = person
        if after and participant.pk:
            participant.revision += 1
            self.participants[participant.pk] = participant
        return listed(before.items()), listed(after.items())

    def save(self) -> None:
        update_all(Participant, self.participants.values(), ["country", "club", "revision"])
        update_all(Person, self.people.values(), [*PRIVATE, "given_at"])
        if self.people:  # a date of birth affects age groups in all the organiser's olympiads
            self.olympiad.organiser.olympiads.update(token=new_token())
        if self.participants:
            renew_event_versions(self.olympiad.events.all())

    @cached_property
    def _readable(self) -> dict[int, Any]:
        return private_details(self.actor, self.olympiad)


def listed(details: Iterable[tuple[str, Any]]) -> str:
    return ", ".join(f"{DETAILS[key].verbose_name} {value}" for key, value in details if value)


def surname_text(participant: Participant) -> str:
    return _("surname %(surname)s") % {"surname": participant.person.surname}


def lacks_a_name(keys: set[str]) -> str:
    return "" if keys & {"name", "given", "surname"} else _("A column of names is needed.")


class PeopleImporter(Importer):
    right = Right.OWN
    shape = Shape(headings.PERSON, lacks_a_name)

    def fill_plan(self, plan: Plan) -> None:
        lines = plan.lines()
        people, wanted = People(lines, plan.table.choices, self.row), []
        for line in lines:
            with plan.at(line):
                people.claim(name := people.name(line), line)
                wanted.append((line, name, people.surname(line, name), people.details(line)))
        self.roster = Roster(self.row, [name for _line, name, *_more in wanted])
        self.edits = Edits(self.actor, self.row, overwrite=True)
        for line, name, surname, details in wanted:
            with plan.at(line):
                participant = self.roster.participant(name)
                before, after = self.edits.give(participant, details)
                if self.roster.note_surname(participant, surname, replace=True):
                    after = ", ".join(filter(None, [surname_text(participant), after]))
                action = Action.UPDATED if after else Action.UNCHANGED
                if participant.pk is None:
                    action, before, after = Action.CREATED, "", listed(details.given().items())
                plan.steps.append(Step(line.number, action, str(participant), before, after))
        self.roster.prepare()

    def finish(self, plan: Plan) -> None:
        if not plan.changes:
            return
        self.roster.save()
        self.edits.save()
        text = gettext_noop("Imported a list of people: {created} added, {updated} changed.")
        log(self.actor, self.row, text, **plan.counts)
