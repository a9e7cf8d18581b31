"""The one block of memory that the compiled code works in.

Compiled, it is a NumPy record, which numba passes as a pointer, so the search does no reference
counting. Uncompiled, it is an ordinary object with the same fields.
"""

from typing import Annotated, NamedTuple, get_type_hints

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
SLOTS = 1 << 21
ENTRY = 5  # words: four for the position, and one for its bounds
TREE_NODES = 1 << 19
NEWS = 1 << 11
FEATURES, NEURONS = 48, 32
# Greater than any margin, and any difference in passes.
INF = 63
UNKNOWN = 1 << 10
NO_LIMIT = 1 << 62  # of nodes

Words = NDArray[np.int64]
Reals = NDArray[np.float32]


class Position(NamedTuple):
    """A question for the solver: can the mover make `need` more moves than the other player?

    `mine` and `theirs` are the stacks with spare sheep, whose heights are in `State.spare`. A
    player's move in land of their own works as a pass, and `passes` is how many more the mover has.

    The answer is a surplus. If it is 0 or more, the mover can make at least that many moves beyond
    the need. If it is negative, they fall short by at least that many.
    """

    empty: int
    mine: int
    theirs: int
    passes: int
    need: int
    surplus: int


class State:
    """Every field is a 64-bit integer, or an array of the shape given. Each core has its own.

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
    killers: Annotated[Words, PLIES, 2]  # the last two moves that reached the need

    # The network that predicts a position's difficulty.
    features: Annotated[Reals, FEATURES]
    neurons: Annotated[Reals, NEURONS]
    input_weights: Annotated[Reals, FEATURES, NEURONS]
    output_weights: Annotated[Reals, 2, NEURONS]

    # The tree of the best-first search. Node 0 stands for none.
    move_to: Annotated[Words, TREE_NODES]
    first_child: Annotated[Words, TREE_NODES]
    next_sibling: Annotated[Words, TREE_NODES]
    work: Annotated[Words, TREE_NODES]
    to_prove: Annotated[Reals, TREE_NODES]
    to_disprove: Annotated[Reals, TREE_NODES]
    is_small: Annotated[Words, TREE_NODES]
    tree_size: int
    first_free: int

    # Work on several cores: which this is, and table entries from and for the others.
    core: int
    cores: int
    inbox: Annotated[Words, NEWS, ENTRY]
    outbox: Annotated[Words, NEWS, ENTRY]
    outgoing: int

    # Limits and settings.
    nodes: int
    node_limit: int  # past which the whole search stops
    give_up_at: int  # the number of nodes past which `solve` returns `UNKNOWN`
    out_of_time: int
    every_split: int  # try even the splits that waste sheep
    noise_seed: int  # for random noise in evaluations; 0 for none

    # The transposition table.
    slots_open: int
    slots_taken: int
    table: Annotated[Words, SLOTS, ENTRY]


LAYOUT = np.dtype(
    [
        (
            name,
            np.float32 if getattr(hint, "__origin__", None) == Reals else np.int64,
            getattr(hint, "__metadata__", ()),
        )
        for name, hint in get_type_hints(State, include_extras=True).items()
    ],
    align=True,
)


class Stopped(Exception):
    """The search ran out of time or of nodes."""
