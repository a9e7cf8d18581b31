"""Time seating and publishing each round of each format through the services, on a fresh database.

python -m benchmarks.formats [PLAYERS]

Each round starts with empty caches. Exits with 1 if the slowest round of a format takes a second.
"""

import sys
from functools import partial
from random import Random
from typing import Any

from benchmarks.made_up import ROUNDS, bulk_play, cpu_seconds, made_up_names, scratch_data

PUT_OUT = 30  # poker players


def cases(players: int) -> dict[str, list[dict[str, Any]]]:
    """Each event's stages."""
    pools, swiss = players // 4, {"format": "swiss", "rounds_planned": ROUNDS}
    return {
        **{f"Swiss at tables of {n}": [swiss | {"table_size": n}] for n in (5, 7, 10)},
        "All-play-all at tables of 7": [{"format": "round-robin", "table_size": 7}],
        "Knockout at tables of 10": [{"format": "knockout", "table_size": 10, "advance": 2}],
        "Pools of four, then a knockout": [
            {"format": "round-robin", "pools": pools},
            {"format": "knockout", "qualifiers": 2 * pools},
        ],
        "Swiss in eight pools": [swiss | {"pools": 8}],
        "Double elimination": [{"format": "double-elimination"}],
        "Knockout with a plate": [{"format": "knockout", "plate": True}],
        "Drop-in at tables of 2": [{"format": "drop-in"}],
        "Drop-in at tables of 4": [{"format": "drop-in", "table_size": 4}],
        "Poker": [{"format": "poker", "table_size": 9}],
    }


def entered(players: int, first: dict[str, Any], *later: dict[str, Any]) -> Any:
    from tournaments.entries.services import entries
    from tournaments.events.services import events, olympiads, stages
    from tournaments.models import User

    owner = User.objects.create(username=f"organiser{User.objects.count()}")
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    event = events.create_event(owner, olympiad, name="Open", game="generic", seed=1, **first)
    for settings in later:
        stages.add_stage(owner, event, **settings)
    entries.add_entries(owner, event, list(map(entries.NewEntry, made_up_names(players))))
    return event


def settle_ties(event: Any) -> None:
    from tournaments.standings.queries.progress import progress_of
    from tournaments.standings.services.ties import settle_tie

    progress = progress_of(event)
    for tied, _places in progress.cut.ties if progress.cut else ():
        places = {entry: place for place, entry in enumerate(tied, 1)}
        settle_tie(event.olympiad.organiser, progress.stage, places, "By lot", None)
    event.refresh_from_db()


def slowest_round(event: Any) -> tuple[float, int]:
    """Its time, and how many rounds were seated: all of a bracket, and otherwise nine at most."""
    from tournaments.core.cache import clear_all
    from tournaments.rounds.services import rounds
    from tournaments.standings.queries.progress import last_round, progress_of

    seat = partial(rounds.seat_next, event.olympiad.organiser, event, publish=True)
    format_, rng, times = event.stages.last().format_rules, Random(1), list[float]()
    while not progress_of(event).finished and (format_.eliminates or len(times) < ROUNDS):
        settle_ties(event)
        times.append(cpu_seconds(seat, before=clear_all, runs=1))
        if format_.moves_players:
            break
        bulk_play(last_round(event), rng)
        event.refresh_from_db()
    return max(times), len(times)


def slowest_going_out(event: Any) -> float:
    from tournaments.rounds.services import poker

    players = Random(1).sample(list(event.entries.all()), PUT_OUT)
    steps = (partial(poker.put_out, event.olympiad.organiser, entry) for entry in players)
    return max(cpu_seconds(step, runs=1) for step in steps)


def main() -> int:
    players, slowest = int(sys.argv[1]) if sys.argv[1:] else 1000, 0.0
    with scratch_data():
        for name, stages in cases(players).items():
            event = entered(players, *stages)
            seconds, count = slowest_round(event)
            slowest = max(slowest, seconds)
            print(f"{name:34} slowest of {count:2} rounds: {seconds:.2f} s of CPU", flush=True)
            if event.stages.last().format_rules.moves_players:
                print(f"{'Putting a player out':34} slowest: {slowest_going_out(event):.2f} s")
    return int(slowest >= 1)


if __name__ == "__main__":
    sys.exit(main())
