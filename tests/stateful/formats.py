"""The formats that the model counts in their own way. This imports nothing from the product."""

from collections import Counter
from dataclasses import dataclass, field, fields
from fractions import Fraction
from math import inf

from tests.stateful.model import Round, Stage


def part_of(stage, **changes):
    """A plain stage with the same settings."""
    return Stage(**{one.name: getattr(stage, one.name) for one in fields(Stage)} | changes)


@dataclass
class Pools(Stage):
    pool_of: dict = field(default_factory=dict)

    @property
    def settings(self):
        return {"pools": 2}

    def read(self, rows):
        super().read(rows)
        self.pool_of = {entry: row["pool"] for entry, row in rows.items()}

    def pools(self):
        for pool in set(self.pool_of.values()):
            entrants = [entry for entry in self.entrants if self.pool_of[entry] == pool]
            yield part_of(self, entrants=entrants)

    def annulled(self):
        return {entry for pool in self.pools() for entry in pool.annulled()}

    def tied_groups(self):
        ties = super().tied_groups()
        pools = [set(pool.entrants) for pool in self.pools()]
        return [tie & pool for pool in pools for tie in ties if tie & pool]

    def pool_ranks(self):
        ranks = super().ranks()  # which goes through one pool after another
        for pool in self.pools():
            ahead = min(ranks[entry][0] for entry in pool.entrants) - 1
            ranks |= {e: (ranks[e][0] - ahead, ranks[e][1] - ahead) for e in pool.entrants}
        return ranks

    def ranks(self):
        """Everyone with a better place in their pool is ahead."""
        own = self.pool_ranks()
        return {
            entry: (
                1 + sum(other[1] < best for other in own.values()),
                sum(other[0] <= worst for other in own.values()),
            )
            for entry, (best, worst) in own.items()
        }


class Plate(Stage):
    @property
    def settings(self):
        return {"plate": True}

    def part(self, plate):
        rounds = [
            Round(
                round_.id,
                [match for match in round_.matches if (match.bracket == "plate") == plate],
                {entry: 0 for entry in round_.byes if (entry in round_.plate_byes) == plate},
                round_.excused,
            )
            for round_ in self.rounds
        ]
        return part_of(self, rounds=[round_ for round_ in rounds if round_.matches or round_.byes])

    def sort_key(self, entry):
        in_plate = self.part(plate=True).reach(entry)
        return self.part(plate=False).reach(entry), in_plate if in_plate[0] else (0, False)

    def wrongly_placed(self, left):
        for plate in (False, True):
            yield from self.part(plate).wrongly_placed(left)


class DoubleElimination(Stage):
    # Where someone's next match can be, by the bracket of their last and whether they won it.
    NEXT = {
        ("winners", True): ("winners", "final"),
        ("winners", False): ("losers", "final"),
        ("losers", True): ("losers", "final"),
        ("losers", False): (),
        ("final", True): ("final",),
        ("final", False): ("final",),
    }

    def winner(self, match):
        return max(match.present, key=lambda entry: self.finish(match, entry), default=None)

    def wrongly_placed(self, left):
        last, moved = {}, set()
        for round_ in self.rounds:
            wrong = set()
            for match in round_.matches:
                for entry in set(match.seats) - moved:
                    before = last.get(entry)
                    if before and self.is_over(before):
                        allowed = self.NEXT[before.bracket, self.winner(before) == entry]
                        wrong |= set() if match.bracket in allowed else {entry}
                    last[entry] = match
            moved |= round_.excused
            yield round_, wrong

    def sort_key(self, entry):
        over = [match for match in self.matches if entry in match.seats and self.is_over(match)]
        losses = sum(self.winner(match) != entry for match in over)
        return -losses, losses > 1 and over[-1].bracket == "final"

    def ranks(self):
        """Those who went out in the losers' bracket can be in any order among themselves."""
        changed = any(wrong or round_.excused for round_, wrong in self.wrongly_placed(set()))
        cleared = any(not self.is_over(m) for round_ in self.rounds[:-1] for m in round_.matches)
        if changed or cleared:
            return dict.fromkeys(self.entrants, (1, len(self.entrants)))
        out = [entry for entry in self.entrants if self.sort_key(entry) == (-2, False)]
        last_places = len(self.entrants) - len(out) + 1, len(self.entrants)
        return super().ranks() | dict.fromkeys(out, last_places)


class DropIn(Stage):
    def sort_key(self, entry):
        return any(entry in match.seats for match in self.matches), self.points(entry)


class DropInPerGame(Stage):
    @property
    def settings(self):
        return {"per_game": True, "min_games": 2}

    def sort_key(self, entry):
        """A match that a forfeit cut short counts in full for the winner, if any was played."""
        points, games = self.points(entry), 0
        for match in self.matches_counted_for(entry):
            played = sum(entry in game for game in match.games.values())
            awarded = (self.games - len(match.games)) * (match.walkover and entry in match.present)
            if not played:
                points -= awarded
            games += self.games if played and awarded else played
        return len(self.games_of(entry)) >= 2, Fraction(points) / (games or 1)


@dataclass
class Poker(Stage):
    still_in: set = field(default_factory=set)
    out: list = field(default_factory=list)  # in order: the entry, and whether with the one before

    @property
    def in_play(self):
        return len(self.still_in) > 1

    def go_out(self, entry, together=False):
        self.still_in.remove(entry)
        self.out.append((entry, together and bool(self.out)))

    def come_back(self, entry):
        at = [one for one, _together in self.out].index(entry)
        _entry, together = self.out.pop(at)
        if not together and at < len(self.out):
            self.out[at] = self.out[at][0], False
        self.still_in.add(entry)

    def sort_key(self, entry):
        if entry in self.still_in or not self.rounds:
            return inf
        number = 0
        for one, together in self.out:
            number += not together
            if one == entry:
                return number
        return 0

    def check_tables(self, tables):
        seated = Counter(player["entry"] for table in tables for player in table["players"])
        assert seated == Counter(self.still_in), "everyone who is in has one seat"
        sizes = [len(table["players"]) for table in tables]
        assert len(sizes) == -(-len(self.still_in) // self.size), "the fewest tables"
        assert max(sizes, default=0) - min(sizes, default=0) <= 1, "even tables"


# By a shape's name: the format's key, and its model.
MODELS = {
    "pools": ("round-robin", Pools),
    "swiss-pools": ("swiss", Pools),
    "plate": ("knockout", Plate),
    "double-elimination": ("double-elimination", DoubleElimination),
    "drop-in": ("drop-in", DropIn),
    "drop-in-per-game": ("drop-in", DropInPerGame),
    "poker": ("poker", Poker),
}
