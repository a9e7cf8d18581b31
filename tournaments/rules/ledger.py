"""Every entrant's rounds in one stage, in whole numbers, which add far faster than fractions."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple, TypeVar

from tournaments.rules import points
from tournaments.rules.figures import exact
from tournaments.rules.formats.registry import format_of
from tournaments.rules.leavers import without
from tournaments.rules.outcome import Outcome, Shape, judge
from tournaments.rules.results import ByeKind, EntryId, MatchResult, StageResults

T = TypeVar("T")


class Kind(Enum):
    PLAYED = auto()
    WAITING = auto()  # seated, with no result yet
    UNOPPOSED = auto()  # came, but the match is over without a game
    ABSENT = auto()
    FULL_BYE = auto()
    SAT_OUT = auto()  # any other bye


class Tally(NamedTuple):
    """What one seat got from a match or a bye. Seats with the same result share one."""

    kind: Kind
    points: int  # in 1/Ledger.unit
    share: int  # of the match's points, in 1/Ledger.share_unit
    finishes: tuple[int, ...] = ()  # the place in each game played; 0 in a score list
    wins: int = 0  # games won outright
    met: tuple[int, ...] = ()  # the seats played against
    outcome: Outcome | None = None
    bye: ByeKind | None = None
    plain: bool = False  # every game entered counts, and everybody played in it


# Round, tally, match and seat. A plain tuple, as there is one per entrant per round.
Outing = tuple[int, Tally, MatchResult, int]

NO_MATCH = MatchResult(0, 0, ())


class Ledger:
    def __init__(self, stage: StageResults) -> None:
        self.stage = stage
        self.format = format_of(stage)
        self.rounds = max(stage.rounds_seated, max((m.round for m in stage.matches), default=0))
        self.counts_down = self.format.adds_scores and stage.scoring.lowest_wins
        self.struck_out = self.format.struck_out(stage)
        self.outings: dict[EntryId, list[Outing]] = {entry: [] for entry in stage.entrants}
        self.unit = self.share_unit = 1
        self._derived: dict[Callable[..., Any], Any] = {}
        if self.format.adds_scores:
            self._enter_scores()
        else:
            self._enter_matches()
        # Before penalties.
        self.earned = {
            e: sum([o[1].points for o in outings]) for e, outings in self.outings.items()
        }
        self.points = dict(self.earned)
        sign = 1 if self.counts_down else -1
        for penalty in stage.penalties:
            if penalty.entry in self.points:
                self.points[penalty.entry] += sign * self.scaled(penalty.points)

    @cached_property
    def widest(self) -> int:
        """The most seats at any table."""
        return max([len(match.seats) for match in self.stage.matches], default=1)

    def scaled(self, amount: Fraction) -> int:
        return amount.numerator * self.unit // amount.denominator

    def exact(self, amount: int) -> Fraction:
        return exact(amount, self.unit)

    def derived(self, work: Callable[["Ledger"], T]) -> T:
        """`work(self)`, done once however many tie-breaks ask for it."""
        if work not in self._derived:
            self._derived[work] = work(self)
        result: T = self._derived[work]
        return result

    def _set_unit(self, amounts: list[Fraction]) -> None:
        amounts = amounts + [penalty.points for penalty in self.stage.penalties]
        self.unit = lcm(*{amount.denominator for amount in amounts})

    def _enter_scores(self) -> None:
        stage = self.stage
        sheets = [
            (match, seat, points.listed_scores(match, seat, stage))
            for match in sorted(stage.matches, key=_round)
            for seat, entry in enumerate(match.seats)
            if entry in self.outings
        ]
        self._set_unit([score for _, _, scores in sheets for score in scores])
        for match, seat, scores in sheets:
            entry = match.seats[seat]
            kind = Kind.PLAYED if scores else Kind.ABSENT if entry in match.absent else Kind.WAITING
            tally = Tally(kind, sum(map(self.scaled, scores)), 0, (0,) * len(scores))
            self.outings[entry].append((match.round, tally, match, seat))

    def _enter_matches(self) -> None:
        stage, outings = self.stage, self.outings
        shapes: dict[Shape, int] = {}
        matches, readers = self._views()
        indexes, alike = [], dict[tuple, int]()
        for match in matches:
            # With nobody absent, these decide the shape, and are quicker to look up than it is.
            key = (len(match.seats), match.games, match.ended, match.bronze)
            index = None if match.absent else alike.get(key)
            if index is None:
                index = shapes.setdefault(points.shape(match, stage), len(shapes))
                if not match.absent:
                    alike[key] = index
            indexes.append(index)
        outcomes = [judge(shape, stage.scoring) for shape in shapes]
        byes = {kind: points.bye_points(kind, stage) for kind in ByeKind}
        self._set_unit([*byes.values(), *(exact(1, unit) for unit in {o.unit for o in outcomes})])
        self.share_unit = lcm(2, *{max(sum(outcome.won), 1) for outcome in outcomes})
        tallies = list(map(self._tallies, shapes, outcomes))
        for match, whose, index in zip(matches, readers, indexes, strict=True):
            number, seats = match.round, match.seats
            for seat, tally in enumerate(tallies[index]):
                if seats[seat] in whose:
                    outings[seats[seat]].append((number, tally, match, seat))
        for bye in stage.byes:
            if bye.entry in outings and bye.round <= self.rounds:
                kind = Kind.FULL_BYE if bye.kind == ByeKind.FULL else Kind.SAT_OUT
                halves = {ByeKind.FULL: 2, ByeKind.HALF: 1}.get(bye.kind, 0)
                share = halves * self.share_unit // 2
                tally = Tally(kind, self.scaled(byes[bye.kind]), share, bye=bye.kind)
                outings[bye.entry].append((bye.round, tally, NO_MATCH, 0))
                outings[bye.entry].sort(key=lambda outing: outing[0])

    def _views(self) -> tuple[list[MatchResult], list[frozenset[EntryId]]]:
        """The matches in round order, and the entrants for whom each counts in that form."""
        everyone = frozenset(self.outings)
        matches = sorted(self.stage.matches, key=_round)
        if not self.struck_out:
            return matches, [everyone] * len(matches)
        views = []
        for match in matches:
            leavers = self.struck_out.intersection(match.seats)
            views += [(without(match, leavers - {each}), frozenset({each})) for each in leavers]
            views.append((without(match, leavers) if leavers else match, everyone))
        views = [view for view in views if len(view[0].seats) > 1]
        return [view[0] for view in views], [view[1] for view in views]

    def _tallies(self, shape: Shape, outcome: Outcome) -> list[Tally]:
        games = outcome.games.values()
        plain = len(games) == len(shape.games) and all(map(all, games))
        winners = [game.index(1) for game in games if game.count(1) == 1]
        total = sum(outcome.won)
        per_share = self.share_unit // total if total > 0 else 0
        tallies = []
        for seat, won in enumerate(outcome.won):
            finishes = tuple([at for game in games if (at := game[seat])])
            met = [
                other
                for other in range(shape.seats if finishes else 0)
                if other != seat and (plain or any(game[seat] and game[other] for game in games))
            ]
            tallies.append(
                Tally(
                    Kind.PLAYED if finishes else _why_unplayed(outcome, seat),
                    won * (self.unit // outcome.unit),
                    won * per_share,
                    finishes,
                    winners.count(seat),
                    tuple(met),
                    outcome,
                    plain=plain,
                )
            )
        return tallies


def _round(match: MatchResult) -> int:
    return match.round


def _why_unplayed(outcome: Outcome, seat: int) -> Kind:
    if seat in outcome.absent:
        return Kind.ABSENT
    return Kind.UNOPPOSED if outcome.over else Kind.WAITING
