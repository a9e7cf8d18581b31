"""Who is free, who is playing and who is away, in a drop-in."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import F

from tournaments.core.entrants import entrants_of
from tournaments.models import Entry, Stage
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.rules.names import fold


class Guest(NamedTuple):
    entry: int
    name: str
    waiting_since: datetime | None


class Queue(NamedTuple):
    free: list[Guest]  # the longest waiting first
    playing: list[Guest]  # by name
    away: list[Guest]  # likewise
    free_sets: int | None  # None means enough

    @property
    def free_names(self) -> list[str]:
        return [guest.name for guest in self.free]

    @property
    def can_seat(self) -> bool:
        return len(self.free) > 1 and self.free_sets != 0


def busy_entries(stage: Stage) -> set[int]:
    matches = unfinished_matches(stage, published_matches(stage))
    return {entry for match in matches for entry in match.seats if entry not in match.absent}


def queue_of(stage: Stage, matches_in_play: int) -> Queue:
    event, busy = stage.event, busy_entries(stage)
    entries = event.entries.filter(status=Entry.Status.PLAYING)
    if stage.number > 1:
        entries = entries.filter(starts__stage=stage)
    names = entrants_of(event)
    queue = Queue([], [], [], event.sets and max(0, event.sets - matches_in_play))
    in_turn = entries.order_by(F("waiting_since").asc(nulls_last=True), "id")
    for entry, here, since in in_turn.values_list("id", "checked_in", "waiting_since"):
        group = queue.away if not here else queue.playing if entry in busy else queue.free
        group.append(Guest(entry, names[entry].name, since))
    for group in (queue.playing, queue.away):
        group.sort(key=lambda guest: fold(guest.name))
    return queue
