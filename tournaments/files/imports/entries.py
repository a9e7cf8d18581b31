"""Importing an event's entries."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.permissions import Right
from tournaments.files.batches import update_all
from tournaments.files.imports.base import Action, Importer, Plan, Step
from tournaments.files.imports.entrants import COLUMNS, enter_all, entrants_in, lacks_an_entrant
from tournaments.files.imports.table import Shape
from tournaments.models import Entry


class EntriesImporter(Importer):
    right = Right.RUN
    shape = Shape(COLUMNS, lacks_an_entrant)

    def work_out(self, plan: Plan) -> None:
        self.rated: list[Entry] = []
        for one in enter_all(self.actor, self.row, entrants_in(plan, self.row), plan):
            entry, before, after = one.entry, "", one.filled
            if one.team and one.new:
                after = [" & ".join(one.members), *after]
            if entry and one.rating is not None and (one.new or entry.rating != one.rating):
                after = [_rating(one.rating), *after]
                if not one.new:
                    before = _rating(entry.rating)
                    entry.rating, entry.revision = one.rating, entry.revision + 1
                    self.rated.append(entry)
            action = Action.UPDATED if after else Action.UNCHANGED
            action = Action.CREATED if one.new or not entry else action
            after = list(dict.fromkeys(after))
            plan.steps.append(Step(one.line.number, action, one.name, before, ", ".join(after)))

    def finish(self, plan: Plan) -> None:
        update_all(Entry, self.rated, ["rating", "revision"])
        text = gettext_noop("Imported entries: {created} added, {updated} changed.")
        log(self.actor, self.row, text, **plan.counts)


def _rating(rating: float | None) -> str:
    return "" if rating is None else _("rating %(rating).10g") % {"rating": rating}
