"""Converts boards to the compiled search's state, and its moves back to `Move`."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from games.sheep import Board, Move, Pasture
from games.sheep.search.bits import bit, first
from games.sheep.search.compiler import COMPILED, blank_state, compiled
from games.sheep.search.difficulty import WEIGHTS
from games.sheep.search.moves import STEPS, unpack
from games.sheep.search.state import DIRECTIONS, FEATURES, HEXES, NO_LIMIT, SEATS, SHEEP, State
from games.sheep.search.table import FIRST_SLOTS

MOST_CORES = 4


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

    def __init__(self, pasture: Pasture, cores: int | None = 1) -> None:
        """None stands for every core."""
        self.pasture, self.hexes = pasture, pasture.hexes
        self.cores = min(cores or os.cpu_count() or 1, MOST_CORES) if COMPILED else 1
        self._index = {cell: number for number, cell in enumerate(self.hexes)}
        self._made: list[State] = []
        self.state = self._new_state()

    @cached_property
    def states(self) -> list[State]:
        """One for each core. Only a large proof needs more than the first."""
        return [self.state, *(self._new_state() for _ in range(1, self.cores))]

    @property
    def nodes(self) -> int:
        return int(sum(s.nodes for s in self._made))

    def _new_state(self) -> State:
        s, index = blank_state(), self._index
        s.ray[: len(index)] = [
            [index.get((q + dq, r + dr), -1) for dq, dr in STEPS] for q, r in self.hexes
        ]
        _build_tables(s, len(index))
        s.input_weights[:], s.output_weights[:] = WEIGHTS[:FEATURES], WEIGHTS[FEATURES:]
        s.outer_edge = _words(sum(1 << index[cell] for cell in self.pasture.outer_edge))[()]
        s.slots_open, s.node_limit = FIRST_SLOTS, NO_LIMIT
        s.core, s.cores = len(self._made), self.cores
        self._made.append(s)
        return s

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
