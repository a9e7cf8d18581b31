"""Each entrant's result in each round of a stage. Rankings and tie-breaks are built on it."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from tournaments.rules import points
from tournaments.rules.figures import exact
from tournaments.rules.formats.registry import format_of
from tournaments.rules.outcome import MatchFacts, Outcome, outcome_of
from tournaments.rules.results import ByeKind, EntryId, MatchResult, StageResults
from tournaments.rules.withdrawals import without

T = TypeVar("T")


class Status(Enum):
    PLAYED = auto()
    WAITING = auto()  # seated, with no result yet
    UNOPPOSED = auto()  # present, but the match ended without a game
    ABSENT = auto()
    FULL_BYE = auto()
    SAT_OUT = auto()  # any other bye


class SeatResult(NamedTuple):
    """One seat's result in a match or a bye. Seats with equal results share an instance."""

    status: Status
    points: int  # in 1/Crosstable.unit
    share: int  # of the match's points, in 1/Crosstable.share_unit
    finishes: tuple[int, ...] = ()  # the place in each game played; 0 in a score list
    wins: int = 0  # games won outright
    met: tuple[int, ...] = ()  # the seats played against
    outcome: Outcome | None = None
    bye: ByeKind | None = None
    complete: bool = False  # every entered game counts, and every seat played in it


# One entrant's round: (round number, result, match, seat). A plain tuple, for speed.
Cell = tuple[int, SeatResult, MatchResult, int]

NO_MATCH = MatchResult(0, 0, ())


