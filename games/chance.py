"""Confidence intervals for win rates."""

from math import sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate. A shared win may count as a fraction."""
    if not 0 <= wins <= games:
        raise ValueError(f"{wins} wins is impossible in {games} games")
    if games == 0:
        return 0.0, 1.0
    centre = wins + _Z**2 / 2
    half_width = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    total = games + _Z**2
    low = 0.0 if wins == 0 else (centre - half_width) / total
    high = 1.0 if wins == games else (centre + half_width) / total
    return low, high
