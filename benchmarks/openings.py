"""How many full-size Battle Sheep games for two are proven early, on every core.

    python -m benchmarks.openings [--cases FOLDER] [--games N] [--moves 4 2 0]

FOLDER holds games.jsonl, with a `record` on each line. The other games are seeded and random, on
snug pastures. Times are by the clock, and each position starts with an empty table. It exits with
1 if a target is missed.
"""

import argparse
import sys
from pathlib import Path
from statistics import median
from time import monotonic

from benchmarks.search import read, verdict
from games.sheep import Board
from games.sheep.analysis import adjudicate, analyse
from tests.support.sheep_positions import before_the_end

# By the moves after the starting hexes: the seconds allowed, and the share to be proven.
TARGETS = {4: (3, 0.9), 2: (3, 0.8), 0: (60, 0.9)}
RANDOM_GAMES = 30


def reference_games(folder: Path) -> list[Board]:
    games = (Board.from_record(case["record"]) for case in read(folder / "games.jsonl"))
    return [game for game in games if (game.players, len(game.pasture.hexes)) == (2, 32)]


def measure(name: str, games: list[Board], moves: int, winners: bool) -> bool:
    (seconds, share), proven, times = TARGETS[moves], 0, []
    for game in games:
        board, began = Board.from_record(game.record(), upto=2 + moves), monotonic()
        if winners:
            proven += adjudicate(board.record(), seconds).proven
        else:
            proven += analyse(board, seconds).exact
        times.append(monotonic() - began)
    what = "places" if winners else "margins"
    print(f"{name}, after {moves} moves: {proven} of {len(games)} {what} proven in {seconds} s")
    print(f"  median {median(times):.2f} s, slowest {max(times):.2f} s", flush=True)
    return verdict(proven >= share * len(games), f"{share:.0%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, metavar="FOLDER")
    parser.add_argument("--games", type=int, help="only the first so many of each kind")
    parser.add_argument("--moves", type=int, nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--places", action="store_true", help="adjudicate, to prove only those")
    options = parser.parse_args()
    kinds = {"Reference games": reference_games(options.cases)} if options.cases else {}
    kinds["Random games"] = [before_the_end(seed, 0) for seed in range(RANDOM_GAMES)]
    met = [
        measure(name, games[: options.games], moves, options.places)
        for moves in options.moves
        for name, games in kinds.items()
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
