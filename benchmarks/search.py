"""Speed and strength of the Battle Sheep search, on one core.

    python -m benchmarks.search [--endgames FILE] [--only perft|endgames|deep|greedy ...]

FILE has a JSON object a line, with a `record` and its `margin`. Without one, endgames come from
seeded random games. Times are CPU time, and every position starts with an empty table. Exits with
1 if a target is missed or an answer is wrong.
"""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import TypeVar

from benchmarks.plain_search import plain_margin
from games.chance import wilson
from games.sheep import Board, Move, Pasture
from games.sheep.analysis import analyse, perft
from tests.support.sheep_positions import before_the_end

Result = TypeVar("Result")

DEEP_POSITIONS = 41
DEEP_CAP = 5.0
GAMES = 200


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = process_time()
    return work(), process_time() - started


def verdict(met: bool, target: str) -> bool:
    print(f"  target {target}: {'met' if met else 'MISSED'}")
    return met


def count_sequences() -> bool:
    board = Board(Pasture.random(0), 2)
    leaves, seconds = timed(lambda: perft(board, 8))
    print(f"perft 8 from an empty pasture: {leaves:,} leaves, {leaves / seconds / 1e6:,.0f} M/s")
    return True


def endgames(path: Path | None) -> bool:
    known = None
    if path:
        cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        boards = [Board.from_record(case["record"]) for case in cases]
        known = [case["margin"] for case in cases]
    else:
        boards = [before_the_end(seed, 8 + 2 * (seed % 3), most_empty=19) for seed in range(24)]
    fast, fast_seconds = timed(lambda: [analyse(board, 60) for board in boards])
    plain, plain_seconds = timed(lambda: [plain_margin(board) for board in boards])
    margins = [found.margin if found.exact else None for found in fast]
    right = margins == [margin for margin, _ in plain] == (known or margins)
    print(f"{len(boards)} endgames from {path or 'random games'}; answers agree: {right}")
    print(f"  analyse {fast_seconds:8.3f} s {sum(found.nodes for found in fast):15,} nodes")
    print(f"  plain   {plain_seconds:8.3f} s {sum(nodes for _, nodes in plain):15,} nodes")
    print(f"  {plain_seconds / fast_seconds:.0f} times faster")
    return verdict(right and plain_seconds >= 100 * fast_seconds, "100 times")


def deep_endgames() -> bool:
    times = []
    for seed in range(DEEP_POSITIONS):
        found, seconds = timed(partial(analyse, before_the_end(seed, 16), DEEP_CAP))
        times.append(seconds if found.exact else DEEP_CAP)
    lower, _, upper = quantiles(times)
    print(f"{len(times)} positions 16 moves from the end of random games on 32 hexes:")
    print(f"  median {median(times):.3f} s, quartiles {lower:.3f} s and {upper:.3f} s")
    print(f"  {times.count(DEEP_CAP)} not proven in {DEEP_CAP:.0f} s, and counted as that")
    return verdict(median(times) < 1, "median under 1 s")


def greedy_move(board: Board, chance: Random) -> Move:
    """The move that leaves the mover the most legal moves, less those left to the other player."""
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
    parser.add_argument("--endgames", type=Path, metavar="FILE")
    parts: dict[str, Callable[[], bool]] = {
        "perft": count_sequences,
        "endgames": lambda: endgames(options.endgames),
        "deep": deep_endgames,
        "greedy": against_greedy,
    }
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    options = parser.parse_args()
    if options.endgames and not options.endgames.is_file():
        parser.error(f"{options.endgames} is not a file")
    met = [parts[name]() for name in options.only]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
