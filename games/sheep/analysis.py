"""Analysis of Battle Sheep within a time limit: the only way in to the compiled search.

Importing this loads numba, and compiles the search if it is not in the cache, so the web process
must not. `progress` is called on the caller's thread a few times a second with the fraction done,
last with 1.0; if it raises, the search stops. A faulty record raises `RecordError`.
"""

from functools import partial

from games.sheep import Board, Pasture
from games.sheep.moves import TIME
from games.sheep.search.clock import Clock, Progress
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.field import Field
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
    """How many sequences of exactly `depth` moves there are. A start is a move; a skip is not."""
    if depth < 0:
        raise ValueError(f"The depth must be zero or more, not {depth}.")
    if depth == 0:
        return 1
    if board.turn is None or depth > len(board.pasture.hexes) - len(board.stacks):
        return 0
    field = Field(board.pasture)
    work = partial(sequences, field.state, field.load(board), board.turn, depth)
    # On the clock's thread, so that Ctrl-C stops a count that would take years.
    return int(Clock(field.state, float("inf")).run(work) or 0)


def analyse(board: Board, seconds: float, progress: Progress | None = None) -> Analysis:
    """The best move and how the game should end. It returns early with a proof."""
    field, clock = _set_up(board, seconds, progress)
    hexes, line, exact = _forecast(field, board, clock, to_prove=0.8, to_estimate=1.0)
    clock.finish()
    margin = round(hexes[0] - hexes[1]) if board.players == 2 else None
    return Analysis(str(line[0]) if line else None, exact, margin, int(field.state.nodes), hexes)


def review(record_text: str, seconds: float, progress: Progress | None = None) -> Review:
    """Who stood better after each action, and the move that lost the game."""
    board = Board.from_record(record_text)
    field, clock = _set_up(board, seconds, progress)
    found = review_game(field, board, clock)
    clock.finish()
    return found


def adjudicate(
    record_text: str, seconds: float, progress: Progress | None = None, *, herd_rule: bool = True
) -> Adjudication:
    """Play out a game that is unfinished or was stopped on time, as well as there is time to."""
    board = Board.from_record(record_text)
    while TIME in board.moves:
        board.pop()
    field, clock = _set_up(board, seconds, progress)
    start = len(board.moves)
    first = forecast = _forecast(field, board, clock, to_prove=0.6, to_estimate=0.15)
    while forecast.line:
        for move in forecast.line:
            board.push(move)
        forecast = _forecast(field, board, clock, to_prove=0.1, to_estimate=0.1)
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
        nodes=int(field.state.nodes),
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
    field, clock = _set_up(board, seconds, progress)
    found = self_play(field, board, clock, seed, herd_rule)
    clock.finish()
    return found


def _set_up(board: Board, seconds: float, progress: Progress | None) -> tuple[Field, Clock]:
    field = Field(board.pasture)
    return field, Clock(field.state, seconds, progress)


def _forecast(
    field: Field, board: Board, clock: Clock, to_prove: float, to_estimate: float
) -> Forecast:
    """Try for a proof, then settle for an estimate, each with its share of the time left."""
    if board.turn is None:
        return Forecast(board.standing().scores, (), proven=True)
    proof = clock.run(partial(prove, field, board), to_prove)
    return proof or estimate(field, board, clock, to_estimate)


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
