"""One person's events and ratings across the olympiads that a visitor may see in full."""

from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.permissions import Access, Visitor
from tournaments.models import Entry, Event, Member, Participant, Round
from tournaments.ratings.queries.ratings import (
    RatingList,
    ratings_in,
    fully_visible,
    rated_as,
    rating_lists,
)
from tournaments.rules.ratings import Rating
from tournaments.standings.queries.standings import order_of


class Appearance(NamedTuple):
    entry: Entry
    place: int | None  # None until they have played
    field: int


class Career(NamedTuple):
    appearances: list[Appearance]  # the latest first
    ratings: list[tuple[RatingList, Rating]]


def career_of(visitor: Visitor, participant: Participant, access: Access) -> Career:
    # Even a result from another olympiad would reveal whose short name this is.
    if access.short_names:
        return Career([], [])
    members = Member.objects.filter(
        participant__person=participant.person_id,
        event__olympiad__in=fully_visible(visitor, participant.olympiad),
    ).select_related("entry__event__olympiad")
    entries = [member.entry for member in members.order_by("-event__olympiad_id", "-event_id")]
    rounds = Round.objects.filter(stage__event__in=members.values("event"), published=True)
    started = set(rounds.values_list("stage__event_id", flat=True))
    appearances = []
    for entry in entries:
        places = _places(entry.event) if entry.event_id in started or entry.event.elsewhere else {}
        appearances.append(Appearance(entry, places.get(entry.pk), len(places)))
    played = {rated_as(one.entry.event)[0] for one in appearances if one.place}
    lists = [one for one in rating_lists(visitor, participant.olympiad).values() if one.key in played]
    rated = [(game, ratings_in(game).get(participant.person_id)) for game in lists]
    return Career(appearances, [(game, rating) for game, rating in rated if rating])


@cached(UNFILTERED)
def _places(event: Event) -> dict[int, int]:
    return {p.entry: p.rank for p in order_of(event) if p.took_part}
