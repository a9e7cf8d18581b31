"""What seating needs from earlier rounds: meetings, first moves, byes and smaller tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

from tournaments.rules.results import ByeKind, EntryId, MatchResult, StageResults
from tournaments.rules.seating.matching import cheapest_pairs
from tournaments.rules.seating.sizes import LARGEST_SMALL_TABLE


class History:
    """Forfeits and byes are not meetings; a match still being played is one."""

    def __init__(self, stage: StageResults) -> None:
        self._stage = stage
        self.games_per_match = stage.scoring.games_per_match
        self._stops_early = stage.scoring.stop_when_decided
        self._matches = sorted(stage.matches, key=lambda match: match.round)
        self.met: defaultdict[EntryId, list[EntryId]] = defaultdict(list)  # once per meeting
        # Each game adds one to its first mover for every opponent, and takes one from each of them.
        self.balance: defaultdict[EntryId, int] = defaultdict(int)
        self.seats: defaultdict[EntryId, list[int]] = defaultdict(list)  # from 0, oldest first
        # As under FIDE's rules, a full bye on request and a win by forfeit count as well.
        self.byes = Counter(
            bye.entry
            for bye in stage.byes
            if bye.kind == ByeKind.FULL or not (bye.requested or bye.kind == ByeKind.REST)
        )
        for match in self._matches:
            self._add(match)

    @cached_property
    def low_bye_priority(self) -> set[EntryId]:
        """Players who have had a requested half bye, or who entered late."""
        stage = self._stage
        late = set(stage.entrants if stage.rounds_seated else ()).difference(
            *(match.seats for match in self._matches if match.round == 1),
            (bye.entry for bye in stage.byes if bye.round == 1),
        )
        return late | {b.entry for b in stage.byes if b.requested and b.kind == ByeKind.HALF}

    @cached_property
    def smaller_tables(self) -> Counter[EntryId]:
        """How often each player was seated at a table smaller than others in its round."""
        largest: Counter[int] = Counter()
        for match in self._matches:
            largest[match.round] = max(largest[match.round], len(match.seats))
        return Counter(
            player
            for match in self._matches
            if len(match.seats) < largest[match.round]
            for player in match.seats
            if player not in match.absent
        )

    def tables_of(self, rounds_ago: int) -> list[list[EntryId]]:
        """Who was present at each table of an earlier round. The last round is one round ago."""
        number = self._stage.rounds_seated + 1 - rounds_ago
        return [
            [player for player in match.seats if player not in match.absent]
            for match in self._matches
            if match.round == number
        ]

    def in_seat_order(self, players: Sequence[EntryId]) -> tuple[EntryId, ...]:
        """The order that best evens out first moves, then seats. Ties keep the order given."""
        if len(players) == 2:
            one, other = players
            return (one, other) if self._turn(one) <= self._turn(other) else (other, one)
        extra_starts = self.games_per_match % len(players)
        if len(players) > LARGEST_SMALL_TABLE:
            return self._matched_to_seats(players, extra_starts)
        costs = {
            player: [
                (self.balance[player] * 10_000 if seat < extra_starts else 0)
                + self.seats[player].count(seat) * 100
                + sum(self.seats[player]) * seat
                for seat in range(len(players))
            ]
            for player in players
        }
        return min(
            permutations(players),
            key=lambda order: sum([costs[player][seat] for seat, player in enumerate(order)]),
        )

    def _matched_to_seats(
        self, players: Sequence[EntryId], extra_starts: int
    ) -> tuple[EntryId, ...]:
        """A large table has too many orders to try each, so a matching finds the best."""
        size, step = len(players), 10**7  # each rule outweighs the later ones
        edges = []
        for index, player in enumerate(players):
            earlier = self.seats[player]
            lateness = sum(earlier)
            for seat in range(size):
                cost = self.balance[player] if seat < extra_starts else 0
                cost = (cost * step + earlier.count(seat)) * step + lateness * seat
                edges.append((seat, size + index, cost * step + (seat - index) ** 2))
        return tuple(players[index - size] for _seat, index in cheapest_pairs(2 * size, edges))

    def _turn(self, player: EntryId) -> tuple[int, int, float]:
        """Of two players, the one with the lower value is due the first seat."""
        seats = self.seats[player]
        return self.balance[player], len(seats) - 2 * sum(seats), -seats[-1] if seats else -0.5

    def _add(self, match: MatchResult) -> None:
        seats = match.seats
        if match.absent or len(seats) != 2:
            self._add_table(match)
            return
        # Two players, both present: nearly every match of a large event, so it has a fast path.
        numbers = self._game_numbers(match)
        if not numbers:
            return
        one, other = seats
        lead = 0
        for number in numbers:
            lead += 1 if number % 2 else -1
        self.met[one].append(other)
        self.met[other].append(one)
        self.balance[one] += lead
        self.balance[other] -= lead
        self.seats[one].append(0)
        self.seats[other].append(1)

    def _add_table(self, match: MatchResult) -> None:
        seats = match.seats
        present = [seat for seat, player in enumerate(seats) if player not in match.absent]
        if match.absent and len(present) == 1 and not match.games:
            self.byes[seats[present[0]]] += 1
        played = {
            game.number: [seat for seat, place in enumerate(game.places) if place is not None]
            for game in match.games
        }
        took_part: set[int] = set()
        for number in self._game_numbers(match):
            playing = played.get(number, present)
            if len(playing) < 2:
                continue
            took_part.update(playing)
            due = (number - 1) % len(seats)
            first = next((seat for seat in playing if seat >= due), playing[0])
            self.balance[seats[first]] += len(playing)
            for seat in playing:
                self.balance[seats[seat]] -= 1
        for seat in took_part:
            self.met[seats[seat]].extend([seats[other] for other in took_part if other != seat])
            self.seats[seats[seat]].append(seat)

    def _game_numbers(self, match: MatchResult) -> Sequence[int]:
        """The games played, and those still expected."""
        games = match.games
        if match.ended or len(games) >= self.games_per_match or (games and self._stops_early):
            return [game.number for game in games]
        return range(1, self.games_per_match + 1)
