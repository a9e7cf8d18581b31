"""The outcome of one match, from the places in its games. Seats are numbered from 0."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from games.scoring import places as places_by
from tournaments.rules.figures import exact
from tournaments.rules.results import PointSystem, Scoring, SharedFirst

Places = tuple[int | None, ...]

ZERO = Fraction(0)


class MatchFacts(NamedTuple):
    """Everything that a match's points depend on. A cache key, shared by many matches."""

    seats: int
    games: tuple[tuple[int, Places], ...]
    absent: tuple[int, ...]
    ended: bool
    through: int  # how many go through from a knockout match; 0 in other formats


class Outcome(NamedTuple):
    won: tuple[int, ...]  # each seat's points, in 1/unit
    unit: int
    places: tuple[int, ...]  # in the match as a whole
    games: dict[int, Places]  # by number; only games that count and that two or more played
    absent: tuple[int, ...]
    over: bool
    due: int  # the highest game number that may be entered
    through: tuple[int, ...]  # the seats that go through in a knockout, best first

    @property
    def points(self) -> tuple[Fraction, ...]:
        return tuple([exact(won, self.unit) for won in self.won])


class PointsScale(NamedTuple):
    """Points in units of 1/unit, chosen so that any shared place divides exactly."""

    unit: int
    places: tuple[int, ...]
    match: tuple[int, ...]
    shared_first: SharedFirst


def points_by_place(scoring: Scoring) -> tuple[Fraction, ...]:
    """Return the points for each place in one game. Lower places earn nothing."""
    return scoring.place_points if scoring.system is PointSystem.PLACES else (Fraction(1),)


@lru_cache(maxsize=8192)
def outcome_of(facts: MatchFacts, scoring: Scoring) -> Outcome:
    scheduled, scale = scoring.games_per_match, _points_scale(scoring, facts.seats)
    entered = dict(sorted(facts.games))
    games = {number: places for number, places in entered.items() if number <= scheduled}
    present = [seat for seat in range(facts.seats) if seat not in facts.absent]
    missing = scheduled - len(games)
    totals = _add_games([0] * facts.seats, games.values(), scale)
    # A knockout match needs a winner, and no tie between who goes through and who does not.
    cuts = {1, facts.through} if 1 < facts.through < facts.seats else {1}
    if scoring.stop_when_decided and all(_decided(totals, missing, cut, scale) for cut in cuts):
        missing = 0
    walkover = bool(facts.absent) and len(present) < 2
    if walkover:
        for seat in present:
            totals[seat] += missing * scale.places[0]
    over = walkover or facts.ended or not missing

    keys = _sort_keys(totals, games, present)
    due = scheduled
    while facts.through and over and _tied_at_cut(keys, cuts, present):
        due += 1
        if due in entered:
            games[due] = entered[due]
            keys = [(*key, -(at or facts.seats)) for key, at in zip(keys, games[due], strict=True)]
            totals = _add_games(totals, [games[due]], scale)
        else:
            over = False

    places = places_by(keys)
    played = {number: game for number, game in games.items() if len(game) - game.count(None) > 1}
    if scoring.system is PointSystem.MATCH:
        took_part = [
            seat in present or any(g[seat] for g in played.values()) for seat in range(len(keys))
        ]
        order = keys if facts.through else totals
        totals = _match_points(order, took_part, scale) if over else [0] * facts.seats
    through = _through(places, present, facts.through) if over and facts.through else ()
    return Outcome(tuple(totals), scale.unit, places, played, facts.absent, over, due, through)


@lru_cache(maxsize=256)
def _points_scale(scoring: Scoring, seats: int) -> PointsScale:
    worth = (*points_by_place(scoring), *[ZERO] * seats)[:seats]
    unit = lcm(*range(1, seats + 1)) * lcm(*(p.denominator for p in worth + scoring.match_points))
    return PointsScale(
        unit,
        tuple(int(points * unit) for points in worth),
        tuple(int(points * unit) for points in scoring.match_points),
        scoring.shared_first,
    )


@lru_cache(maxsize=1024)
def _game_points(places: Places, scale: PointsScale) -> tuple[int, ...]:
    points = []
    for place in places:
        if place is None:
            points.append(0)
            continue
        ahead = sum(other is not None and other < place for other in places)
        covered = scale.places[ahead : ahead + places.count(place)]
        if ahead or scale.shared_first is SharedFirst.SPLIT:
            points.append(sum(covered) // len(covered))
        else:
            points.append(covered[0 if scale.shared_first is SharedFirst.EACH else -1])
    return tuple(points)


def _add_games(totals: list[int], games: Iterable[Places], scale: PointsScale) -> list[int]:
    each = [_game_points(places, scale) for places in games]
    return list(map(sum, zip(totals, *each, strict=True)))


def _decided(totals: list[int], missing: int, cut: int, scale: PointsScale) -> bool:
    order = sorted(totals, reverse=True)
    swing = missing * (max(scale.places) - min(scale.places))
    return cut < len(order) and order[cut - 1] - order[cut] > swing


def _sort_keys(
    totals: list[int], games: dict[int, Places], present: list[int]
) -> list[tuple[Any, ...]]:
    """Points, then (except for the leaders) best places, so that one game has a runner-up."""
    lead = max(totals)
    keys = []
    for seat, total in enumerate(totals):
        finishes = [] if total == lead > 0 else [game[seat] for game in games.values()]
        keys.append((total, seat in present, *map(finishes.count, range(1, len(totals) + 1))))
    return keys


def _tied_at_cut(keys: list[tuple[Any, ...]], cuts: set[int], present: list[int]) -> bool:
    order = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
    return len(present) > 1 and any(
        order[cut] in present and keys[order[cut - 1]] == keys[order[cut]] for cut in cuts
    )


def _match_points(order: Sequence[Any], took_part: list[bool], scale: PointsScale) -> list[int]:
    win, draw, loss = scale.match
    rivals = [key for key, here in zip(order, took_part, strict=True) if here]
    best = max(rivals, default=None)
    first = win if rivals.count(best) == 1 else draw
    return [
        (first if key == best else loss) if here else 0
        for key, here in zip(order, took_part, strict=True)
    ]


def _through(places: tuple[int, ...], present: list[int], cut: int) -> tuple[int, ...]:
    """An absent player goes through only if already ahead of someone who is present."""
    best = sorted(range(len(places)), key=places.__getitem__)[:cut]
    return tuple(
        seat
        for seat in best
        if seat in present or any(places[seat] < places[other] for other in present)
    )
