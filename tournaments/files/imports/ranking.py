"""Importing the final ranking of an external event."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import update_all
from tournaments.core.changes import changing, check_not_awarded, fill, log
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.long_work import batches
from tournaments.core.permissions import Right
from tournaments.events.services.events import create_event
from tournaments.files.imports.base import Importer
from tournaments.files.imports.columns import POINTS, RANK
from tournaments.files.imports.entrants import (
    COLUMNS,
    Entering,
    Entrant,
    entrants_in,
    lacks_an_entrant,
    plan_entries,
)
from tournaments.files.imports.places import Finish, finishes_of
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.files.imports.statuses import Status
from tournaments.files.imports.table import Shape
from tournaments.models import Entry, Event, Olympiad, Round, User
from tournaments.rules.entered_results import plain
from tournaments.rules.names import fold

STATUSES = {
    None: Entry.Status.PLAYING,
    Status.WITHDRAWN: Entry.Status.WITHDRAWN,
    Status.DISQUALIFIED: Entry.Status.DISQUALIFIED,
}
BATCH = 900


class RankingImporter(Importer):
    right, kind = Right.RUN, "ranking"
    shape = Shape([RANK, POINTS, *COLUMNS], lacks_an_entrant, counter=RANK.key)

    def fill_plan(self, plan: Plan) -> None:
        event = self.target
        if Round.objects.filter(stage__event=event).exists():
            message = _("%(event)s has rounds, so its ranking follows from their results.")
            raise Refused(message % {"event": event})
        entrants = entrants_in(plan, event, leaving_out=[Status.CANCELLED])
        if not entrants and not plan.faults:
            raise Refused(_("Nobody in this file took part."), "file")
        finishes = finishes_of(entrants, plan)
        self.ranked: list[Entry] = []
        self.dropped: list[int] = []
        how = Entering(entrants_first=True)
        self.planned = plan_entries(self.actor, event, entrants, plan, how)
        for one in self.planned.accepted:
            if one.entry and one.line.number in finishes:
                plan.steps.append(self._place(one, one.entry, finishes[one.line.number]))
        if not plan.faults:
            self._drop_others(plan, {one.entry.pk for one in entrants if one.entry})

    def _place(self, one: Entrant, entry: Entry, finish: Finish) -> Step:
        before = "" if entry.imported_rank is None else _text(entry)
        entry.imported_rank, entry.imported_points = finish
        entry.status = STATUSES[one.status]
        after = [_text(entry), *one.filled]
        if one.new:
            return one.step(Action.CREATED, "", after)
        if after[0] != before:
            entry.revision += 1
            self.ranked.append(entry)
        return one.step(Action.UNCHANGED if after == [before] else Action.UPDATED, before, after)

    def _drop_others(self, plan: Plan, listed: set[int]) -> None:
        """An entry that no ranking has had stays, as someone who did not come."""
        names = entrants_of(self.target).names()
        ranked = self.target.entries.exclude(imported_rank=None).order_by("imported_rank", "id")
        for entry in ranked:
            if entry.pk not in listed:
                self.dropped.append(entry.pk)
                gone = _("no longer in the event")
                plan.steps.append(Step(None, Action.UPDATED, names[entry.pk], _text(entry), gone))
        unranked = self.target.entries.filter(imported_rank=None, status=Entry.Status.PLAYING)
        if absent := [
            names[pk] for pk in unranked.values_list("pk", flat=True) if pk not in listed
        ]:
            message = _(
                "Entered here, but not in the file: %(names)s. They get no place, and do not count "
                "in the size of the field. Check that no line means one of them."
            )
            plan.warnings.append(message % {"names": abbreviated_list(absent)})

    def finish(self, plan: Plan) -> None:
        self.planned.save(self.target)
        if not plan.changes:
            return
        update_all(Entry, self.ranked, ["imported_rank", "imported_points", "status", "revision"])
        for batch in batches(self.dropped, BATCH):
            Entry.objects.filter(pk__in=batch).delete()
        Event.objects.filter(pk=self.target.pk).update(elsewhere=True)
        text = gettext_noop("Imported the final ranking: {created} added, {updated} changed.")
        log(self.actor, self.target, text, **plan.counts)


class EventImporter(RankingImporter):
    """Imports a final ranking into the event of that name, and creates the event if needed."""

    right = Right.OWN

    def __init__(self, actor: User, row: Olympiad, name: str, game: str) -> None:
        super().__init__(actor, row)
        self.name, self.game = name, game

    def fill_plan(self, plan: Plan) -> None:
        same = (event for event in self.row.events.all() if fold(event.name) == fold(self.name))
        self.target = next(same, None)
        if self.target is None:
            self.target = Event(pk=0, olympiad=self.row)  # with an id, so that it can be queried
            fill(self.target, {"name": self.name, "game": self.game})
        check_not_awarded(self.target)
        super().fill_plan(plan)

    def finish(self, plan: Plan) -> None:
        if not self.target.pk:
            self.target = create_event(self.actor, self.row, name=self.name, game=self.game)
        with changing(self.actor, Right.RUN, self.target):
            super().finish(plan)


def _text(entry: Entry) -> str:
    place, points = entry.imported_rank, entry.imported_points
    parts = [_("place %(place)d") % {"place": place} if place else _("no place")]
    if points is not None:
        parts.append(_("points %(points)s") % {"points": plain(points)})
    if entry.status != Entry.Status.PLAYING:
        parts.append(entry.get_status_display().lower())
    return ", ".join(parts)
