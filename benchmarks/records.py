"""Two-player Battle Sheep records verified per second, on one core.

Run as `python -m benchmarks.records`. It exits with 1 if the target is missed.
"""

import sys
from random import Random
from statistics import fmean, median
from time import process_time

from games import registry
from games.base import Verdict
from games.sheep import Board, Pasture

RECORDS = 1000
RUNS = 5
TARGET = 1000


def random_game(seed: int) -> Board:
    """A full-size game. Every other pasture is a bare list of hexes, whose tiles must be found."""
    pasture = Pasture.random(seed, tiles=8)
    board = Board(Pasture.from_hexes(pasture.hexes) if seed % 2 else pasture)
    chance = Random(seed)
    while board.turn is not None:
        board.push(chance.choice(board.legal_moves))
    return board


def rate(records: list[bytes]) -> float:
    started = process_time()
    for record in records:
        if registry.verify(record).verdict != Verdict.VERIFIED:
            raise SystemExit(f"A record did not verify:\n{record.decode()}")
    return len(records) / (process_time() - started)


def main() -> int:
    games = [random_game(seed) for seed in range(RECORDS)]
    records = [game.record(["Ada", "Ben"]).encode() for game in games]
    rates = [rate(records) for _ in range(RUNS)]
    print(
        f"{RECORDS} different records, {fmean(len(game.moves) for game in games):.1f} actions each"
    )
    print(
        f"{median(rates):.0f} verified per second of CPU time "
        f"({min(rates):.0f} to {max(rates):.0f} over {RUNS} runs; target {TARGET})"
    )
    return int(median(rates) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
