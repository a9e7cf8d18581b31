"""Ratings per game across an organiser's olympiads, from those that a visitor may see in full."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.generic import AnyGame
from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.permissions import Visitor
from tournaments.models import Event, Member, Official, Olympiad, Participant, Round, Score
from tournaments.rules.names import fold
from tournaments.rules.ratings import RatedGame, Rating, ratings


class Title(NamedTuple):
    """A game that has ratings of its own, and the events at which it was played."""

    key: str
    name: str
    events: list[Event]


class Rated(NamedTuple):
    rank: int
    participant: Participant
    rating: Rating


def seen_in_full(visitor: Visitor, olympiad: Olympiad) -> QuerySet[Olympiad]:
    """The organiser's olympiads that keep no name and no place from this visitor."""
    theirs = Official.objects.filter(user_id=visitor.pk or 0).values("olympiad")
    unreserved = Q(public=True, short_names=False, public_top=None)
    return Olympiad.objects.filter(unreserved | Q(pk__in=theirs), organiser=olympiad.organiser_id)


def title_of(event: Event) -> tuple[str, str]:
    """The key and name of what an event is rated as."""
    if isinstance(event.engine, AnyGame):
        name = event.discipline or event.name
        return f"{event.game}:{fold(name)}", name
    return event.game, _(event.engine.name)


def titles_for(visitor: Visitor, olympiad: Olympiad) -> dict[str, Title]:
    """By key, in the order of their names."""
    titles: dict[str, Title] = {}
    for event in Event.objects.filter(
        olympiad__in=seen_in_full(visitor, olympiad), elsewhere=False
    ):
        key, name = title_of(event)
        titles.setdefault(key, Title(key, name, [])).events.append(event)
    return dict(sorted(titles.items(), key=lambda item: fold(item[1].name)))


def chosen_title(titles: dict[str, Title], olympiad: Olympiad, event: int | None) -> Title | None:
    """That of the event with this id. Without one, the first that this olympiad has played."""
    if event is not None:
        return next((t for t in titles.values() if any(e.pk == event for e in t.events)), None)
    rounds = Round.objects.filter(stage__event__olympiad=olympiad, published=True)
    started = set(rounds.values_list("stage__event_id", flat=True))
    played = (t for t in titles.values() if any(e.pk in started for e in t.events))
    return next(chain(played, titles.values()), None)


def ratings_in(title: Title) -> dict[int, Rating]:
    """By person. Each step of a history names the event, not the game, that it came from."""
    return _ratings(title.events)


@cached(UNFILTERED)
def _ratings(events: Sequence[Event]) -> dict[int, Rating]:
    return ratings(_games(events))


def ranking(title: Title) -> list[tuple[int, int, Rating]]:
    """Rank, person and rating, the best first. Those whose ratings read the same share a rank."""
    rows: list[tuple[int, int, Rating]] = []
    best_first = sorted(ratings_in(title).items(), key=lambda item: (-item[1].rating, item[0]))
    for _shown, level in groupby(best_first, lambda item: round(item[1].rating)):
        rank = len(rows) + 1
        rows += [(rank, person, rating) for person, rating in level]
    return rows


def named(title: Title, rows: Sequence[tuple[int, int, Rating]]) -> list[Rated]:
    """Part of a ranking, with each person as they last took part in that game's olympiads."""
    participants = Participant.objects.filter(
        person__in=[person for _rank, person, _rating in rows],
        olympiad__in={event.olympiad_id for event in title.events},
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
    """In the order in which their rounds were seated, which a correction does not alter."""
    people = people_by_entry(events)
    scores = (
        Score.objects.filter(seat__round__stage__event__in=[event.pk for event in events])
        .order_by("seat__round_id", "seat__match_id", "game__number", "seat__position")
        .values_list("game_id", "seat__round__stage__event_id", "seat__entry_id", "place")
    )
    games = []
    for (_game, event), lines in groupby(scores, itemgetter(0, 1)):
        seats = list(lines)
        games.append(RatedGame(event, [people[s[2]] for s in seats], [s[3] for s in seats]))
    return games
