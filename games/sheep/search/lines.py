"""Finding the moves that carry out a proof."""

from collections.abc import Callable
from functools import partial

from games.sheep import Board, Move
from games.sheep.search.margin import played
from games.sheep.search.ordering import list_moves
from games.sheep.search.state import NO_LIMIT, Stopped
from games.sheep.search.workspace import Workspace


def ordered_moves(workspace: Workspace, board: Board) -> list[Move]:
    """Every legal move, the most promising first."""
    if board.starting or (seat := board.turn) is None:
        return board.legal_moves
    s, empty = workspace.state, workspace.load(board)
    every_split, s.every_split = s.every_split, 1
    listed = list_moves(s, 0, empty, s.stacks[seat], sum(s.stacks) - s.stacks[seat])
    s.every_split = every_split
    return [workspace.move(move) for move in sorted(s.moves[0, :listed].tolist(), reverse=True)]


def move_keeping(
    workspace: Workspace,
    board: Board,
    holds: Callable[[Board], bool],
    preferred: Move | None = None,
) -> Move | None:
    """A move after which what was proven still `holds`. None if it has been given up already.

    The table nearly always has the proof for one, so try each with a small node budget first.
    """
    s, node_budget = workspace.state, 16
    moves = sorted(ordered_moves(workspace, board), key=lambda move: move != preferred)
    while moves:
        undecided = []
        for move in moves:
            s.node_limit = s.nodes + node_budget
            try:
                if holds(played(board, move)):
                    return move
            except Stopped:
                if s.out_of_time:
                    raise
                undecided.append(move)
            finally:
                s.node_limit = NO_LIMIT
        moves, node_budget = undecided, node_budget * 8
    return None


def line_keeping(
    workspace: Workspace, board: Board, holds: Callable[[int, Board], bool]
) -> tuple[Move, ...]:
    """The rest of the game, in which each mover keeps what `holds` for their seat."""
    board, line = board.copy(), []
    while (seat := board.turn) is not None:
        move = move_keeping(workspace, board, partial(holds, seat))
        assert move, "No move keeps what was proven."
        line.append(board.push(move))
    return tuple(line)
