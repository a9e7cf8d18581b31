"""How one match stands, from the places in its games. Seats are counted from 0."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from tournaments.rules.figures import exact
from tournaments.rules.results import PointSystem, Scoring, SharedFirst

Places = tuple[int | None, ...]

ZERO = Fraction(0)
ONE = Fraction(1)


class Shape(NamedTuple):
    """All that bears on a match's points. Thousands of matches share a few dozen shapes."""

    seats: int
    games: tuple[tuple[int, Places], ...]
    absent: tuple[int, ...]
    ended: bool
    through: int  # how many go on from a knockout match; 0 in other formats


class Outcome(NamedTuple):
    won: tuple[int, ...]  # each seat's points, in 1/unit
    unit: int
    places: tuple[int, ...]  # in the match as a whole
    games: dict[int, Places]  # by number: those that count, and that two or more really played
    absent: tuple[int, ...]
    over: bool
    due: int  # the highest game number that may be entered
    through: tuple[int, ...]  # the seats that go on in a knockout, best first

    @property
    def points(self) -> tuple[Fraction, ...]:
        return tuple([exact(won, self.unit) for won in self.won])


class Tariff(NamedTuple):
    """A table's scoring in whole numbers of 1/unit, however a place comes to be shared."""

    unit: int
    places: tuple[int, ...]
    match: tuple[int, ...]
    shared_first: SharedFirst


def shared_places(keys: Sequence[Any]) -> tuple[int, ...]:
    """Places by highest key, skipping after a shared one: 1, 2, 2, 4."""
    order = sorted(keys, reverse=True)
    return tuple([1 + order.index(key) for key in keys])


def prizes(scoring: Scoring) -> tuple[Fraction, ...]:
    """What each place in one game is worth. Places beyond these earn nothing."""
    return scoring.place_points if scoring.system is PointSystem.PLACES else (ONE,)


@lru_cache(maxsize=8192)
def judge(shape: Shape, scoring: Scoring) -> Outcome:
    preset, tariff = scoring.games_per_match, _tariff(scoring, shape.seats)
    entered = dict(sorted(shape.games))
    games = {number: places for number, places in entered.items() if number <= preset}
    present = [seat for seat in range(shape.seats) if seat not in shape.absent]
    missing = preset - len(games)
    totals = _added([0] * shape.seats, games.values(), tariff)
    # Any knockout match needs a winner, as well as a clear line under those who go on.
    cuts = {1, shape.through} if 1 < shape.through < shape.seats else {1}
    if scoring.stop_when_decided and all(_decided(totals, missing, cut, tariff) for cut in cuts):
        missing = 0
    walkover = bool(shape.absent) and len(present) < 2
    if walkover:
        for seat in present:
            totals[seat] += missing * tariff.places[0]
    over = walkover or shape.ended or not missing

    keys = _merits(totals, games, present)
    due = preset
    while shape.through and over and _level(keys, cuts, present):
        due += 1
        if due in entered:
            games[due] = entered[due]
            keys = [(*key, -(at or shape.seats)) for key, at in zip(keys, games[due], strict=True)]
            totals = _added(totals, [games[due]], tariff)
        else:
            over = False

    places = shared_places(keys)
    played = {number: game for number, game in games.items() if len(game) - game.count(None) > 1}
    if scoring.system is PointSystem.MATCH:
        came = [
            seat in present or any(g[seat] for g in played.values()) for seat in range(len(keys))
        ]
        order = keys if shape.through else totals
        totals = _match_points(order, came, tariff) if over else [0] * shape.seats
    through = _through(places, present, shape.through) if over and shape.through else ()
    return Outcome(tuple(totals), tariff.unit, places, played, shape.absent, over, due, through)


@lru_cache(maxsize=256)
def _tariff(scoring: Scoring, seats: int) -> Tariff:
    worth = (*prizes(scoring), *[ZERO] * seats)[:seats]
    unit = lcm(*range(1, seats + 1)) * lcm(*(p.denominator for p in worth + scoring.match_points))
    return Tariff(
        unit,
        tuple(int(points * unit) for points in worth),
        tuple(int(points * unit) for points in scoring.match_points),
        scoring.shared_first,
    )


@lru_cache(maxsize=1024)
def _game_points(places: Places, tariff: Tariff) -> tuple[int, ...]:
    points = []
    for place in places:
        if place is None:
            points.append(0)
            continue
        ahead = sum(other is not None and other < place for other in places)
        covered = tariff.places[ahead : ahead + places.count(place)]
        if ahead or tariff.shared_first is SharedFirst.SPLIT:
            points.append(sum(covered) // len(covered))
        else:
            points.append(covered[0 if tariff.shared_first is SharedFirst.EACH else -1])
    return tuple(points)


def _added(totals: list[int], games: Iterable[Places], tariff: Tariff) -> list[int]:
    each = [_game_points(places, tariff) for places in games]
    return list(map(sum, zip(totals, *each, strict=True)))


def _decided(totals: list[int], missing: int, cut: int, tariff: Tariff) -> bool:
    order = sorted(totals, reverse=True)
    swing = missing * (max(tariff.places) - min(tariff.places))
    return cut < len(order) and order[cut - 1] - order[cut] > swing


def _merits(
    totals: list[int], games: dict[int, Places], present: list[int]
) -> list[tuple[Any, ...]]:
    """Points first. Behind the leaders, better places count too, or one game has no runner-up."""
    lead = max(totals)
    merits = []
    for seat, total in enumerate(totals):
        finishes = [] if total == lead > 0 else [game[seat] for game in games.values()]
        merits.append((total, seat in present, *map(finishes.count, range(1, len(totals) + 1))))
    return merits


def _level(keys: list[tuple[Any, ...]], cuts: set[int], present: list[int]) -> bool:
    order = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
    return len(present) > 1 and any(
        order[cut] in present and keys[order[cut - 1]] == keys[order[cut]] for cut in cuts
    )


def _match_points(order: Sequence[Any], came: list[bool], tariff: Tariff) -> list[int]:
    win, draw, loss = tariff.match
    rivals = [key for key, here in zip(order, came, strict=True) if here]
    best = max(rivals, default=None)
    first = win if rivals.count(best) == 1 else draw
    return [
        (first if key == best else loss) if here else 0
        for key, here in zip(order, came, strict=True)
    ]


def _through(places: tuple[int, ...], present: list[int], cut: int) -> tuple[int, ...]:
    """The absent go on only if they had already done enough to beat somebody who stayed."""
    best = sorted(range(len(places)), key=places.__getitem__)[:cut]
    return tuple(
        seat
        for seat in best
        if seat in present or any(places[seat] < places[other] for other in present)
    )
