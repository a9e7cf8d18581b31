"""Proves a game's result: first the exact value, then a line of play that achieves it.

With two players, a seat's lead is its hexes minus the other's. With more, a proof is possible only
once no two seats can reach the same hex, and a seat's lead is simply its hexes.
"""

from collections.abc import Iterable
from itertools import combinations

from games.sheep import Board, Move
from games.sheep.search.estimate import Forecast, search_to_depth
from games.sheep.search.ordering import list_moves
from games.sheep.search.regions import around, flood
from games.sheep.search.solver import Zugzwang, solve
from games.sheep.search.state import Stopped
from games.sheep.search.table import INF
from games.sheep.search.workspace import NO_LIMIT, Workspace


def prove(workspace: Workspace, board: Board) -> Forecast | None:
    """Returns None if more than two players still compete. Raises `Stopped` when time runs out."""
    if board.players > 2 and board.turn is not None and not _separated(workspace, board):
        return None
    board = board.copy()
    line = []
    leads: dict[int, int] = {}
    while (seat := board.turn) is not None:
        if seat not in leads:
            leads[seat] = best_lead(workspace, board)
            if board.players == 2:
                leads[1 - seat] = -leads[seat]
        line.append(board.push(_move_keeping(workspace, board, seat, leads[seat])))
    return Forecast(board.standing().scores, tuple(line), proven=True)


def best_lead(workspace: Workspace, board: Board) -> int:
    """Return the final lead of the seat to move, by null-window searches from a guess (MTD(f))."""
    seat = board.turn
    assert seat is not None
    # Two moves ahead the rival has moved last, which makes the guess about a hex too low.
    goal = round(_lead(search_to_depth(workspace, board, 2).hexes, seat)) + 1
    lower, upper = -INF, INF
    while lower < upper:
        bound = _bound(workspace, board, seat, goal)
        if bound >= goal:
            lower, goal = bound, bound + 1
        else:
            upper = goal = bound
    return lower


def _lead(hexes: tuple[float, ...], seat: int) -> float:
    return hexes[seat] - hexes[1 - seat] if len(hexes) == 2 else hexes[seat]


def _separated(workspace: Workspace, board: Board) -> bool:
    s, empty = workspace.state, workspace.load(board)
    reach = [flood(s, around(s, stacks), empty) for stacks in s.stacks]
    return not board.starting and not any(one & other for one, other in combinations(reach, 2))


def _bound(workspace: Workspace, board: Board, seat: int, goal: int) -> int:
    """A lower bound on a seat's final lead if that reaches the goal, else an upper bound."""
    two_players = board.players == 2
    if two_players and board.turn == 1 - seat:
        return -_bound(workspace, board, 1 - seat, 1 - goal)
    if board.starting:
        best = -INF
        for move in board.legal_moves:
            best = max(best, _bound(workspace, _after(board, move), seat, goal))
            if best >= goal:
                break
        return best
    s, empty = workspace.state, workspace.load(board)
    owners = [owner for owner, _ in board.stacks.values()]
    lead = owners.count(seat) - (owners.count(1 - seat) if two_players else 0)
    theirs = s.stacks[1 - seat] if two_players else 0
    try:
        return lead + int(solve(s, 0, empty, s.stacks[seat], theirs, 0, goal - lead))
    except Zugzwang:
        s.every_split = 1
        return _bound(workspace, board, seat, goal)


def _after(board: Board, move: Move) -> Board:
    board = board.copy()
    board.push(move)
    return board


def _ordered_moves(workspace: Workspace, board: Board, seat: int) -> Iterable[Move]:
    if board.starting:
        return board.legal_moves
    s, empty = workspace.state, workspace.load(board)
    every_split, s.every_split = s.every_split, 1
    listed = list_moves(s, 0, empty, s.stacks[seat], sum(s.stacks) - s.stacks[seat])
    s.every_split = every_split
    return map(workspace.move, sorted(s.moves[0, :listed].tolist(), reverse=True))


def _move_keeping(workspace: Workspace, board: Board, seat: int, lead: int) -> Move:
    """A move that keeps the lead.

    The table nearly always has the proof for one, so try each with a small node budget first.
    """
    s = workspace.state
    moves = _ordered_moves(workspace, board, seat)
    node_budget = 16
    while moves:
        undecided = []
        for move in moves:
            s.node_limit = s.nodes + node_budget
            try:
                if _bound(workspace, _after(board, move), seat, lead) >= lead:
                    return move
            except Stopped:
                if s.out_of_time:
                    raise
                undecided.append(move)
            finally:
                s.node_limit = NO_LIMIT
        moves, node_budget = undecided, node_budget * 8
    raise AssertionError("No move keeps the value that was proven.")