class Crosstable:
    """`cells` and `points` are by entrant. Points are in 1/`unit`, for speed: see `exact`."""

    def __init__(self, stage: StageResults) -> None:
        self.stage = stage
        self.format = format_of(stage)
        self.rounds = max(stage.rounds_seated, max((m.round for m in stage.matches), default=0))
        self.lowest_wins = self.format.adds_scores and stage.scoring.lowest_wins
        self.annulled = self.format.annulled(stage)
        self.cells: dict[EntryId, list[Cell]] = {entry: [] for entry in stage.entrants}
        self.unit = self.share_unit = 1
        self._cache: dict[Callable[..., Any], Any] = {}
        if self.format.adds_scores:
            self._add_scores()
        else:
            self._add_matches()
        self.earned = {e: sum([c[1].points for c in cells]) for e, cells in self.cells.items()}
        self.points = dict(self.earned)  # unlike `earned`, with penalties
        sign = 1 if self.lowest_wins else -1
        for penalty in stage.penalties:
            if penalty.entry in self.points:
                self.points[penalty.entry] += sign * self.scaled(penalty.points)

    @cached_property
    def largest_table(self) -> int:
        return max([len(match.seats) for match in self.stage.matches], default=1)

    def scaled(self, amount: Fraction) -> int:
        return amount.numerator * self.unit // amount.denominator

    def exact(self, amount: int) -> Fraction:
        return exact(amount, self.unit)

    def cached(self, compute: Callable[["Crosstable"], T]) -> T:
        """Return `compute(self)`, computed once and shared between tie-breaks."""
        if compute not in self._cache:
            self._cache[compute] = compute(self)
        return cast(T, self._cache[compute])

    def _set_unit(self, amounts: list[Fraction]) -> None:
        amounts = amounts + [penalty.points for penalty in self.stage.penalties]
        self.unit = lcm(*{amount.denominator for amount in amounts})

    def _add_scores(self) -> None:
        stage = self.stage
        listed = [
            (match, seat, points.listed_scores(match, seat, stage))
            for match in sorted(stage.matches, key=attrgetter("round"))
            for seat, entry in enumerate(match.seats)
            if entry in self.cells
        ]
        self._set_unit([score for _, _, scores in listed for score in scores])
        for match, seat, scores in listed:
            entry = match.seats[seat]
            unplayed = Status.ABSENT if entry in match.absent else Status.WAITING
            status = Status.PLAYED if scores else unplayed
            result = SeatResult(status, sum(map(self.scaled, scores)), 0, (0,) * len(scores))
            self.cells[entry].append((match.round, result, match, seat))

    def _add_matches(self) -> None:
        stage, cells = self.stage, self.cells
        distinct: dict[MatchFacts, int] = {}
        matches, counts_for = self._counted_matches()
        indexes, alike = [], dict[tuple, int]()
        for match in matches:
            # With nobody absent, this key determines the facts, and is faster to build.
            key = (len(match.seats), match.games, match.ended, match.bronze)
            index = None if match.absent else alike.get(key)
            if index is None:
                index = distinct.setdefault(points.match_facts(match, stage), len(distinct))
                if not match.absent:
                    alike[key] = index
            indexes.append(index)
        outcomes = [outcome_of(facts, stage.scoring) for facts in distinct]
        byes = {kind: points.bye_points(kind, stage) for kind in ByeKind}
        self._set_unit([*byes.values(), *(exact(1, unit) for unit in {o.unit for o in outcomes})])
        self.share_unit = lcm(2, *{max(sum(outcome.won), 1) for outcome in outcomes})
        results = list(map(self._seat_results, distinct, outcomes))
        for match, entrants, index in zip(matches, counts_for, indexes, strict=True):
            number, seats = match.round, match.seats
            for seat, result in enumerate(results[index]):
                if seats[seat] in entrants:
                    cells[seats[seat]].append((number, result, match, seat))
        for bye in stage.byes:
            if bye.entry in cells and bye.round <= self.rounds:
                status = Status.FULL_BYE if bye.kind == ByeKind.FULL else Status.SAT_OUT
                halves = {ByeKind.FULL: 2, ByeKind.HALF: 1}.get(bye.kind, 0)
                share = halves * self.share_unit // 2
                result = SeatResult(status, self.scaled(byes[bye.kind]), share, bye=bye.kind)
                cells[bye.entry].append((bye.round, result, NO_MATCH, 0))
                cells[bye.entry].sort(key=lambda cell: cell[0])

    def _counted_matches(self) -> tuple[list[MatchResult], list[frozenset[EntryId]]]:
        """Return the matches in round order, and who each counts for, without annulled seats."""
        everyone = frozenset(self.cells)
        matches = sorted(self.stage.matches, key=attrgetter("round"))
        if not self.annulled:
            return matches, [everyone] * len(matches)
        counted = []
        for match in matches:
            annulled = self.annulled.intersection(match.seats)
            counted += [(without(match, annulled - {each}), frozenset({each})) for each in annulled]
            counted.append((without(match, annulled) if annulled else match, everyone))
        counted = [each for each in counted if len(each[0].seats) > 1]
        return [each[0] for each in counted], [each[1] for each in counted]

    def _seat_results(self, facts: MatchFacts, outcome: Outcome) -> list[SeatResult]:
        games = outcome.games.values()
        complete = len(games) == len(facts.games) and all(map(all, games))
        winners = [game.index(1) for game in games if game.count(1) == 1]
        total = sum(outcome.won)
        per_share = self.share_unit // total if total > 0 else 0
        results = []
        for seat, won in enumerate(outcome.won):
            finishes = tuple([at for game in games if (at := game[seat])])
            met = [
                other
                for other in range(facts.seats if finishes else 0)
                if other != seat and (complete or any(game[seat] and game[other] for game in games))
            ]
            results.append(
                SeatResult(
                    Status.PLAYED if finishes else _unplayed_status(outcome, seat),
                    won * (self.unit // outcome.unit),
                    won * per_share,
                    finishes,
                    winners.count(seat),
                    tuple(met),
                    outcome,
                    complete=complete,
                )
            )
        return results


def _unplayed_status(outcome: Outcome, seat: int) -> Status:
    if seat in outcome.absent:
        return Status.ABSENT
    return Status.UNOPPOSED if outcome.over else Status.WAITING
