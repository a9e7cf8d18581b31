"""The deck report: the length of games, and each seat's win rate in self-play."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, median
from time import monotonic

from games.birds.deck import Deck
from games.birds.options import Options
from games.birds.selfplay import self_play
from games.chance import wilson


@dataclass(frozen=True)
class WinRate:
    """A share of the games, with its 95% interval. A win shared by k players is 1/k each."""

    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class DeckReport:
    """Lengths are in duels. `endings` counts games by `Ending`; "time" is the duel limit."""

    games: int
    shortest: int
    median: float
    mean: float
    longest: int
    endings: dict[str, int]
    seats: tuple[WinRate, ...]


def deck_report(
    deck: Deck | None = None,
    players: int = 2,
    options: Options | None = None,
    *,
    games: int = 2000,
    seconds: float = 10,
    seed: int | str = 0,
    progress: Callable[[float], object] = lambda fraction: None,
) -> DeckReport:
    """Play `games` games, or as many as fit in `seconds`, and always at least one.

    `progress` is called about a hundred times with the fraction done, ending with 1.
    """
    started = monotonic()
    lengths: list[int] = []
    wins = [0.0] * players
    endings: Counter[str] = Counter()
    done = reported = 0.0
    while done < 1:
        table = self_play(deck, players, options, seed=f"{seed}/{len(lengths)}")
        outcome = table.outcome()
        assert outcome is not None
        lengths.append(table.duels)
        endings[outcome.ending.value] += 1
        for seat, place in enumerate(outcome.places):
            wins[seat] += (place == 1) / outcome.places.count(1)
        time_used = (monotonic() - started) / seconds if seconds > 0 else 1.0
        done = min(1.0, max(len(lengths) / max(games, 1), time_used))
        if done == 1 or done - reported >= 0.01:
            reported = done
            progress(done)
    played = len(lengths)
    return DeckReport(
        played,
        min(lengths),
        median(lengths),
        fmean(lengths),
        max(lengths),
        dict(endings),
        tuple(WinRate(won / played, *wilson(won, played)) for won in wins),
    )
