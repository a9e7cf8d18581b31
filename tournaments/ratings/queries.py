"""Ratings and people's past events, from the olympiads that a visitor may see in full."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.generic import AnyGame
from tournaments.core.cache import UNFILTERED, LRUCache, cache_key, cached
from tournaments.core.permissions import Access, Visitor
from tournaments.models import Entry, Event, Member, Official, Olympiad, Participant, Round, Score
from tournaments.rules.names import fold
from tournaments.rules.ratings import RatedGame, Rating, ratings
from tournaments.standings.queries.standings import order_of

# The seconds for which signed-out visitors' ratings are reused, from so many entries.
LAGS = ((10_000, 10), (1000, 1.8))

GamesByRound = dict[int, list[RatedGame]]


class RatingList(NamedTuple):
    """A game with its own ratings, and the events in which it was played."""

    key: str
    name: str
    events: list[Event]


class RecentLists(NamedTuple):
    lists: dict[str, RatingList]
    until: float  # by `time.monotonic`


_recent: LRUCache[RecentLists] = LRUCache(16)
_ratings: LRUCache[dict[int, Rating]] = LRUCache(128)
_rounds: LRUCache[GamesByRound] = LRUCache(4096)  # by event


class Rated(NamedTuple):
    rank: int
    participant: Participant
    rating: Rating


def fully_visible(visitor: Visitor, olympiad: Olympiad) -> QuerySet[Olympiad]:
    """Returns the organiser's olympiads that hide no names or places from this visitor."""
    theirs = Official.objects.filter(user_id=visitor.pk or 0).values("olympiad")
    open_to_all = Q(public=True, short_names=False, public_top=None)
    return Olympiad.objects.filter(open_to_all | Q(pk__in=theirs), organiser=olympiad.organiser_id)


def rated_as(event: Event) -> tuple[str, str]:
    """Returns the key and name of the rating list that an event counts for."""
    if isinstance(event.engine, AnyGame):
        name = event.discipline or event.name
        return f"{event.game}:{fold(name)}", name
    return event.game, _(event.engine.name)


def rating_lists(
    visitor: Visitor, olympiad: Olympiad, may_lag: bool = False
) -> dict[str, RatingList]:
    """Returns the rating lists by key, in name order.

    With `may_lag`, large ones are reused for a while. Their events then keep their old versions,
    so the ratings that were cached for those are reused too.
    """
    olympiads = sorted(fully_visible(visitor, olympiad).values_list("id", flat=True))
    if not may_lag:
        return _lists_in(olympiads)
    key, now = cache_key("rating-lists", UNFILTERED, olympiads), time.monotonic()
    recent = _recent.get(key)
    if not recent or now >= recent.until:
        entries = Entry.objects.filter(event__olympiad__in=olympiads).count()
        lag = next((seconds for least, seconds in LAGS if entries >= least), 0)
        recent = _recent.set(key, RecentLists(_lists_in(olympiads), now + lag))
    return recent.lists


def _lists_in(olympiads: list[int]) -> dict[str, RatingList]:
    lists: dict[str, RatingList] = {}
    for event in Event.objects.filter(olympiad__in=olympiads, elsewhere=False):
        key, name = rated_as(event)
        lists.setdefault(key, RatingList(key, name, [])).events.append(event)
    return dict(sorted(lists.items(), key=lambda item: fold(item[1].name)))


def chosen_list(
    lists: dict[str, RatingList], olympiad: Olympiad, event: int | None
) -> RatingList | None:
    """Returns the list of the event with this id, or else the first that this olympiad played."""
    if event is not None:
        return next((one for one in lists.values() if any(e.pk == event for e in one.events)), None)
    rounds = Round.objects.filter(stage__event__olympiad=olympiad, published=True)
    started = set(rounds.values_list("stage__event_id", flat=True))
    played = (one for one in lists.values() if any(e.pk in started for e in one.events))
    return next(chain(played, lists.values()), None)


