"""The hexes that each of three or four players is sure of, and the most that they could get."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from games.sheep import Board
from games.sheep.search.clock import Clock
from games.sheep.search.many_players import gets_moves
from games.sheep.search.margin import Bounds
from games.sheep.search.regions import most_moves
from games.sheep.search.state import SHEEP
from games.sheep.search.workspace import Workspace


def gets_hexes(workspace: Workspace, board: Board, seat: int, goal: int, helped: bool) -> bool:
    s, empty, held = workspace.state, workspace.load(board), board.standing().scores[seat]
    s.every_split = 1
    return gets_moves(s, 0, empty, board.turn or 0, seat, goal - held, helped)


def hex_ranges(workspace: Workspace, board: Board, clock: Clock, share: float) -> list[Bounds]:
    """Narrow them for this share of the time that is left. Both ends are proven, however wide."""
    if board.starting:
        return [Bounds(1, SHEEP) for _seat in range(board.players)]
    s, empty = workspace.state, workspace.load(board)
    ranges = [
        Bounds(held, held + int(most_moves(s, empty, s.stacks[seat])))
        for seat, held in enumerate(board.standing().scores)
    ]

    def move_end(seat: int, helped: bool) -> bool:
        own, gets = ranges[seat], partial(gets_hexes, workspace, board, seat, helped=helped)
        while helped and own.lower < own.upper and not gets(own.upper):
            own.upper -= 1
        while not helped and own.lower < own.upper and gets(own.lower + 1):
            own.lower += 1
        return True

    # A short turn for each first, so that the easy ones leave their time to the others.
    ends = [(seat, helped) for helped in (False, True) for seat in range(board.players)]
    for part in (0.1 * share, 0.9 * share):
        each = 1 - (1 - part) ** (1 / max(len(ends), 1))
        ends = [end for end in ends if not clock.run(partial(move_end, *end), each)]
    return ranges


def overlapping(board: Board, ranges: Sequence[Bounds]) -> list[tuple[Bounds, Bounds]]:
    """The ranges of each two players whose order they do not settle. Who resigned comes last."""
    return [
        (ranges[one], ranges[other])
        for one, other in combinations(range(board.players), 2)
        if (one in board.resigned) == (other in board.resigned)
        and ranges[one].lower <= ranges[other].upper
        and ranges[other].lower <= ranges[one].upper
    ]
