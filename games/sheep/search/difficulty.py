"""A small neural network that predicts a position's answer and its cost. It affects no proof.

`benchmarks.train_difficulty` writes its weights.
"""

from math import exp

import numpy as np

from games.sheep.search.compiler import PACKAGE, compiled
from games.sheep.search.features import describe
from games.sheep.search.state import FEATURES, NEURONS, Position, State

WEIGHTS_FILE = PACKAGE / "difficulty.txt"
WEIGHTS = np.loadtxt(WEIGHTS_FILE, np.float32)  # a row for each feature, and each of two outputs


@compiled
def predict(s: State, p: Position) -> tuple[float, float]:
    """Return the odds that the mover reaches the need, and the nodes that the answer will take."""
    describe(s, p)
    for neuron in range(NEURONS):
        s.neurons[neuron] = 0
    for feature in range(FEATURES):
        value = s.features[feature]
        for neuron in range(NEURONS):
            s.neurons[neuron] += value * s.input_weights[feature, neuron]
    log_odds = log_nodes = 0.0
    for neuron in range(NEURONS):
        active = max(s.neurons[neuron], 0)
        log_odds += active * s.output_weights[0, neuron]
        log_nodes += active * s.output_weights[1, neuron]
    return exp(max(-15.0, min(15.0, log_odds))), exp(max(0.0, min(30.0, log_nodes)))
