"""Analysis of Battle Sheep within a time limit. This is the interface to the compiled search.

The web process must not import this: it loads numba, and compiles the search unless it is cached.
`progress` is called on the caller's thread a few times a second with the fraction done, ending with
1.0. If it raises, the search stops. An invalid record raises `RecordError`. A proof uses up to four
cores, unless `cores` says fewer.
"""

from functools import partial

from games.sheep import Board, Move, Pasture
from games.sheep.analysis_results import (
    Adjudication,
    Analysis,
    Ending,
    Fairness,
    Mistake,
    Reply,
    Review,
    SeatRecord,
    Step,
)
from games.sheep.search.adjudication import rule
from games.sheep.search.clock import Clock, Progress
from games.sheep.search.margin import played
from games.sheep.search.perft import sequences
from games.sheep.search.proof import forecast
from games.sheep.search.review import review_game
from games.sheep.search.selfplay import self_play
from games.sheep.search.workspace import Workspace

__all__ = [
    "Adjudication",
    "Analysis",
    "Ending",
    "Fairness",
    "Mistake",
    "Reply",
    "Review",
    "SeatRecord",
    "Step",
    "adjudicate",
    "analyse",
    "fairness",
    "perft",
    "reply",
    "review",
]


def perft(board: Board, depth: int) -> int:
    """Count the sequences of exactly `depth` moves. Starting hexes count, skipped turns do not."""
    if depth < 0:
        raise ValueError(f"The depth must be zero or more, not {depth}.")
    if depth == 0:
        return 1
    if board.turn is None or depth > len(board.pasture.hexes) - len(board.stacks):
        return 0
    workspace = Workspace(board.pasture)
    work = partial(sequences, workspace.state, workspace.load(board), board.turn, depth)
    # Run on another thread, so that Ctrl-C can interrupt a long count.
    return int(Clock(workspace.state, float("inf")).run(work) or 0)


def analyse(
    board: Board, seconds: float, progress: Progress | None = None, *, cores: int | None = None
) -> Analysis:
    """Return the best move and the expected result. Returns early if the result is proven."""
    workspace, clock = _set_up(board, seconds, progress, cores)
    hexes, line, exact = forecast(workspace, board, clock, to_prove=0.9, to_estimate=1.0)
    clock.finish()
    margin = round(hexes[0] - hexes[1]) if board.players == 2 else None
    best = str(line[0]) if line else None
    return Analysis(best, exact, margin, workspace.nodes, hexes)


def reply(
    board: Board,
    seat: int,
    seconds: float,
    progress: Progress | None = None,
    *,
    cores: int | None = None,
) -> Reply:
    """Move for the others until `seat` is to move or the game is over."""
    workspace, clock = _set_up(board, seconds, progress, cores)
    share = 1 / (board.players - 1)
    found = forecast(workspace, board, clock, 0.7 * share, share)
    moves: list[Move] = []
    line = list(found.line)
    while (now := played(board, *moves)).turn not in (None, seat):
        line = line or list(forecast(workspace, now, clock, 0.7 * share, share).line)
        moves.append(line.pop(0))
    clock.finish()
    return Reply(tuple(map(str, moves)), found.hexes, found.proven)


def review(
    record_text: str, seconds: float, progress: Progress | None = None, *, cores: int | None = None
) -> Review:
    """Evaluate the position after each action, and find the move that lost the game."""
    board = Board.from_record(record_text)
    workspace, clock = _set_up(board, seconds, progress, cores)
    found = review_game(workspace, board, clock)
    clock.finish()
    return found


def adjudicate(
    record_text: str,
    seconds: float,
    progress: Progress | None = None,
    *,
    herd_rule: bool = True,
    cores: int | None = None,
) -> Adjudication:
    """Finish an unfinished or timed-out game with the best play found within `seconds`."""
    board = Board.from_record(record_text)
    board.take_back_time_call()
    workspace, clock = _set_up(board, seconds, progress, cores)
    ruling = rule(workspace, board, clock, herd_rule)
    clock.finish()
    end = played(board, *ruling.line).standing(herd_rule)
    return Adjudication(
        hexes=end.scores,
        herds=end.herds,
        places=end.places,
        line=tuple(map(str, ruling.line)),
        proven=ruling.proven,
        count_proven=ruling.count_proven,
        note=ruling.note,
        nodes=workspace.nodes,
        sure=tuple(int(own.lower) for own in ruling.ranges),
        most=tuple(int(own.upper) for own in ruling.ranges),
    )


def fairness(
    pasture: Pasture,
    players: int,
    seconds: float,
    seed: int | str = 0,
    progress: Progress | None = None,
    *,
    herd_rule: bool = True,
) -> Fairness:
    """Each seat's win rate in as many games of self-play as there is time for."""
    board = Board(pasture, players)
    workspace, clock = _set_up(board, seconds, progress, cores=1)
    found = self_play(workspace, board, clock, seed, herd_rule)
    clock.finish()
    return found


def _set_up(
    board: Board, seconds: float, progress: Progress | None, cores: int | None
) -> tuple[Workspace, Clock]:
    workspace = Workspace(board.pasture, cores)
    return workspace, Clock(workspace.state, seconds, progress)
