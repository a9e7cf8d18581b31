"""Proves how a game ends: the exact value, then a line of play that keeps to it.

With two players a seat's lead is its hexes less the other's. With more there is a proof only once
the flocks have parted, and a seat's lead is simply its hexes.
"""

from collections.abc import Iterable
from itertools import combinations

from games.sheep import Board, Move
from games.sheep.search.estimate import Forecast, glance
from games.sheep.search.field import NO_LIMIT, Field
from games.sheep.search.ordering import list_moves
from games.sheep.search.regions import around, flood
from games.sheep.search.solver import HurtByMoving, solve
from games.sheep.search.state import Stopped
from games.sheep.search.table import FAR


def prove(field: Field, board: Board) -> Forecast | None:
    """None if three or four flocks still compete. Raises `Stopped` when time runs out."""
    if board.players > 2 and board.turn is not None and not _parted(field, board):
        return None
    board = board.copy()
    line = []
    leads: dict[int, int] = {}
    while (seat := board.turn) is not None:
        if seat not in leads:
            leads[seat] = best_lead(field, board)
            if board.players == 2:
                leads[1 - seat] = -leads[seat]
        line.append(board.push(_move_keeping(field, board, seat, leads[seat])))
    return Forecast(board.standing().scores, tuple(line), proven=True)


def best_lead(field: Field, board: Board) -> int:
    """The final lead of the seat to move, closed in on by yes-or-no questions from a guess."""
    seat = board.turn
    assert seat is not None
    # Two moves ahead the rival has moved last, which makes the guess about a hex too low.
    goal = round(_lead(glance(field, board, 2).hexes, seat)) + 1
    lower, upper = -FAR, FAR
    while lower < upper:
        bound = _bound(field, board, seat, goal)
        if bound >= goal:
            lower, goal = bound, bound + 1
        else:
            upper = goal = bound
    return lower


def _lead(hexes: tuple[float, ...], seat: int) -> float:
    return hexes[seat] - hexes[1 - seat] if len(hexes) == 2 else hexes[seat]


def _parted(field: Field, board: Board) -> bool:
    s, empty = field.state, field.load(board)
    reach = [flood(s, around(s, stacks), empty) for stacks in s.stacks]
    return not board.starting and not any(one & other for one, other in combinations(reach, 2))


def _bound(field: Field, board: Board, seat: int, goal: int) -> int:
    """A lower bound on a seat's final lead if that reaches the goal, else an upper bound."""
    duel = board.players == 2
    if duel and board.turn == 1 - seat:
        return -_bound(field, board, 1 - seat, 1 - goal)
    if board.starting:
        best = -FAR
        for move in board.legal_moves:
            best = max(best, _bound(field, _after(board, move), seat, goal))
            if best >= goal:
                break
        return best
    s, empty = field.state, field.load(board)
    owners = [owner for owner, _ in board.stacks.values()]
    lead = owners.count(seat) - (owners.count(1 - seat) if duel else 0)
    theirs = s.stacks[1 - seat] if duel else 0
    try:
        return lead + int(solve(s, 0, empty, s.stacks[seat], theirs, 0, goal - lead))
    except HurtByMoving:
        s.every_split = 1
        return _bound(field, board, seat, goal)


def _after(board: Board, move: Move) -> Board:
    board = board.copy()
    board.push(move)
    return board


def _likeliest_first(field: Field, board: Board, seat: int) -> Iterable[Move]:
    if board.starting:
        return board.legal_moves
    s, empty = field.state, field.load(board)
    every_split, s.every_split = s.every_split, 1
    listed = list_moves(s, 0, empty, s.stacks[seat], sum(s.stacks) - s.stacks[seat])
    s.every_split = every_split
    return map(field.move, sorted(s.moves[0, :listed].tolist(), reverse=True))


def _move_keeping(field: Field, board: Board, seat: int, lead: int) -> Move:
    """A move that keeps the lead.

    The table nearly always holds the proof for one, so each move gets a little effort, then more.
    """
    s = field.state
    moves = _likeliest_first(field, board, seat)
    effort = 16
    while moves:
        undecided = []
        for move in moves:
            s.node_limit = s.nodes + effort
            try:
                if _bound(field, _after(board, move), seat, lead) >= lead:
                    return move
            except Stopped:
                if s.out_of_time:
                    raise
                undecided.append(move)
            finally:
                s.node_limit = NO_LIMIT
        moves, effort = undecided, effort * 8
    raise AssertionError("No move keeps the value that was proven.")
