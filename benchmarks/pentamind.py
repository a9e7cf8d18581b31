"""Time the Pentamind of 2,000 made-up people over 100 events: `python -m benchmarks.pentamind`."""

import random
import sys
from fractions import Fraction
from functools import partial

from benchmarks.made_up import cpu_seconds
from tournaments.rules.order import Placing
from tournaments.rules.pentamind import EventResult, pentamind

PEOPLE = 2000
EVENTS = 100
TARGET_SECONDS = 1.0


def made_up_events(per_person: int) -> list[EventResult]:
    """Fields of all sizes, with no ties, so that no two scores can share their arithmetic."""
    rng = random.Random(1)
    mean = PEOPLE * per_person // EVENTS
    events = []
    for id in range(EVENTS):
        people = rng.sample(range(PEOPLE), rng.randint(mean // 4, mean * 7 // 4))
        discipline = rng.randrange(60)
        events.append(
            EventResult(
                id,
                [Placing(entry, rank, Fraction(rank)) for rank, entry in enumerate(people, 1)],
                {person: [person] for person in people},
                f"discipline {discipline}",
                f"category {discipline % 6}",
                long=rng.random() < 0.3,
                factor=Fraction(95, 100) if rng.random() < 0.2 else 1,
            )
        )
    return events


def main() -> int:
    slowest = 0.0
    for per_person in (5, 10, 20):
        events = made_up_events(per_person)
        median = cpu_seconds(partial(pentamind, events), runs=5)
        slowest = max(slowest, median)
        scores = sum(len(event.order) for event in events)
        print(f"{per_person:2} events a person, {scores:6,} scores: {median * 1000:4.0f} ms of CPU")
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
