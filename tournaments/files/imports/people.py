"""Importing an olympiad's list of people."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.permissions import Right
from tournaments.files.imports.base import Importer
from tournaments.files.imports.columns import PERSON, STATUS
from tournaments.files.imports.person_lines import PersonLines, lacks_a_name
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.files.imports.questions import Found, Lookup, Naming
from tournaments.files.imports.table import Line, Shape
from tournaments.models import Olympiad, Participant, User
from tournaments.people.services.details import Details, Edits
from tournaments.people.services.roster import Roster, only_registered
from tournaments.rules.name_parts import marked_surname


class Updates:
    """Gives people what their lines say about them, and words the changes."""

    def __init__(self, actor: User, olympiad: Olympiad, roster: Roster) -> None:
        self.roster, self.edits = roster, Edits(actor, olympiad)
        self._registered = only_registered(olympiad)

    def give(
        self, found: Found, naming: Naming, details: Details, overwrite: bool = False
    ) -> tuple[str, list[str]]:
        """Returns what was there before, and what is new."""
        participant = found.participant
        before, given = self.edits.give(participant, details, overwrite)
        after = [given]
        surname = naming.surname or marked_surname(naming.text)
        noted = self.roster.note_surname(participant, surname, replace=overwrite)
        if noted and participant.person.pk:
            after.insert(0, _surname_text(participant))
        if found.learnt:
            after.append(_("the answer is remembered"))
        if participant.pk in self._registered:
            after.append(_("stays in the list if the registration is removed"))
        return before, list(filter(None, after))

    def save(self) -> None:
        self.roster.save()
        self.edits.save()


def _surname_text(participant: Participant) -> str:
    return _("surname %(surname)s") % {"surname": participant.person.surname}


class PeopleImporter(Importer):
    right, kind = Right.OWN, "people"
    shape = Shape([*PERSON, STATUS], lacks_a_name)

    def fill_plan(self, plan: Plan) -> None:
        reader, namings = PersonLines(plan, self.row), []
        for line in reader.lines:
            with plan.at(line):
                namings += reader.namings(line, [reader.name(line)])
        lookup = Lookup(self.actor, self.row, plan, namings)
        self.updates, seen = Updates(self.actor, self.row, lookup.roster), set()
        members = [member for naming in namings for member in lookup.members(naming)]
        for asked in lookup.match(members, correcting=True):
            naming = asked.naming
            if lookup.is_skipped(asked, may_skip=True):
                continue
            with plan.at(Line(naming.line, {})):
                found = lookup.find(asked)
                # A second line about one person only fills gaps, so they do not undo each other.
                first = id(found.participant) not in seen
                seen.add(id(found.participant))
                before, after = self.updates.give(found, naming, naming.details, overwrite=first)
                action = Action.UPDATED if after else Action.UNCHANGED
                if found.participant.pk is None and first:
                    action = Action.CREATED
                step = Step(naming.line, action, str(found.participant), before, ", ".join(after))
                plan.steps.append(step._replace(who=found.who, note=found.note))
        lookup.roster.prepare()

    def finish(self, plan: Plan) -> None:
        if not plan.changes:
            return
        self.updates.save()
        text = gettext_noop("Imported a list of people: {created} added, {updated} changed.")
        log(self.actor, self.row, text, **plan.counts)
