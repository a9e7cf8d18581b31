"""Carries boards into the compiled search and its moves out again."""

from typing import Any

import numpy as np

from games.sheep import Board, Move, Pasture
from games.sheep.search.compiler import blank_state
from games.sheep.search.moves import STEPS, unpack
from games.sheep.search.state import HEXES, SEATS, SHEEP
from games.sheep.search.table import FIRST_SLOTS

NO_LIMIT = 1 << 62
_BYTE_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
_STACK_KEYS = np.random.default_rng(0).integers(-(2**63), 2**63, (2, HEXES, SHEEP), np.int64)


def _words(sets: Any) -> Any:
    return np.array(sets, np.uint64).view(np.int64)


class Field:
    """The search's memory for one pasture. What it proves serves every position on that pasture."""

    def __init__(self, pasture: Pasture) -> None:
        self.hexes = pasture.hexes
        self._index = index = {cell: number for number, cell in enumerate(self.hexes)}
        self.state = s = blank_state()
        beside = [0] * HEXES
        rays = [[0] * len(STEPS) for _ in range(HEXES)]
        for direction, (dq, dr) in enumerate(STEPS):
            # From the far end, so that each ray is one hex more than its neighbour's.
            for q, r in sorted(self.hexes, reverse=(dq, dr) > (0, 0)):
                if (near := index.get((q + dq, r + dr))) is not None:
                    beside[index[q, r]] |= 1 << near
                    rays[index[q, r]][direction] = 1 << near | rays[near][direction]
        s.beside[:], s.ray[:] = _words(beside), _words(rays)
        s.beside_byte[:] = np.bitwise_or.reduce(s.beside.reshape(8, 1, 8) * _BYTE_BITS, axis=2)
        s.outer_edge = _words(sum(1 << index[cell] for cell in pasture.outer_edge))[()]
        s.stack_key[:] = _STACK_KEYS
        s.slots_open, s.node_limit = FIRST_SLOTS, NO_LIMIT

    def load(self, board: Board) -> int:
        """Set up a position, and give its empty hexes."""
        spare, flock, stacks = [0] * HEXES, [0] * SEATS, [0] * SEATS
        resigned = board.resigned
        for cell, (seat, sheep) in board.stacks.items():
            number = self._index[cell]
            flock[seat] |= 1 << number
            if sheep > 1 and seat not in resigned:
                stacks[seat] |= 1 << number
                spare[number] = sheep - 1
        s = self.state
        s.spare[:] = spare
        s.flock[:], s.stacks[:] = _words([flock, stacks])
        s.seats, s.resigned = board.players, sum(1 << seat for seat in resigned)
        return _words((1 << len(self.hexes)) - 1 - sum(flock))[()]

    def move(self, packed: int) -> Move:
        source, target, sheep = unpack(packed)
        if not sheep:
            return Move(None, self.hexes[target], SHEEP)
        return Move(self.hexes[source], self.hexes[target], int(sheep))
