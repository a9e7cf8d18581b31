"""Analysis of Battle Sheep within a time limit. This is the interface to the compiled search.

The web process must not import this: it loads numba, and compiles the search unless it is cached.
`progress` is called on the caller's thread a few times a second with the fraction done, ending with
1.0. If it raises, the search stops. An invalid record raises `RecordError`.
"""

from functools import partial

from games.sheep import Board, Pasture
from games.sheep.moves import TIME
from games.sheep.search.clock import Clock, Progress
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.perft import sequences
from games.sheep.search.proof import prove
from games.sheep.search.results import (
    Adjudication,
    Analysis,
    Fairness,
    Mistake,
    Review,
    SeatRecord,
    Step,
)
from games.sheep.search.review import review_game
from games.sheep.search.selfplay import self_play
from games.sheep.search.workspace import Workspace
from games.sheep.sentences import sheep_message

__all__ = [
    "Adjudication",
    "Analysis",
    "Fairness",
    "Mistake",
    "Review",
    "SeatRecord",
    "Step",
    "adjudicate",
    "analyse",
    "fairness",
    "perft",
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


def analyse(board: Board, seconds: float, progress: Progress | None = None) -> Analysis:
    """Return the best move and the expected result. Returns early if the result is proven."""
    workspace, clock = _set_up(board, seconds, progress)
    hexes, line, exact = _forecast(workspace, board, clock, to_prove=0.8, to_estimate=1.0)
    clock.finish()
    margin = round(hexes[0] - hexes[1]) if board.players == 2 else None
    best = str(line[0]) if line else None
    return Analysis(best, exact, margin, int(workspace.state.nodes), hexes)


def review(record_text: str, seconds: float, progress: Progress | None = None) -> Review:
    """Evaluate the position after each action, and find the move that lost the game."""
    board = Board.from_record(record_text)
    workspace, clock = _set_up(board, seconds, progress)
    found = review_game(workspace, board, clock)
    clock.finish()
    return found


def adjudicate(
    record_text: str, seconds: float, progress: Progress | None = None, *, herd_rule: bool = True
) -> Adjudication:
    """Finish an unfinished or timed-out game with the best play found within `seconds`."""
    board = Board.from_record(record_text)
    while TIME in board.moves:
        board.pop()
    workspace, clock = _set_up(board, seconds, progress)
    start = len(board.moves)
    first = forecast = _forecast(workspace, board, clock, to_prove=0.6, to_estimate=0.15)
    while forecast.line:
        for move in forecast.line:
            board.push(move)
        forecast = _forecast(workspace, board, clock, to_prove=0.1, to_estimate=0.1)
    clock.finish()

    end = board.standing(herd_rule)
    line = tuple(map(str, board.moves[start:]))
    counts = [(hexes, seat in board.resigned) for seat, hexes in enumerate(end.scores)]
    herds_decide = bool(line) and herd_rule and len(set(counts)) < len(counts)
    return Adjudication(
        hexes=end.scores,
        herds=end.herds,
        places=end.places,
        line=line,
        proven=first.proven and not herds_decide,
        count_proven=first.proven,
        note=_note(board, first, herds_decide),
        nodes=int(workspace.state.nodes),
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
    workspace, clock = _set_up(board, seconds, progress)
    found = self_play(workspace, board, clock, seed, herd_rule)
    clock.finish()
    return found


def _set_up(board: Board, seconds: float, progress: Progress | None) -> tuple[Workspace, Clock]:
    workspace = Workspace(board.pasture)
    return workspace, Clock(workspace.state, seconds, progress)


def _forecast(
    workspace: Workspace, board: Board, clock: Clock, to_prove: float, to_estimate: float
) -> Forecast:
    """Try to prove the result, or else estimate it. Each step gets a share of the time left."""
    if board.turn is None:
        return Forecast(board.standing().scores, (), proven=True)
    proof = clock.run(partial(prove, workspace, board), to_prove)
    return proof or estimate(workspace, board, clock, to_estimate)


def _note(board: Board, forecast: Forecast, herds_decide: bool) -> str:
    if not forecast.line:
        return sheep_message("already_over")
    if not forecast.proven and board.players == 2:
        return sheep_message("estimate_out_of_time")
    if not forecast.proven:
        return sheep_message("estimate_many_players")
    if herds_decide:
        return sheep_message("tie_proven")
    if board.players == 2:
        return sheep_message("margin_proven")
    return sheep_message("flocks_parted")
