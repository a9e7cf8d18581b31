"""Time seating a large Swiss through the services, on a fresh database.

python -m benchmarks.rounds [PLAYERS] [ROUNDS]
"""

import sys
from functools import partial
from random import Random

from benchmarks.made_up import bulk_play, entered_swiss, report, scratch_data


def measure(players: int, count: int) -> None:
    from tournaments.rounds.services import drafts, rounds
    from tournaments.standings.queries.progress import last_round

    event, rng = entered_swiss(players, count), Random(1)
    owner, entries = event.olympiad.organiser, event.entries.order_by("id")
    for number in range(1, count + 1):
        seat = partial(rounds.seat_next, owner, event, publish=number < count)
        report(f"seat round {number}", seat, runs=1)
        if number < count:
            bulk_play(last_round(event), rng)
    pair = entries.first().pk, entries.last().pk
    if draft := last_round(event):
        report("swap two players", partial(drafts.swap, owner, draft, *pair), runs=1)


def main() -> None:
    players, count = map(int, [*sys.argv[1:], *["1000", "9"][len(sys.argv) - 1 :]])
    with scratch_data():
        measure(players, count)


if __name__ == "__main__":
    main()
