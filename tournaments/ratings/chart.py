"""The coordinates of a rating chart, which the template draws."""

import math
from itertools import count
from typing import NamedTuple

from tournaments.rules.ratings import START, Rating

WIDTH, HEIGHT = 400, 190
LEFT, RIGHT, TOP, BOTTOM = 44, 390, 12, 164
MAX_GRID_STEPS = 4
MAX_POINTS = 300


class Chart(NamedTuple):
    line: str
    grid: list[tuple[int, int]]  # the y coordinate and the rating of each grid line
    last: tuple[int, int]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def chart_of(rating: Rating) -> Chart:
    """Plots the starting rating, then the rating after each game."""
    values = [START, *(step.rating for step in rating.history)]
    spread = max(values) - min(values)
    step = next(25 * 2**n for n in count() if 25 * 2**n * MAX_GRID_STEPS >= spread)
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)

    def height(value: float) -> int:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))

    games = [*range(0, rating.games, math.ceil(rating.games / MAX_POINTS)), rating.games]
    points = [(round(LEFT + n / rating.games * (RIGHT - LEFT)), height(values[n])) for n in games]
    grid = [(height(value), value) for value in range(low, high + 1, step)]
    return Chart(" ".join(f"{x},{y}" for x, y in points), grid, points[-1])
