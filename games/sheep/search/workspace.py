"""Converts boards to the compiled search's state, and its moves back to `Move`."""

from typing import Any

import numpy as np

from games.sheep import Board, Move, Pasture
from games.sheep.search.bits import bit, first
from games.sheep.search.compiler import blank_state, compiled
from games.sheep.search.moves import STEPS, unpack
from games.sheep.search.state import DIRECTIONS, HEXES, SEATS, SHEEP, State
from games.sheep.search.table import FIRST_SLOTS

NO_LIMIT = 1 << 62
_STACK_KEYS = np.random.default_rng(0).integers(-(2**63), 2**63, (2, HEXES, SHEEP), np.int64)


def _words(sets: Any) -> Any:
    return np.array(sets, np.uint64).view(np.int64)


@compiled
def _build_tables(s: State, hexes: int) -> None:
    """Fill in the pasture's lookup tables. On entry `s.ray` holds each hex's neighbours, or -1."""
    for direction in range(DIRECTIONS):
        for step in range(hexes):
            # From the far end, so that each ray is one hex more than its neighbour's.
            cell = hexes - 1 - step if direction < 3 else step
            near = s.ray[cell, direction]
            s.ray[cell, direction] = bit(near) | s.ray[near, direction] if near >= 0 else 0
            s.beside[cell] |= bit(near) if near >= 0 else 0
    for byte in range(8):
        for bits in range(1, 256):
            lowest = s.beside[8 * byte + first(bits)]
            s.beside_byte[byte, bits] = s.beside_byte[byte, bits & bits - 1] | lowest


class Workspace:
    """The search's memory for one pasture. Proofs are reused for every position on that pasture."""

    def __init__(self, pasture: Pasture) -> None:
        self.hexes = pasture.hexes
        self._index = index = {cell: number for number, cell in enumerate(self.hexes)}
        self.state = s = blank_state()
        s.ray[: len(index)] = [
            [index.get((q + dq, r + dr), -1) for dq, dr in STEPS] for q, r in self.hexes
        ]
        _build_tables(s, len(index))
        s.stack_key[:] = _STACK_KEYS
        s.outer_edge = _words(sum(1 << index[cell] for cell in pasture.outer_edge))[()]
        s.slots_open, s.node_limit = FIRST_SLOTS, NO_LIMIT

    def load(self, board: Board) -> int:
        """Set up a position, and return its empty hexes."""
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
