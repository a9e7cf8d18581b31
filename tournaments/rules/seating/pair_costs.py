"""Swiss pairing rules as one cost per pair. Each rule outweighs all the less important ones."""

from collections.abc import Sequence
from itertools import groupby

from tournaments.rules.results import EntryId
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.matching import cheapest_pairs

Pair = tuple[EntryId, EntryId]
Edge = tuple[int, int, int]

_WEIGHT_BITS = 120  # rustworkx works in 128, and doubles and adds weights
_FAR = 63  # places from the ideal opponent, beyond which the cost stops growing


class PairCosts:
    """For an even list of players, best placed first. In an odd one, the last expects the bye."""

    def __init__(self, field: Field, players: Sequence[EntryId]) -> None:
        self.field = field
        self.groups = [list(group) for _, group in groupby(players, field.score.__getitem__)]
        # Each group without the players expected to float in and out of it.
        self.cores: list[list[EntryId]] = []
        # A player's half of their group (0 top, 1 bottom), and their place in that half.
        self.position: dict[EntryId, tuple[int, int]] = {}
        above = 0
        for group in self.groups:
            start = above % 2
            above += len(group)
            half = (len(group) - start) // 2
            self.cores.append(group[start : start + 2 * half])
            for place, player in enumerate(group, -start):
                self.position[player] = (0, place) if place < half else (1, place - half)
        self._size = {field.score[group[0]]: len(group) for group in self.groups}
        self._from_top = {
            player: place for group in self.groups for place, player in enumerate(group)
        }

    def lead(self, player: EntryId) -> int:
        """Return the player's surplus of first moves, or 0 if seat order cannot change it."""
        history = self.field.history
        return history.balance[player] if history.games_per_match % 2 else 0

    def best_pairs(self, players: Sequence[EntryId]) -> list[Pair]:
        ranked = sorted(players, key=self.field.rank.__getitem__)
        return [(ranked[i], ranked[j]) for i, j in cheapest_pairs(len(ranked), self.edges(ranked))]

    def edges(self, players: Sequence[EntryId], bye_to: Sequence[EntryId] = ()) -> list[Edge]:
        """Costs by position in `players`, best placed first. The bye is one past the last."""
        field = self.field
        scores = [field.score[player] for player in players]
        leads = [self.lead(player) for player in players]
        positions = [self.position[player] for player in players]
        clubs = [field.lineup.clubs.get(player) for player in players]
        from_top = [min(self._from_top[player], _FAR) for player in players]
        widest = scores[0] - (0 if bye_to else scores[-1])
        most_lead = max(map(abs, leads))
        most_met = max(len(field.history.met[player]) for player in players)
        low_bye_priority = field.history.low_bye_priority.intersection(bye_to) if bye_to else ()
        ideal, club, same_half, first_move, bye, square, gap, out_of_turn, apart, rematch = (
            _weights(
                len(players) // 2 + 1,
                (_FAR**2, any(clubs), 1, 4 * most_lead, len(players) if bye_to else 0),
                (widest**2, widest, bool(low_bye_priority), bool(field.apart), most_met**2),
            )
        )
        edges = []
        for i, player in enumerate(players):
            met, avoided = field.history.met[player], field.apart.get(player, ())
            score, lead, (half, place), own_club = scores[i], leads[i], positions[i], clubs[i]
            from_bottom = min(self._size[score] - 1 - self._from_top[player], _FAR)
            for j in range(i + 1, len(players)):
                # The further apart two leads are, the more the right seats even them out.
                cost = first_move * (2 * most_lead - abs(lead - leads[j]))
                if distance := score - scores[j]:
                    cost += distance * (gap + distance * square)
                    cost += ideal * (from_bottom + from_top[j])
                elif half == positions[j][0]:
                    cost += same_half
                else:
                    cost += ideal * min(abs(place - positions[j][1]), _FAR) ** 2
                if own_club and own_club == clubs[j]:
                    cost += club
                if players[j] in met:
                    cost += rematch * met.count(players[j]) ** 2
                if players[j] in avoided:
                    cost += apart
                edges.append((i, j, cost))
            if player in bye_to:
                # A bye counts as a match against the lowest score, or a lone leader would get it.
                cost = score * (gap + score * square) + bye * (len(players) - 1 - i)
                edges.append((i, len(players), cost + out_of_turn * (player in low_bye_priority)))
        return edges


def _weights(pairs: int, preferences: Sequence[int], rules: Sequence[int]) -> list[int]:
    """A weight for each rule, least important first, given the most that one pair can cost."""
    weights = [1]
    for most in (*preferences, *rules):
        weights.append(weights[-1] * (most * pairs + 1))
    # If the weights are too large, the least important preferences become 0.
    excess = max(0, weights.pop().bit_length() - _WEIGHT_BITS)
    return [weight >> excess for weight in weights]
