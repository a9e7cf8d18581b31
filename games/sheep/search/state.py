"""The one block of memory that the compiled code works in.

Compiled, it is a NumPy record, which numba passes as a bare pointer: no array has its references
counted on the way down the tree. Uncompiled, it is an ordinary object with the same fields.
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
    outlook: Annotated[Words, PLIES, SEATS]

    # What has worked lately: the best move at each ply, and each side's record with each slide.
    favourite: Annotated[Words, PLIES]
    success: Annotated[Words, 2, HEXES, HEXES]

    # When to give up, and how to search.
    nodes: int
    node_limit: int
    out_of_time: int
    every_split: int  # try even the splits that waste sheep
    whim: int  # seeds an error in each estimate; 0 for none

    # What has been proven so far.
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