def ratings_in(events: Sequence[Event]) -> dict[int, Rating]:
    """Returns the ratings by person id. Each step of a history holds its event's id."""
    key = cache_key("ratings", UNFILTERED, events, worded=False)
    return _ratings.get_or_compute(key, lambda: ratings(_games(events)))


def ranking(game: RatingList) -> list[tuple[int, int, Rating]]:
    """Returns rank, person id and rating, the best first. Equal rounded ratings share a rank."""
    rows: list[tuple[int, int, Rating]] = []
    best_first = sorted(ratings_in(game.events).items(), key=lambda one: (-one[1].rating, one[0]))
    for _shown, level in groupby(best_first, lambda item: round(item[1].rating)):
        rank = len(rows) + 1
        rows += [(rank, person, rating) for person, rating in level]
    return rows


def with_participants(game: RatingList, rows: Sequence[tuple[int, int, Rating]]) -> list[Rated]:
    """Replaces the person id in each row of a ranking with that person's latest participant."""
    participants = Participant.objects.filter(
        person__in=[person for _rank, person, _rating in rows],
        olympiad__in={event.olympiad_id for event in game.events},
    ).select_related("person")
    latest = {one.person_id: one for one in participants.order_by("olympiad_id")}
    return [Rated(rank, latest[who], rating) for rank, who, rating in rows if who in latest]


def people_by_entry(events: Iterable[Event]) -> defaultdict[int, list[int]]:
    members = Member.objects.filter(event__in=[event.pk for event in events]).order_by("id")
    people = defaultdict(list)
    for entry, person in members.values_list("entry_id", "participant__person_id"):
        people[entry].append(person)
    return people


def _games(events: Sequence[Event]) -> list[RatedGame]:
    """Returns the games in the order of their rounds, which a correction does not change."""
    keys = {event: cache_key("rated-games", UNFILTERED, event, worded=False) for event in events}
    found = {event: _rounds.get(key) for event, key in keys.items()}
    if changed := [event for event in events if found[event] is None]:
        loaded = _load_rounds(changed)
        found |= {event: _rounds.set(keys[event], loaded[event.pk]) for event in changed}
    rounds = {pk: games for each in found.values() for pk, games in (each or {}).items()}
    return [game for pk in sorted(rounds) for game in rounds[pk]]


def _load_rounds(events: Sequence[Event]) -> dict[int, GamesByRound]:
    people = people_by_entry(events)
    scores = (
        Score.objects.filter(seat__round__stage__event__in=[event.pk for event in events])
        .order_by("seat__round_id", "seat__match_id", "game__number", "seat__position")
        .values_list("seat__round__stage__event", "seat__round", "game", "seat__entry", "place")
    )
    loaded: dict[int, GamesByRound] = {event.pk: {} for event in events}
    for (event, round_id, _game), lines in groupby(scores, itemgetter(0, 1, 2)):
        seats = list(lines)
        game = RatedGame(event, [people[s[3]] for s in seats], [s[4] for s in seats])
        loaded[event].setdefault(round_id, []).append(game)
    return loaded


class Appearance(NamedTuple):
    entry: Entry
    place: int | None  # None until they have played
    field: int


class Career(NamedTuple):
    appearances: list[Appearance]  # the latest first
    ratings: list[tuple[RatingList, Rating]]


def career_of(
    visitor: Visitor, participant: Participant, access: Access, may_lag: bool = False
) -> Career:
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
    lists = rating_lists(visitor, participant.olympiad, may_lag)
    rated = [
        (game, ratings_in(game.events).get(participant.person_id))
        for game in lists.values()
        if game.key in played
    ]
    return Career(appearances, [(game, rating) for game, rating in rated if rating])


@cached(UNFILTERED, in_memory=256, worded=False)
def _places(event: Event) -> dict[int, int]:
    return {p.entry: p.rank for p in order_of(event) if p.took_part}
