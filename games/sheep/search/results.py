"""The results of analyses. Seats count from 0, actions from 1, and moves use record notation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Analysis:
    """`margin` is seat 1's final hexes minus seat 2's. It is None with more than two players."""

    best: str | None
    exact: bool
    margin: int | None
    nodes: int
    hexes: tuple[float, ...]


@dataclass(frozen=True)
class Step:
    """One action, and each seat's expected final `hexes` after it.

    `best` is the move that the search preferred, and `loss` is how much of the lead, in hexes, the
    action lost. For a pass, a resignation or a call of time, they are None and 0.
    """

    action: int
    seat: int | None
    move: str
    hexes: tuple[float, ...]
    margin: float | None
    proven: bool
    best: str | None
    loss: float


@dataclass(frozen=True)
class Mistake:
    """`proven`: the game was not lost before this move, and with best play it was afterwards."""

    action: int
    seat: int
    move: str
    better: str
    loss: float
    proven: bool


@dataclass(frozen=True)
class Review:
    """`proven_from` is the action after which every position is proven, if the last one is."""

    steps: tuple[Step, ...]
    losing_move: Mistake | None
    proven_from: int | None
    nodes: int


@dataclass(frozen=True)
class Adjudication:
    """The result after playing `line`. `note` tells the arbiter how reliable it is.

    `proven` covers the places. If herds break a tie, only the hexes can be proven: `count_proven`.
    """

    hexes: tuple[int, ...]
    herds: tuple[int, ...]
    places: tuple[int, ...]
    line: tuple[str, ...]
    proven: bool
    count_proven: bool
    note: str
    nodes: int


@dataclass(frozen=True)
class SeatRecord:
    """A shared win counts as a fraction. `low` and `high` are the 95% interval of `rate`."""

    wins: float
    rate: float
    low: float
    high: float
    mean_hexes: float


@dataclass(frozen=True)
class Fairness:
    games: int
    different_games: int
    seats: tuple[SeatRecord, ...]
