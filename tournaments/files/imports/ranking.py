"""Importing the final ranking of an external event."""

import re
from bisect import bisect_left

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.bulk import update_all
from tournaments.core.changes import changing, check_not_awarded, fill, log
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.events.services.events import create_event
from tournaments.files.imports import entries
from tournaments.files.imports.base import Action, Fault, Importer, Plan, Step
from tournaments.files.imports.entries import Entrant
from tournaments.files.imports.headings import POINTS, RANK
from tournaments.files.imports.table import Shape
from tournaments.files.imports.values import in_digits, quoted
from tournaments.models import Entry, Event, Olympiad, Round, User
from tournaments.rules.names import fold

PLACE = re.compile(r"(?i)[=t#]?[- ]?([0-9]{1,6})(?:[.,]0*|st|nd|rd|th)? ?(?:[=t]|- ?[0-9]+\.?)?")
AS_ABOVE = {"=", '"', "ditto", "tie", "tied"}


class RankingImporter(Importer):
    right = Right.RUN
    shape = Shape([RANK, POINTS, *entries.COLUMNS], entries.lacks_an_entrant, counter=RANK.key)

    def fill_plan(self, plan: Plan) -> None:
        event = self.target
        if Round.objects.filter(stage__event=event).exists():
            message = _("%(event)s has rounds, so its ranking follows from their results.")
            raise Refused(message % {"event": event})
        entrants = entries.entrants_in(plan, event)
        places = _places(entrants, plan)
        self.ranked: list[Entry] = []
        self.planned = entries.plan_entries(self.actor, event, entrants, plan)
        for one in self.planned.accepted:
            if one.entry and one.line.number in places:
                self._place(plan, one.entry, one.name, places[one.line.number], one)
        if plan.faults:
            return
        names, listed = entrants_of(event).names(), {one.entry.pk for one in entrants if one.entry}
        for entry in event.entries.exclude(imported_rank=None).order_by("imported_rank", "id"):
            if entry.pk not in listed:
                self._place(plan, entry, names[entry.pk], None)

    def _place(
        self, plan: Plan, entry: Entry, name: str, place: int | None, one: Entrant | None = None
    ) -> None:
        before, after = _text(entry.imported_rank), [_text(place), *(one.filled if one else ())]
        action = Action.UPDATED if after != [before] else Action.UNCHANGED
        if one and one.new:
            action, before = Action.CREATED, ""
        if entry.imported_rank != place:
            entry.imported_rank, entry.revision = place, entry.revision + 1
            self.ranked += [entry] if entry.pk else []
        text = ", ".join(dict.fromkeys(after))
        plan.steps.append(Step(one.line.number if one else None, action, name, before, text))

    def finish(self, plan: Plan) -> None:
        self.planned.save(self.target)
        if not plan.changes:
            return
        update_all(Entry, self.ranked, ["imported_rank", "revision"])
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


def _text(place: int | None) -> str:
    return _("place %(place)d") % {"place": place} if place else _("no place")


def _places(entrants: list[Entrant], plan: Plan) -> dict[int, int]:
    """Returns places by line number. A file with only names is taken to be in ranking order."""
    if RANK.key not in plan.table.keys:
        if any(not key and plan.table.examples(at) for at, key in enumerate(plan.table.keys)):
            raise Refused(_("Say which column holds the places."), "columns")
        return {one.line.number: place for place, one in enumerate(entrants, 1)}
    places: dict[int, int] = {}
    above = None
    for one in entrants:
        with plan.at(one.line):
            above = places[one.line.number] = _place_in(in_digits(one.line.get(RANK.key)), above)
    if not plan.faults:
        order = sorted(places.values())
        message = _("Place %(place)d has only %(ahead)d ahead of it. List everyone who took part.")
        for line, place in places.items():
            if place > (ahead := bisect_left(order, place)) + 1:
                plan.faults.append(Fault(line, message % {"place": place, "ahead": ahead}))
    return places


def _place_in(text: str, above: int | None) -> int:
    if above and text.casefold() in AS_ABOVE:
        return above
    if not text:
        raise Refused(_("It has no place. If it shares the one above, write “=”."))
    found = PLACE.fullmatch(text)
    if not found or not int(found[1]):
        raise quoted(_("“%(value)s” is not a place such as 3 or 2=."), text)
    return int(found[1])
