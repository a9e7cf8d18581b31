"""Follows the results through the plan, to find who is where and what can be played next.

Matches count as they were seated, even where a correction or the arbiter's hand has put somebody
else in them than the results would.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tournaments.rules import draw
from tournaments.rules.double_elimination.plan import LOSER, WINNER, Source, nodes_for
from tournaments.rules.points import outcome
from tournaments.rules.results import EntryId, MatchResult, StageResults


class Arrival(NamedTuple):
    """Who fills one seat of a node. With no entrant, it is vacant or still to be decided."""

    entry: EntryId | None
    vacant: bool = False
    origin: Source | None = None  # the last match on their way, or their bye in round 1
    round: int = 0  # in which that was or will be played


VACANT = Arrival(None, vacant=True)


class State:
    def __init__(self, stage: StageResults, seeds: Sequence[EntryId]) -> None:
        """`seeds` are used only until round 1 is seated."""
        self.stage = stage
        self.played: dict[int, MatchResult] = {}  # by node
        self._boxes = self._first_round(seeds)
        self.nodes = nodes_for(len(self._boxes))
        for match in stage.matches:
            if match.round > 1 and len(self._boxes) <= match.slot < len(self.nodes):
                self.played[match.slot] = match
        self._last_match = {
            entry: match.round
            for match in sorted(self.played.values(), key=lambda match: match.round)
            for entry in match.seats
        }
        self._follow({})
        if stand_ins := self._stand_ins():
            self._follow(stand_ins)

    @property
    def rounds(self) -> int:
        """In all, without a second final that is not yet needed."""
        return max([self.stage.rounds_seated, *self.pending.values()])

    def due(self) -> dict[int, tuple[EntryId, ...]]:
        """The players of each node that can be played in the next round."""
        number = self.stage.rounds_seated + 1
        seats = {at: self.entries(at) for at, round_ in self.pending.items() if round_ == number}
        return {at: entries for at, entries in seats.items() if len(entries) == 2}

    def entries(self, node: int) -> tuple[EntryId, ...]:
        if node in self.played:
            return self.played[node].seats
        return tuple(one.entry for one in self.arrivals[node] if one.entry is not None)

    def moved_on(self, arrival: Arrival) -> bool:
        """Whether they have had a match since the one that sent them here."""
        return arrival.entry is not None and self._last_match.get(arrival.entry, 0) > arrival.round

    @cached_property
    def to_play(self) -> set[EntryId]:
        """Those who have an unfinished match, or one to come."""
        entries = {entry for node in self.pending for entry in self.entries(node)}
        for match in self.played.values():
            if not outcome(match, self.stage).over:
                entries.update(e for e in match.seats if self._last_match[e] == match.round)
        return entries

    def _first_round(self, seeds: Sequence[EntryId]) -> list[Sequence[EntryId]]:
        """The players of each box. A round that was seated by hand may need empty ones."""
        if not self.stage.rounds_seated:
            return list(draw.seeded_pairs(seeds))
        seated: list[tuple[int, Sequence[EntryId], MatchResult | None]] = [
            *((m.slot, m.seats, m) for m in self.stage.matches if m.round == 1),
            *((bye.slot, [bye.entry], None) for bye in self.stage.byes if bye.round == 1),
        ]
        waiting = iter(sorted(seated, key=lambda box: (box[0], tuple(box[1]))))
        boxes: list[Sequence[EntryId]] = []
        for place in draw.seed_order(len(seated)):
            _slot, entries, match = next(waiting) if place < len(seated) else (0, (), None)
            if match:
                self.played[len(boxes)] = match
            boxes.append(entries)
        return boxes

    def _follow(self, stand_ins: dict[Source, EntryId | None]) -> None:
        self.arrivals: list[list[Arrival]] = []
        self.pending: dict[int, int] = {}  # the round of each match that is yet to be seated
        sent: list[list[Arrival]] = []
        for at, node in enumerate(self.nodes):
            if at < len(self._boxes):
                first = min(self.stage.rounds_seated, 1)
                arrivals = [Arrival(e, False, (at, WINNER), first) for e in self._boxes[at]]
            elif at == len(self.nodes) - 1:
                arrivals = self._second_final(sent[-1])
            else:
                arrivals = [sent[source][which] for source, which in node.sources]
            if stand_ins:
                arrivals = [_replaced(one, stand_ins) for one in arrivals]
            self.arrivals.append(arrivals)
            sent.append([*self._send_on(at, arrivals), VACANT, VACANT, VACANT])
        self.champion = _replaced(sent[-1][WINNER], stand_ins)

    def _send_on(self, at: int, arrivals: list[Arrival]) -> list[Arrival]:
        """The node's winner and losers."""
        match, here = self.played.get(at), [one for one in arrivals if not one.vacant]
        if match is None and len(here) < 2:
            return here
        if match is None:
            # Round 1 is a round of its own, even for two who both have byes.
            earliest = self.stage.rounds_seated if at < len(self._boxes) else 1
            self.pending[at] = 1 + max(earliest, self.stage.rounds_seated, *(a.round for a in here))
        number = match.round if match else self.pending[at]
        if match is None or not (result := outcome(match, self.stage)).over:
            return [Arrival(None, False, (at, which), number) for which in (WINNER, LOSER)]
        winners = [match.seats[seat] for seat in result.through[:1]]
        order = [next(iter(winners), None), *(e for e in match.seats if e not in winners)]
        return [Arrival(e, e is None, (at, which), number) for which, e in enumerate(order)]

    def _second_final(self, after: list[Arrival]) -> list[Arrival]:
        """The winners' champion stays in, if the final was their first loss."""
        final = len(self.nodes) - 2
        match = self.played.get(final)
        if match is None or not self.stage.replay_final:
            return after[:1]
        top, bottom = (one.entry for one in self.arrivals[final])
        unbeaten = top if top in match.seats else next((e for e in match.seats if e != bottom), 0)
        return [after[WINNER], *(one for one in after[1:] if one.entry == unbeaten)]

    def _stand_ins(self) -> dict[Source, EntryId | None]:
        """Who takes the seat that was waiting for someone who has played elsewhere instead.

        It is a player who lost their own seat in that round, and was given a bye; or else nobody.
        """
        waiting = [*(one for at in self.pending for one in self.arrivals[at]), self.champion]
        left = {one.entry: one for one in waiting if self.moved_on(one)}
        if not left:
            return {}
        resting = {(bye.round, bye.entry) for bye in self.stage.byes}
        displaced: dict[int, list[EntryId | None]] = defaultdict(list)
        for at, match in sorted(self.played.items()):
            displaced[match.round] += [
                one.entry
                for one in self.arrivals[at]
                if (match.round, one.entry) in resting and not self.moved_on(one)
            ]
        found: dict[Source, EntryId | None] = {
            one.origin: None for one in waiting if one.origin and self.moved_on(one)
        }
        for _at, match in sorted(self.played.items(), key=lambda item: (item[1].round, item[0])):
            for one in [left[entry] for entry in match.seats if entry in left]:
                if one.origin and match.round > one.round:
                    others = displaced[match.round]
                    found[one.origin] = others.pop(0) if others else None
                    del left[one.entry]
        return found


def _replaced(arrival: Arrival, stand_ins: dict[Source, EntryId | None]) -> Arrival:
    if arrival.origin is None or arrival.origin not in stand_ins:
        return arrival
    entry = stand_ins[arrival.origin]
    return VACANT if entry is None else arrival._replace(entry=entry)
