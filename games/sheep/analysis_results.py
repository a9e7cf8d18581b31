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
class Reply:
    """The other players' moves, and each seat's final `hexes` with best play from before them."""

    replies: tuple[str, ...]
    hexes: tuple[float, ...]
    proven: bool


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
    """`proven`: best play was not behind on hexes before this move, and was ever after."""

    action: int
    seat: int
    move: str
    better: str
    loss: float
    proven: bool


@dataclass(frozen=True)
class Ending:
    """`how` is "resign", "time", or "level" for a game played out to a tie on hexes at the top.

    `hexes` is what best play would have given from there, and `seat` is who resigned.
    """

    how: str
    seat: int | None
    hexes: tuple[float, ...]
    proven: bool


@dataclass(frozen=True)
class Review:
    """`proven_from` is the action after which every position is proven, if the last one is."""

    steps: tuple[Step, ...]
    losing_move: Mistake | None
    proven_from: int | None
    nodes: int
    ending: Ending | None = None


@dataclass(frozen=True)
class Adjudication:
    """The result after playing `line`. `note` tells the arbiter how reliable it is.

    `proven` covers the places, and `count_proven` the margin or each seat's hexes. With three or
    four players, a seat can get `sure` hexes whatever the others do, and cannot pass `most`.
    """

    hexes: tuple[int, ...]
    herds: tuple[int, ...]
    places: tuple[int, ...]
    line: tuple[str, ...]
    proven: bool
    count_proven: bool
    note: str
    nodes: int
    sure: tuple[int, ...] = ()
    most: tuple[int, ...] = ()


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
