"""Trains the network that steers the Battle Sheep solver, and rewrites its weights.

    python -m benchmarks.train_difficulty [--rounds 4] [--seconds 40]

Each round asks the solver questions about positions from made-up games, with the weights of the
round before. It then fits new weights to all the answers so far, and to the nodes that they took.
"""

import argparse
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random

import numpy as np

from games.sheep import Board, Pasture
from games.sheep.search.best_first import go_on, start
from games.sheep.search.bounds import look_up
from games.sheep.search.difficulty import WEIGHTS, WEIGHTS_FILE, predict
from games.sheep.search.features import CONSTANT
from games.sheep.search.lines import ordered_moves
from games.sheep.search.margin import likely_lead, question
from games.sheep.search.solver import Zugzwang
from games.sheep.search.state import FEATURES, NEURONS, UNKNOWN, Reals
from games.sheep.search.workspace import Workspace

FIRST_SEED = 10**6  # apart from the games that are measured
BUDGETS = (2000, 2000, 5000, 30_000)  # nodes
EPOCHS, BATCH = 30, 256


def pasture_for(chance: Random) -> Pasture:
    """Mostly compact ones, and some whose tiles are laid anywhere."""
    if chance.random() < 0.6:
        return Pasture.random(chance.getrandbits(32))
    pasture = Pasture()
    while len(pasture.tiles) < 8:
        pasture = pasture.lay(chance.choice(pasture.placements()))
    return pasture


def positions(workspace: Workspace, chance: Random) -> Iterator[Board]:
    """As in a proof, one player makes good moves and the other makes any."""
    for _game in range(6):
        board, careful = Board(workspace.pasture), chance.randrange(2)
        while board.turn is not None:
            moves = ordered_moves(workspace, board)
            is_careful = not board.starting and (board.turn == careful or chance.random() < 0.4)
            board.push(moves[int(len(moves) * chance.random() ** (5 if is_careful else 1))])
            if board.turn is not None and not board.starting:
                yield board


def examples(weights: Reals, seed: int, seconds: float) -> Reals:
    """Rows of the features, the answer (1, -1, or 0 if none came) and the nodes that it took."""
    rows, until = [], time.monotonic() + seconds
    for chance in map(Random, count(seed)):
        workspace = Workspace(pasture_for(chance))
        s = workspace.state
        s.input_weights[:], s.output_weights[:] = weights[:FEATURES], weights[FEATURES:]
        for board in positions(workspace, chance):
            spread = 2.5 if weights.any() else 10
            goal = round(likely_lead(workspace, board) + chance.gauss(0.5, spread))
            p = look_up(s, 0, question(workspace, board, board.turn or 0, goal))
            budget = chance.choice(BUDGETS)
            if p.surplus != UNKNOWN or (predict(s, p)[1] > budget and chance.random() > 0.1):
                continue
            features, before = s.features.tolist(), s.nodes
            with suppress(Zugzwang):
                start(s, p)
                surplus = go_on(s, p, budget)
                answer = 0 if surplus == UNKNOWN else 1 if surplus >= 0 else -1
                rows.append([*features, answer, s.nodes - before])
        if time.monotonic() > until:
            break
    return np.array(rows, np.float32)


def fit(rows: Reals) -> Reals:
    """Adam, on the answer's cross-entropy and the squared error of the nodes' logarithm."""
    inputs, answers, log_nodes = rows[:, :FEATURES], rows[:, -2], np.log(rows[:, -1])
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
    mean[CONSTANT], spread[CONSTANT] = 0, 1
    inputs, chance = (inputs - mean) / spread, np.random.default_rng(0)
    weights = chance.normal(0, 0.15, (FEATURES + 2, NEURONS)).astype(np.float32)
    first, last = weights[:FEATURES], weights[FEATURES:]
    momentum, scale = np.zeros_like(weights), np.full_like(weights, 1e-3)
    for epoch in range(EPOCHS):
        for batch in np.array_split(chance.permutation(len(rows)), len(rows) // BATCH + 1):
            active = np.maximum(inputs[batch] @ first, 0)
            log_odds, predicted = (active @ last.T).T
            known, too_many = answers[batch] != 0, predicted - log_nodes[batch]
            likelihood = 1 / (1 + np.exp(-log_odds.clip(-30, 30)))
            errors = np.stack(
                [
                    3 * known * (likelihood - (answers[batch] > 0)),
                    # Without an answer, it is known only that it takes more nodes.
                    0.5 * np.where(known, too_many, np.minimum(too_many - 1, 0)),
                ]
            )
            hidden = (errors.T @ last) * (active > 0)
            slope = np.vstack([inputs[batch].T @ hidden, errors @ active]) / len(batch)
            momentum += 0.1 * (slope - momentum)
            scale += 0.001 * (slope**2 - scale)
            rate = 0.01 * (1 - epoch / EPOCHS)
            weights -= rate * (momentum / (np.sqrt(scale) + 1e-8) + 0.01 * weights)
    shift = (mean / spread) @ first  # the solver's features are not scaled
    first /= spread[:, None]
    first[CONSTANT] -= shift
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=40, help="of solving, in each round")
    options = parser.parse_args()
    weights, found, cores = np.zeros_like(WEIGHTS), [], os.cpu_count() or 1
    seeds = count(FIRST_SEED, FIRST_SEED)
    with ProcessPoolExecutor(cores) as pool:
        for number in range(options.rounds):
            seconds = options.seconds if number else options.seconds / 4  # unguided, it is slow
            jobs = [pool.submit(examples, weights, next(seeds), seconds) for _ in range(cores)]
            found += [job.result() for job in jobs]
            weights = fit(rows := np.vstack(found))
            print(f"Round {number + 1}: {len(rows):,} examples", flush=True)
    np.savetxt(WEIGHTS_FILE, weights, "%.4g", header="Written by benchmarks.train_difficulty")


if __name__ == "__main__":
    main()
