"""Every entrant's rounds in one stage, in whole numbers, which add far faster than fractions."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeVar

from tournaments.rules import points
from tournaments.rules.figures import exact
from tournaments.rules.leavers import struck_out, without
from tournaments.rules.outcome import ONE, ZERO, Outcome, Shape, judge
from tournaments.rules.results import ByeKind, EntryId, Format, MatchResult, StageResults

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


# Round, tally, match and seat. A plain tuple, as there is one per entrant per round.
Outing = tuple[int, Tally, MatchResult, int]

NO_MATCH = MatchResult(0, 0, ())


class Ledger:
    def __init__(self, stage: StageResults) -> None:
        self.stage = stage
        self.rounds = max(stage.rounds_seated, max((m.round for m in stage.matches), default=0))
        self.counts_down = stage.format is Format.SCORE_LIST and stage.scoring.lowest_wins
        self.struck_out = struck_out(stage)
        self.outings: dict[EntryId, list[Outing]] = {entry: [] for entry in stage.entrants}
        self.unit = self.share_unit = 1
        self._derived: dict[Callable[..., Any], Any] = {}
        if stage.format is Format.SCORE_LIST:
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
        views = [(points.shape(match, stage), match, whose) for match, whose in self._views()]
        outcomes = {shape: judge(shape, stage.scoring) for shape in {view[0] for view in views}}
        shares = {shape: _shares(outcome) for shape, outcome in outcomes.items()}
        byes = {kind: points.bye_points(kind, stage) for kind in ByeKind}
        self._set_unit([*byes.values(), *(p for each in outcomes.values() for p in each.points)])
        self.share_unit = lcm(2, *{s.denominator for each in shares.values() for s in each})
        tallies = {
            shape: [self._tally(shape, outcome, seat, s) for seat, s in enumerate(shares[shape])]
            for shape, outcome in outcomes.items()
        }
        for shape, match, whose in views:
            for seat, tally in enumerate(tallies[shape]):
                if (entry := match.seats[seat]) in whose:
                    outings[entry].append((match.round, tally, match, seat))
        for bye in stage.byes:
            if bye.entry in outings and bye.round <= self.rounds:
                kind = Kind.FULL_BYE if bye.kind == ByeKind.FULL else Kind.SAT_OUT
                share = {ByeKind.FULL: ONE, ByeKind.HALF: ONE / 2}.get(bye.kind, ZERO)
                tally = Tally(
                    kind, self.scaled(byes[bye.kind]), int(share * self.share_unit), bye=bye.kind
                )
                outings[bye.entry].append((bye.round, tally, NO_MATCH, 0))
                outings[bye.entry].sort(key=lambda outing: outing[0])

    def _views(self) -> Iterator[tuple[MatchResult, frozenset[EntryId]]]:
        """Each match in round order, with the entrants for whom it counts in that form."""
        everyone = frozenset(self.outings)
        for match in sorted(self.stage.matches, key=_round):
            if self.struck_out.isdisjoint(match.seats):
                yield match, everyone
                continue
            for leaver in self.struck_out.intersection(match.seats):
                if len((own := without(match, self.struck_out - {leaver})).seats) > 1:
                    yield own, frozenset({leaver})
            if len((rest := without(match, self.struck_out)).seats) > 1:
                yield rest, everyone

    def _tally(self, shape: Shape, outcome: Outcome, seat: int, share: Fraction) -> Tally:
        games = [game for game in outcome.games.values() if game[seat]]
        if games:
            kind = Kind.PLAYED
        elif seat in shape.absent:
            kind = Kind.ABSENT
        else:
            kind = Kind.UNOPPOSED if outcome.over else Kind.WAITING
        return Tally(
            kind,
            self.scaled(outcome.points[seat]),
            share.numerator * self.share_unit // share.denominator,
            tuple([game[seat] or 0 for game in games]),
            sum(game[seat] == 1 and game.count(1) == 1 for game in games),
            tuple([i for i in range(shape.seats) if i != seat and any(game[i] for game in games)]),
            outcome,
        )


def _round(match: MatchResult) -> int:
    return match.round


def _shares(outcome: Outcome) -> list[Fraction]:
    total = sum(outcome.points, ZERO)
    return [won / total if total > 0 else ZERO for won in outcome.points]
