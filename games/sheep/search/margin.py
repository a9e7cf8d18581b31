"""Proves a seat's final lead.

With two players, that is its hexes minus the other's. With more, it is simply its hexes, and no
two seats may be able to reach the same hex.
"""

from dataclasses import dataclass

from games.sheep import Board, Move
from games.sheep.search.best_first import go_on, start
from games.sheep.search.bounds import look_up
from games.sheep.search.cores import solve_together
from games.sheep.search.difficulty import predict
from games.sheep.search.solver import Zugzwang, solve
from games.sheep.search.state import INF, SHEEP, UNKNOWN, Position
from games.sheep.search.workspace import Workspace

# How many nodes are tried before a tree, and then other cores, are worth setting up.
_NODES_DEPTH_FIRST, _NODES_ALONE = 3000, 10_000


@dataclass
class Bounds:
    """What has been proven so far. It outlasts a search that runs out of time."""

    lower: int = -INF
    upper: int = INF


def best_lead(workspace: Workspace, board: Board) -> int:
    """Return the final lead of the seat to move, by testing one goal after another (MTD(f))."""
    bounds, goal = Bounds(), likely_lead(workspace, board)
    while bounds.lower < bounds.upper:
        narrow(workspace, board, bounds, min(max(goal, bounds.lower + 1), bounds.upper))
    return bounds.lower


def narrow(workspace: Workspace, board: Board, bounds: Bounds, goal: int) -> None:
    """Settle whether the seat to move reaches this lead."""
    assert board.turn is not None
    if bounds.lower < goal <= bounds.upper:
        bound = lead_bound(workspace, board, board.turn, goal)
        if bound >= goal:
            bounds.lower = bound
        else:
            bounds.upper = bound


def likely_lead(workspace: Workspace, board: Board) -> int:
    """The highest lead that the seat to move is predicted to reach."""
    if board.starting or board.turn is None:
        return 0
    low, high, level = -SHEEP, SHEEP + 1, question(workspace, board, board.turn, 0)
    while high - low > 1:
        goal = (low + high) // 2
        p = look_up(workspace.state, 0, level._replace(need=level.need + goal))
        likely = predict(workspace.state, p)[0] > 1 if p.surplus == UNKNOWN else p.surplus >= 0
        low, high = (goal, high) if likely else (low, goal)
    return low


def lead_bound(workspace: Workspace, board: Board, seat: int, goal: int) -> int:
    """A lower bound on a seat's final lead if that reaches the goal, else an upper bound.

    It is the exact lead if no two seats can reach the same hex.
    """
    if board.players == 2 and board.turn == 1 - seat:
        return -lead_bound(workspace, board, 1 - seat, 1 - goal)
    if board.starting:
        best = -INF
        for move in board.legal_moves:
            best = max(best, lead_bound(workspace, played(board, move), seat, goal))
            if best >= goal:
                break
        return best
    try:
        return goal + _surplus(workspace, question(workspace, board, seat, goal))
    except Zugzwang:
        workspace.state.every_split = 1
        return lead_bound(workspace, board, seat, goal)


def question(workspace: Workspace, board: Board, seat: int, goal: int) -> Position:
    """Load the board, and ask whether this seat, which is to move or is alone, reaches the lead."""
    s, empty, two_players = workspace.state, workspace.load(board), board.players == 2
    owners = [owner for owner, _ in board.stacks.values()]
    lead = owners.count(seat) - (owners.count(1 - seat) if two_players else 0)
    theirs = s.stacks[1 - seat] if two_players else empty & 0
    return Position(empty, s.stacks[seat], theirs, 0, goal - lead, UNKNOWN)


def played(board: Board, *moves: Move) -> Board:
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


def _surplus(workspace: Workspace, position: Position) -> int:
    s = workspace.state
    s.give_up_at = s.nodes + _NODES_DEPTH_FIRST
    surplus = solve(s, 0, position)
    if surplus == UNKNOWN:
        surplus = start(s, position)
    if surplus == UNKNOWN:
        surplus = go_on(s, position, _NODES_ALONE)
    return int(surplus) if surplus != UNKNOWN else solve_together(workspace.states, position)
