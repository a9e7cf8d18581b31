"""Made-up events played round by round, for the seating's tests and benchmark."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

from tournaments.rules.results import (
    ByeKind,
    Format,
    GameResult,
    MatchResult,
    Scoring,
    StageResults,
)
from tournaments.rules.seating import Lineup, Seating, Table, seat_round


class Event:
    """Entrants are 1, 2, 3 ... and the lower number tends to win."""

    def __init__(self, players, format=Format.SWISS, *, seed=0, games=1, draws=0.15, **settings):
        entrants = tuple(range(1, players + 1))
        self.stage = StageResults(format, entrants, scoring=Scoring(games), **settings)
        self.random = Random(seed)
        self.seed, self.draws = seed, draws
        self.points = dict.fromkeys(entrants, Fraction(0))
        self.met = Counter()
        self.byes = Counter()  # wins by forfeit too
        self.late = set()
        self.lead = Counter()  # first moves minus second moves, at tables of two
        self.away = set()
        self.lineup_options = {}

    def enter_late(self):
        player = len(self.stage.entrants) + 1
        self.stage = replace(self.stage, entrants=(*self.stage.entrants, player))
        self.points[player] = Fraction(0)
        if self.stage.rounds_seated:
            self.late.add(player)

    def vary_attendance(self):
        """At random, let a player leave or return, and add a late entrant."""
        if self.random.random() < 0.25:
            self.away ^= {self.random.choice(self.stage.entrants)}
        if self.random.random() < 0.15:
            self.enter_late()
        if len(self.stage.entrants) - len(self.away) < 2:
            self.away.clear()

    def lineup(self):
        here = [player for player in self.stage.entrants if player not in self.away]
        here.sort(key=lambda player: -float(self.points[player]))
        return Lineup(here, dict(self.points), seed=self.seed, **self.lineup_options)

    def play(self, seating=None, no_shows=0.0):
        seating = seating or seat_round(self.stage, self.lineup())
        matches = list(self.stage.matches)
        for table in seating.tables:
            absent = table.absent | {p for p in table.seats if self.random.random() < no_shows}
            games = self._games(table.seats, absent)
            number = self.stage.rounds_seated + 1
            matches.append(MatchResult(len(matches), number, table.seats, games, absent))
        if not self.stage.rounds_seated:
            self.late |= self.away
        for bye in seating.byes:
            if bye.kind == ByeKind.FULL:
                self.points[bye.entry] += self.stage.scoring.games_per_match
                self.byes[bye.entry] += 1
        self.stage = replace(
            self.stage,
            rounds_seated=self.stage.rounds_seated + 1,
            matches=tuple(matches),
            byes=(*self.stage.byes, *seating.byes),
        )
        return seating

    def _games(self, seats, absent):
        present = [player for player in seats if player not in absent]
        count = self.stage.scoring.games_per_match
        if len(present) < 2:
            for player in present:
                self.points[player] += count
                self.byes[player] += 1
            return ()
        self.met.update(frozenset(pair) for pair in combinations(present, 2))
        games = []
        for number in range(1, count + 1):
            spread = len(self.stage.entrants) / 2
            order = sorted(present, key=lambda player: self.random.gauss(player, spread))
            places = {player: place for place, player in enumerate(order, 1)}
            winners = order[: 2 if self.random.random() < self.draws else 1]
            for player in winners:
                places[player] = 1
                self.points[player] += Fraction(1, len(winners))
            if len(seats) == 2:
                self.lead[seats[(number - 1) % 2]] += 1
                self.lead[seats[number % 2]] -= 1
            games.append(GameResult(number, tuple(places.get(player) for player in seats)))
        return tuple(games)


def everyone_in(seating):
    seated = [player for table in seating.tables for player in table.seats]
    return sorted(seated + [bye.entry for bye in seating.byes])


def by_hand(*tables, byes=()):
    return Seating([Table(seats) for seats in tables], byes)


def text_of(notes):
    """The notes as one text, with each entrant's number in place of a name."""
    return " ".join(note.text.format(*note.about) for note in notes)
