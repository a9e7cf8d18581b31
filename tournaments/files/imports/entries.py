"""Importing an event's entries, from a file or from the box of names."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import update_all
from tournaments.core.changes import log
from tournaments.core.permissions import Right
from tournaments.entries.services.entries import log_entered
from tournaments.files.imports.base import Importer
from tournaments.files.imports.entrants import (
    COLUMNS,
    Entering,
    lacks_an_entrant,
    plan_entries,
    read_entrants,
)
from tournaments.files.imports.person_lines import PersonLines
from tournaments.files.imports.plan import Action, Plan
from tournaments.files.imports.table import Shape
from tournaments.models import Entry, Event, User
from tournaments.people.services.roster import Roster
from tournaments.rules.matching import Wanted


class EntriesImporter(Importer):
    right, kind = Right.RUN, "entries"
    how = Entering(may_skip=True, may_repeat=True)
    shape = Shape(COLUMNS, lacks_an_entrant)

    def fill_plan(self, plan: Plan) -> None:
        self.rated: list[Entry] = []
        reader = PersonLines(plan, self.row.olympiad)
        entrants = read_entrants(plan, reader)
        self.planned = plan_entries(self.actor, self.row, entrants, plan, self.how)
        for one in self.planned.accepted:
            entry, before, after = one.entry, "", one.filled
            if one.team and one.new:
                after = [" & ".join(str(found.participant) for found in one.found), *after]
            if entry and one.rating is not None and (one.new or entry.rating != one.rating):
                after = [_rating_text(one.rating), *after]
                if not one.new:
                    before = _rating_text(entry.rating)
                    entry.rating, entry.revision = one.rating, entry.revision + 1
                    self.rated.append(entry)
            action = Action.UPDATED if after else Action.UNCHANGED
            plan.steps.append(one.step(Action.CREATED if one.new else action, before, after))
        if reader.cancelled and plan.is_valid:
            self._warn_of_cancelled(plan, [reader.name(line) for line in reader.cancelled])

    def _warn_of_cancelled(self, plan: Plan, names: list[str]) -> None:
        """They may have been entered from an earlier copy of the list, or have booked again."""
        roster = Roster(self.row.olympiad, names)
        people = [match.person for match in roster.match(list(map(Wanted, names))) if match.person]
        listed = {f.participant.person_id for one in self.planned.accepted for f in one.found}
        playing = self.row.members.filter(entry__status=Entry.Status.PLAYING)
        left = set(playing.values_list("participant__person", flat=True)) - listed
        message = _(
            "%(name)s is marked as not taking part, but is entered. Remove or withdraw them."
        )
        plan.warnings += [message % {"name": roster.known[p].label} for p in people if p in left]

    def finish(self, plan: Plan) -> None:
        self.planned.save(self.row)
        update_all(Entry, self.rated, ["rating", "revision"])
        if plan.changes:
            self.log(plan)

    def log(self, plan: Plan) -> None:
        text = gettext_noop("Imported entries: {created} added, {updated} changed.")
        log(self.actor, self.row, text, **plan.counts)


class NamesImporter(EntriesImporter):
    """At the desk, a name that is entered already is a mistake or another person's."""

    shape = EntriesImporter.shape._replace(typed=True)

    def __init__(self, actor: User, row: Event, namesakes: bool, later: bool) -> None:
        super().__init__(actor, row)
        self.how = Entering(may_skip=True, only_new=True, namesakes=namesakes, checked_in=not later)

    def log(self, plan: Plan) -> None:
        log_entered(self.actor, self.row, [entry for entry, _members in self.planned.unsaved])


def _rating_text(rating: float | None) -> str:
    return "" if rating is None else _("rating %(rating).10g") % {"rating": rating}
