"""Finishes a stopped game, and proves as much of its result as the time allows."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from games.sheep import Board, Move
from games.sheep.search.clock import Clock
from games.sheep.search.hex_ranges import gets_hexes, hex_ranges, overlapping
from games.sheep.search.lines import move_keeping
from games.sheep.search.margin import Bounds, lead_bound, likely_lead, narrow, played
from games.sheep.search.proof import forecast, prove
from games.sheep.search.tie_break import herd_line
from games.sheep.search.workspace import Workspace
from games.sheep.sentences import sheep_message

Line = tuple[Move, ...]
Holds = Callable[[Board], bool]


class Ruling(NamedTuple):
    line: Line
    note: str
    proven: bool = False
    count_proven: bool = False
    ranges: tuple[Bounds, ...] = ()


def rule(workspace: Workspace, board: Board, clock: Clock, herd_rule: bool) -> Ruling:
    if board.turn is None:
        return Ruling((), sheep_message("already_over"), proven=True, count_proven=True)
    return (_for_two if board.players == 2 else _for_many)(workspace, board, clock, herd_rule)


def _for_two(workspace: Workspace, board: Board, clock: Clock, herd_rule: bool) -> Ruling:
    """The winner comes first, since that usually takes a small part of the margin's time."""
    bounds, mover = Bounds(), board.turn or 0

    def find_winner() -> None:
        for goal in (1, 0) if likely_lead(workspace, board) > 0 else (0, 1):
            narrow(workspace, board, bounds, goal)

    clock.run(find_winner, 0.7)
    winner = mover if bounds.lower > 0 else 1 - mover if bounds.upper < 0 else None
    is_settled = winner is not None or bounds.lower == bounds.upper
    first = clock.run(partial(prove, workspace, board), 0.6) if is_settled else None
    if first and (winner is not None or not herd_rule):
        return Ruling(first.line, sheep_message("margin_proven"), proven=True, count_proven=True)
    if first:
        if not board.starting and (line := clock.run(partial(herd_line, workspace, board))):
            return Ruling(line, sheep_message("herds_proven"), proven=True, count_proven=True)
        return Ruling(first.line, sheep_message("tie_proven"), count_proven=True)

    if winner is None:
        return Ruling(_finish(workspace, board, clock, {}), sheep_message("estimate_out_of_time"))
    wins = {winner: lambda at: lead_bound(workspace, at, winner, 1) >= 1}
    line = _finish(workspace, board, clock, wins)
    hexes = played(board, *line).standing().scores
    if hexes[winner] <= hexes[1 - winner]:  # the time ran out before the moves were found
        return Ruling(line, sheep_message("estimate_out_of_time"))
    return Ruling(line, sheep_message("winner_proven"), proven=True)


def _for_many(workspace: Workspace, board: Board, clock: Clock, herd_rule: bool) -> Ruling:
    ranges = tuple(hex_ranges(workspace, board, clock, 0.6))
    sure = {
        seat: partial(gets_hexes, workspace, seat=seat, goal=own.lower, helped=False)
        for seat, own in enumerate(ranges)
        if not board.starting
    }
    line = _finish(workspace, board, clock, sure)
    hexes = played(board, *line).standing().scores
    if any(held < own.lower for held, own in zip(hexes, ranges, strict=True)):
        return Ruling(line, sheep_message("estimate_out_of_time"), ranges=ranges)
    close = overlapping(board, ranges)
    if any(own.lower < own.upper for pair in close for own in pair):
        return Ruling(line, sheep_message("estimate_many_players"), ranges=ranges)
    exact = all(own.lower == own.upper for own in ranges)
    if close and herd_rule:
        return Ruling(line, sheep_message("tie_proven"), False, exact, ranges)
    note = sheep_message("hexes_settled") if exact else sheep_message("places_settled")
    return Ruling(line, note, True, exact, ranges)


def _finish(workspace: Workspace, board: Board, clock: Clock, keeps: Mapping[int, Holds]) -> Line:
    """Play the best moves that are found, unless one would give up what its seat `keeps`."""
    board, start = board.copy(), len(board.moves)
    while (seat := board.turn) is not None:
        found = forecast(workspace, board, clock, to_prove=0.1, to_estimate=0.1)
        line = found.line
        if not found.proven and seat in keeps:
            keeping = partial(move_keeping, workspace, board, keeps[seat], preferred=line[0])
            kept = clock.run(keeping, 0.5)
            line = (kept,) if kept else line
        board = played(board, *line)
    return tuple(board.moves[start:])
