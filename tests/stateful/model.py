"""An event as an arbiter would count it by hand. It imports nothing from the product.

It is given the seating and the results, and works out the rest as docs/arbiter/scoring.md says.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise


@dataclass
class Match:
    id: int
    seats: list
    absent: set
    bronze: bool = False
    bracket: str = ""
    games: dict = field(default_factory=dict)  # by number, each player's score
    disputed: set = field(default_factory=set)  # game numbers

    @property
    def present(self):
        return [entry for entry in self.seats if entry not in self.absent]

    @property
    def walkover(self):
        return bool(self.absent) and len(self.present) < 2


@dataclass
class Round:
    id: int
    matches: list
    byes: dict  # the share of a match that each earns
    excused: set  # entries that the arbiter put in or left out, whatever the results say
    plate_byes: set = field(default_factory=set)

    @property
    def entries(self):
        return {e for match in self.matches if not match.bronze for e in match.seats} | {*self.byes}


@dataclass
class Stage:
    id: int
    format: str
    size: int
    games: int
    lowest_wins: bool
    advance: int = 1
    qualifiers: int = 0
    rounds: list = field(default_factory=list)  # the published ones
    entrants: list = field(default_factory=list)
    leavers: set = field(default_factory=set)
    rulings: list = field(default_factory=list)  # each a list, the best first

    @property
    def matches(self):
        return [match for round_ in self.rounds for match in round_.matches]

    @property
    def eliminates(self):
        return self.format in ("knockout", "double-elimination")

    @property
    def settings(self):
        """What the API needs to make such a stage, beside the fields that all have."""
        return {}

    def read(self, rows):
        """Take from the site's standings what is a matter of seating."""
        self.entrants = list(rows)

    def is_over(self, match):
        return match.walkover or len(match.games) == self.games

    @property
    def open_matches(self):
        return [match for match in self.matches if not self.is_over(match)]

    @property
    def in_play(self):
        return bool(self.open_matches)

    def places(self, scores):
        sign = -1 if self.lowest_wins else 1
        return {e: 1 + sum(sign * s > sign * scores[e] for s in scores.values()) for e in scores}

    def annulled(self):
        """Those who left an all-play-all having played under half of their matches."""
        entries = set()
        for entry in self.leavers.intersection(self.entrants):
            played = sum(any(entry in game for game in m.games.values()) for m in self.matches)
            due = len(self.entrants) - 1
            if self.size > 2:
                due = max(len(self.rounds), -(-due // (self.size - 1)))
                due -= sum(entry in round_.byes for round_ in self.rounds)
            if self.format == "round-robin" and 2 * played < due:
                entries.add(entry)
        return entries

    def matches_counted_for(self, entry):
        """The entry's matches, without any opponents whose results are annulled."""
        gone = self.annulled() - {entry}
        for match in self.matches:
            seats = [one for one in match.seats if one not in gone]
            if entry in seats and (len(seats) > 1 or self.format == "score-list"):
                games = {
                    number: {one: scores[one] for one in seats if one in scores}
                    for number, scores in match.games.items()
                }
                yield Match(match.id, seats, match.absent - gone, games=games)

    def games_of(self, entry):
        games = (game for match in self.matches_counted_for(entry) for game in match.games.values())
        return [game for game in games if entry in game and len(game) >= min(2, self.size)]

    def points(self, entry):
        if self.format == "score-list":
            return sum(game[entry] for game in self.games_of(entry))
        total = sum(self.games * round_.byes.get(entry, 0) for round_ in self.rounds)
        for match in self.matches_counted_for(entry):
            for places in map(self.places, match.games.values()):
                if places.get(entry) == 1:
                    total += Fraction(1, list(places.values()).count(1))
            if match.walkover and entry in match.present:
                total += self.games - len(match.games)
        return total

    def finish(self, match, entry):
        """A sort key, higher for better, in a knockout match of one game without level scores."""
        place = self.places(match.games.get(1, {})).get(entry, 99)
        return entry in match.present, -place

    def advancing(self, round_):
        winners = set(round_.byes)
        for match in round_.matches:
            if self.is_over(match) and not match.bronze:
                best = sorted(match.present, key=lambda e, m=match: self.finish(m, e), reverse=True)
                winners.update(best[: self.advance])
        return winners

    def reach(self, entry):
        """How far they got in a knockout: the round, whether still in, and how they ended it."""
        for number, round_ in reversed(list(enumerate(self.rounds, 1))):
            match = next((m for m in round_.matches if entry in m.seats), None)
            if match is None and entry not in round_.byes:
                continue
            if match and match.bronze:
                decided = self.is_over(match) and match.present
                return number - 1, False, 1, self.finish(match, entry) if decided else ()
            if match and not self.is_over(match):
                return number, True
            last = round_ is self.rounds[-1]
            if match and last and round_.entries == set(match.seats):
                return number, False, 1, self.finish(match, entry)
            return (
                (number + 1, True) if last and entry in self.advancing(round_) else (number, False)
            )
        return 0, not self.rounds

    def wrongly_placed(self, left):
        for before, round_ in pairwise(self.rounds if self.format == "knockout" else ()):
            due = self.advancing(before)
            yield round_, (round_.entries - due) | (due - round_.entries - left)

    def sort_key(self, entry):
        if self.format == "knockout":
            return self.reach(entry)
        if self.format == "score-list" and self.lowest_wins:
            return len(self.games_of(entry)), -self.points(entry)
        return self.format == "score-list" and bool(self.games_of(entry)), self.points(entry)

    @property
    def tiebreaks(self):
        if self.eliminates or self.format in ("score-list", "poker"):
            return []
        return ["head-to-head"] if self.size == 2 else ["score-share", "placings"]

    def head_to_head(self, entry, tie):
        leads = []
        for other in tie - {entry}:
            games = [self.places(game) for game in self.games_of(entry) if other in game]
            leads.append(sum((g[entry] < g[other]) - (g[entry] > g[other]) for g in games))
        return all(lead > 0 for lead in leads) - all(lead < 0 for lead in leads)

    def share(self, entry):
        shares = []
        for game in self.games_of(entry):
            own, winner = game[entry], (min if self.lowest_wins else max)(game.values())
            if own < 0 or winner <= 0:
                return None
            shares.append(Fraction(min(own, winner), max(own, winner)))
        return Fraction(sum(shares), len(shares) or 1)

    def figures(self, entry, tie):
        if self.tiebreaks == ["head-to-head"]:
            return self.head_to_head(entry, tie)
        if not self.tiebreaks:
            return 0
        skipped = any(self.share(one) is None for one in tie)
        places = [self.places(game)[entry] for game in self.games_of(entry)]
        return 0 if skipped else self.share(entry), [places.count(n) for n in range(1, 11)]

    def tied_groups(self):
        """The groups of entrants who are level before tie-breaks, the best first."""
        keys = {entry: self.sort_key(entry) for entry in self.entrants}
        best_first = sorted(set(keys.values()), reverse=True)
        return [{entry for entry in keys if keys[entry] == key} for key in best_first]

    def ranks(self):
        """Each entrant's best and worst possible place. They differ only in a tie with a ruling."""
        ranks, ahead = {}, 0
        for tie in self.tied_groups():
            ruled = [held for one in self.rulings if len(held := [e for e in one if e in tie]) > 1]
            figures = {entry: self.figures(entry, tie) for entry in tie}
            for entry in tie:
                if not ruled:
                    rank = ahead + 1 + sum(other > figures[entry] for other in figures.values())
                    ranks[entry] = rank, rank
                elif len(ruled[0]) == len(tie):
                    ranks[entry] = (ahead + 1 + ruled[0].index(entry),) * 2
                else:
                    ranks[entry] = ahead + 1, ahead + len(tie)
            ahead += len(tie)
        return ranks

    def lapse_rulings(self):
        if not self.open_matches:
            ties = self.tied_groups()
            parts = ([e for e in ruling if e in tie] for ruling in self.rulings for tie in ties)
            self.rulings = [part for part in parts if len(part) > 1]


@dataclass
class Event:
    stages: list
    left: set = field(default_factory=set)

    def wrongly_placed(self):
        """Yield each round, with the entries that earlier results show are wrongly in or out."""
        for before, stage in pairwise(self.stages):
            for first in stage.rounds[:1]:
                ranks = before.ranks()
                passed_over = self.left - first.entries
                beaten = {
                    entry
                    for entry in first.entries & ranks.keys()
                    if stage.qualifiers
                    <= sum(ranks[e][1] < ranks[entry][0] for e in ranks.keys() - passed_over)
                }
                yield first, beaten
        for stage in self.stages:
            yield from stage.wrongly_placed(self.left)

    @property
    def needs_repair(self):
        return any(wrong - round_.excused for round_, wrong in self.wrongly_placed())

    @property
    def disputed(self):
        return any(match.disputed for stage in self.stages for match in stage.matches)

    @property
    def blocks_medals(self):
        return self.needs_repair or self.disputed or any(stage.in_play for stage in self.stages)
