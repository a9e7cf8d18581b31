"""The lower part of a person's page: their timetable, results, places and titles."""

from typing import NamedTuple

from django.db.models import Max, Q
from django.utils import timezone

from tournaments.models import Entry, Event, Olympiad, Participant
from tournaments.models.awards import Title
from tournaments.models.schedule import Session
from tournaments.my_page.queries.everyones_results import (
    RoundLine,
    Standing,
    places_in_titles,
    rounds_in,
    standings_in,
)
from tournaments.rules.clashes import clashing_events
from tournaments.schedule.queries import sessions_of

WITH_MATCHES = 4  # the latest events, whose matches are listed


class Appointment(NamedTuple):
    session: Session
    clashes: list[Event]


class Played(NamedTuple):
    entry: Entry
    standing: Standing | None
    place_is_public: bool
    rounds: list[RoundLine]


class TitlePlace(NamedTuple):
    title: Title
    rank: int | None  # None where the public is not shown that far down
    total: float
    final: bool


def week_of(participant: Participant) -> list[Appointment]:
    """Their sessions that have not ended."""
    theirs = sessions_of(participant.olympiad, participant).filter(event__awarded_at=None)
    sessions = list(theirs.filter(ends_at__gt=timezone.now()))
    overlaps = clashing_events((one.starts_at, one.ends_at, one.pk) for one in sessions)
    return [
        Appointment(
            one,
            [
                o.event
                for o in sessions
                if o.pk in overlaps.get(one.pk, ()) and o.event != one.event
            ],
        )
        for one in sessions
    ]


def results_of(participant: Participant) -> list[Played]:
    """The events in which they have been seated, the latest first, and then the external ones."""
    latest = Max("seats__round", filter=Q(seats__round__published=True), default=0)
    entries = Entry.objects.filter(members__participant=participant).annotate(latest=latest)
    begun = entries.filter(Q(latest__gt=0) | Q(event__elsewhere=True)).select_related("event")
    found = []
    for number, entry in enumerate(begun.order_by("-latest", "-id")):
        olympiad = entry.event.olympiad = participant.olympiad
        standing = standings_in(entry.event).get(entry.pk)
        rounds = rounds_in(entry.event).get(entry.pk, []) if number < WITH_MATCHES else []
        is_public = standing is not None and _is_public(olympiad, standing.rank)
        found.append(Played(entry, standing, is_public, rounds))
    return found


def titles_held(participant: Participant) -> list[TitlePlace]:
    olympiad, found = participant.olympiad, []
    for title, final, places in places_in_titles(olympiad):
        if participant.pk in places:
            rank, total = places[participant.pk]
            found.append(
                TitlePlace(title, rank if _is_public(olympiad, rank) else None, total, final)
            )
    return found


def _is_public(olympiad: Olympiad, rank: int) -> bool:
    """Where only the top places are public, a child is not told that they came last."""
    return rank <= (olympiad.public_top or rank)
