"""Speed and strength of the Battle Sheep search, on one core.

    python -m benchmarks.search [--cases FOLDER] [--only perft|endgames|deep|deep-random|greedy ...]

FOLDER holds endgames.jsonl (a `record` and its `margin` on each line) and games.jsonl (a `record`).
Without it, positions come from seeded games. Times are CPU time, and every position starts with an
empty table. Exits with 1 if a target is missed or an answer is wrong.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any, TypeVar

from benchmarks.plain_search import plain_margin
from games.chance import wilson
from games.sheep import Board, Move, Pasture
from games.sheep.analysis import analyse, perft
from games.sheep.search.margin import best_lead
from games.sheep.search.state import NO_LIMIT, Stopped
from games.sheep.search.workspace import Workspace
from tests.support.sheep_positions import before_the_end

Result = TypeVar("Result")

DEEP_POSITIONS = 41
DEEP_NODES = 3_000_000
GAMES = 200


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = process_time()
    return work(), process_time() - started


def verdict(met: bool, target: str) -> bool:
    print(f"  target {target}: {'met' if met else 'MISSED'}")
    return met


def count_sequences() -> bool:
    board = Board(Pasture.random(0), 2)
    leaves, seconds = timed(lambda: perft(board, 6))
    print(f"perft 6 from an empty pasture: {leaves:,} leaves, {leaves / seconds / 1e6:,.0f} M/s")
    return True


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def solved_margin(board: Board, most_nodes: int = NO_LIMIT) -> tuple[int | None, int]:
    """Return the margin and the nodes searched. Like `plain_margin`, it includes setting up."""
    workspace = Workspace(board.pasture)
    workspace.state.node_limit = most_nodes
    try:
        return best_lead(workspace, board) * (-1 if board.turn else 1), workspace.nodes
    except Stopped:
        return None, most_nodes


def endgames(folder: Path | None) -> bool:
    known = None
    if folder:
        cases = read(folder / "endgames.jsonl")
        boards = [Board.from_record(case["record"]) for case in cases]
        known = [case["margin"] for case in cases]
    else:
        boards = [before_the_end(seed, 8 + 2 * (seed % 3), most_empty=17) for seed in range(24)]
    # So short a time is noisy, hence the median of a few runs.
    runs = [timed(lambda: [solved_margin(board) for board in boards]) for _ in range(5)]
    fast, fast_seconds = runs[0][0], median(seconds for _, seconds in runs)
    whole, whole_seconds = timed(lambda: [analyse(board, 60) for board in boards])
    plain, plain_seconds = timed(lambda: [plain_margin(board) for board in boards])
    margins = [margin for margin, _ in plain]
    right = margins == [margin for margin, _ in fast] == [found.margin for found in whole]
    right &= known in (None, margins)
    print(f"{len(boards)} endgames from {folder or 'random games'}; answers agree: {right}")
    for name, seconds, nodes in (
        ("plain alpha-beta", plain_seconds, sum(nodes for _, nodes in plain)),
        ("solver", fast_seconds, sum(nodes for _, nodes in fast)),
        ("solver and a whole line of play", whole_seconds, sum(found.nodes for found in whole)),
    ):
        print(f"  {name:32}{seconds:8.3f} s {nodes:15,} nodes {plain_seconds / seconds:6.0f}x")
    return verdict(right and plain_seconds >= 100 * fast_seconds, "solver 100 times faster")


def sixteen_from_the_end(source: str, boards: list[Board]) -> bool:
    times = []
    for board in boards:
        (margin, _), seconds = timed(partial(solved_margin, board, DEEP_NODES))
        times.append(inf if margin is None else seconds)
    empty = median(len(board.pasture.hexes) - len(board.stacks) for board in boards)
    print(f"{len(boards)} positions 16 moves from the end of {source}, median {empty} hexes empty:")
    print(f"  median {median(times):.3f} s; {sum(time < 1 for time in times)} under 1 s")
    print(f"  {times.count(inf)} given up after {DEEP_NODES:,} nodes, and counted as endless")
    return verdict(median(times) < 0.1, "median under 0.1 s")


def rewound(games: Iterable[Board]) -> list[Board]:
    """Each full-size game for two that lasted long enough, 16 moves before its end."""
    boards = []
    for board in games:
        held = len(board.stacks) - 16
        if board.players == 2 and len(board.pasture.hexes) == 32 and held >= 2:
            while len(board.stacks) > held:
                board.pop()
            boards.append(board)
    return boards


def greedy_game(seed: int) -> Board:
    board, chance = Board(Pasture.random(seed), 2), Random(seed)
    while board.turn is not None:
        board.push(greedy_move(board, chance))
    return board


def deep_endgames(folder: Path | None) -> bool:
    if folder:
        games = [Board.from_record(case["record"]) for case in read(folder / "games.jsonl")]
        return sixteen_from_the_end(f"the games in {folder}", rewound(games))
    return sixteen_from_the_end("greedy games", rewound(map(greedy_game, range(DEEP_POSITIONS))))


def deep_random_endgames() -> bool:
    """Random play ends early, so these are much nearer the start of a game."""
    boards = [before_the_end(seed, 16) for seed in range(DEEP_POSITIONS)]
    return sixteen_from_the_end("random games", boards)


def greedy_move(board: Board, chance: Random) -> Move:
    """The move that leaves the mover the most legal moves, minus the other player's."""
    seat = board.turn

    def mobility(move: Move) -> int:
        board.push(move)
        lead = sum(
            (sheep - 1) * len(board.targets(cell)) * (1 if owner == seat else -1)
            for cell, (owner, sheep) in board.stacks.items()
        )
        board.pop()
        return lead

    return max(board.legal_moves, key=lambda move: (mobility(move), chance.random()))


def against_greedy() -> bool:
    chance = Random(0)
    wins = shared = lead = 0
    for game in range(GAMES):
        board, seat = Board(Pasture.random(game // 2), 2), game % 2
        while (outcome := board.outcome()) is None:
            best = analyse(board, 0.1).best if board.turn == seat else None
            board.push(best or greedy_move(board, chance))
        wins += outcome.places[seat] < outcome.places[1 - seat]
        shared += outcome.places[seat] == outcome.places[1 - seat]
        lead += outcome.scores[seat] - outcome.scores[1 - seat]
    low, high = wilson(wins, GAMES)
    print(f"against a greedy player at 0.1 s a move: won {wins} of {GAMES}, shared {shared}")
    print(f"  95% interval {low:.1%} to {high:.1%}; mean margin {lead / GAMES:+.1f} hexes")
    return verdict(wins >= 0.9 * GAMES, "90% won")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, metavar="FOLDER")
    parts: dict[str, Callable[[], bool]] = {
        "perft": count_sequences,
        "endgames": lambda: endgames(options.cases),
        "deep": lambda: deep_endgames(options.cases),
        "deep-random": deep_random_endgames,
        "greedy": against_greedy,
    }
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    options = parser.parse_args()
    if options.cases and not options.cases.is_dir():
        parser.error(f"{options.cases} is not a folder")
    met = [parts[name]() for name in options.only]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
