"""A stage that is seated as the site seats it, and played with made-up results."""

from dataclasses import replace
from random import Random

from tournaments.rules.formats.registry import format_of
from tournaments.rules.results import GameResult, StageResults
from tournaments.rules.seating import Lineup, planned_rounds, seat_round
from tournaments.rules.standings import standings


class PlayedStage:
    """Entrants are 1, 2, 3 ... in seed order."""

    def __init__(self, players, format, seed=0, **settings):
        self.stage = StageResults(format, tuple(range(1, players + 1)), **settings)
        self.random, self.seed = Random(seed), seed
        self.lineup_options = {}

    @property
    def over(self):
        return planned_rounds(self.stage) <= self.stage.rounds_seated

    def lineup(self):
        here = [entry for entry in self.stage.entrants if entry not in self.stage.withdrawn]
        return Lineup(here, seed=self.seed, **self.lineup_options)

    def seat(self):
        self.stage, lineup = format_of(self.stage).before_seating(self.stage, self.lineup())
        return seat_round(self.stage, lineup)

    def publish(self, seating):
        stage, number = self.stage, self.stage.rounds_seated + 1
        first = max((match.id for match in stage.matches), default=0) + 1
        new = [table.as_match(pk, number) for pk, table in enumerate(seating.tables, first)]
        matches, byes = (*stage.matches, *new), (*stage.byes, *seating.byes)
        self.stage = replace(stage, rounds_seated=number, matches=matches, byes=byes)
        return new

    def update(self, *changed):
        by_id = {match.id: match for match in changed}
        self.stage = replace(self.stage, matches=[by_id.get(m.id, m) for m in self.stage.matches])

    def play(self, order=sorted, no_shows=0.0, seating=None):
        """Seat and play a round. `order` puts a table's players in order of finishing."""
        played = []
        for match in self.publish(seating or self.seat()):
            absent = match.absent | {e for e in match.seats if self.random.random() < no_shows}
            present = [entry for entry in match.seats if entry not in absent]
            played.append(finished(match._replace(absent=absent), list(order(present))))
        self.update(*played)
        return played

    def play_out(self, order=sorted, no_shows=0.0):
        while not self.over:
            self.play(order, no_shows)
        return self

    def by_lot(self, players):
        return self.random.sample(list(players), len(players))

    def withdraw(self, entry):
        self.stage = replace(self.stage, withdrawn=self.stage.withdrawn | {entry})

    def enter_late(self):
        self.stage = replace(
            self.stage, entrants=(*self.stage.entrants, len(self.stage.entrants) + 1)
        )

    def ranks(self):
        return {row.entry: row.rank for row in standings(self.stage).rows}


def finished(match, order):
    places = tuple(order.index(e) + 1 if e in order else None for e in match.seats)
    return match._replace(games=(GameResult(1, places),) if len(order) > 1 else ())


def winner_of(match):
    """None if everyone forfeited."""
    if match.games:
        return match.seats[match.games[0].places.index(1)]
    return next((entry for entry in match.seats if entry not in match.absent), None)


def pairs_in(matches):
    return [tuple(sorted(match.seats)) for match in matches]
