"""The one block of memory that the compiled code works in.

Compiled, it is a NumPy record, which numba passes as a pointer, so the search does no reference
counting. Uncompiled, it is an ordinary object with the same fields.
"""

from typing import Annotated, get_type_hints

import numpy as np
from numpy.typing import NDArray

HEXES = 64
SEATS = 4
SHEEP = 16
DIRECTIONS = 6
# A game has at most 64 actions, and the solver may put a pass between any two.
PLIES = 2 * HEXES
# Fifteen spare sheep in six directions, or every hex as a start.
MOVES = DIRECTIONS * SHEEP
SLOTS = 1 << 23

Words = NDArray[np.int64]


class State:
    """Every field is a 64-bit integer or an array of them, of the shape given.

    A set of hexes is one integer, with a bit for each hex in the pasture's sorted order.
    """

    # The pasture.
    beside: Annotated[Words, HEXES]
    beside_byte: Annotated[Words, 8, 256]
    ray: Annotated[Words, HEXES, DIRECTIONS]
    outer_edge: int

    # The position. Spare sheep are those that may still leave a hex, `flock` is the hexes
    # that a seat holds, and `stacks` those of them with sheep to spare.
    spare: Annotated[Words, HEXES]
    flock: Annotated[Words, SEATS]
    stacks: Annotated[Words, SEATS]
    seats: int
    resigned: int

    # Working space.
    room: Annotated[Words, HEXES]
    unused: Annotated[Words, HEXES]
    moves: Annotated[Words, PLIES, MOVES]
    front: Annotated[Words, SEATS]
    nearest: Annotated[Words, SEATS]
    expected: Annotated[Words, PLIES, SEATS]

    # Move ordering: the latest best move at each ply, and each side's recent success by slide.
    best_move: Annotated[Words, PLIES]
    history: Annotated[Words, 2, HEXES, HEXES]

    # Limits and settings.
    nodes: int
    node_limit: int
    out_of_time: int
    every_split: int  # try even the splits that waste sheep
    noise_seed: int  # for random noise in evaluations; 0 for none

    # The transposition table.
    stack_key: Annotated[Words, 2, HEXES, SHEEP]
    slots_open: int
    slots_taken: int
    table: Annotated[Words, SLOTS, 2]


LAYOUT = np.dtype(
    [
        (name, np.int64, getattr(hint, "__metadata__", ()))
        for name, hint in get_type_hints(State, include_extras=True).items()
    ],
    align=True,
)


class Stopped(Exception):
    """The search ran out of time or of nodes."""
