"""Seating speed and quality, beside `swisspair` and `py4swiss` on the same late Swiss round.

    python -m benchmarks.seating [--slow]

Each figure is taken in a process of its own. Times are the least CPU time of a few runs. Ours is
the whole of `seat_round`, from the results to tables with reasons; the peers' inputs are prepared
before their clock starts. Exits with 1 if a target is missed.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.seated_events import Event
from tournaments.rules.results import Format
from tournaments.rules.seating import planned_rounds, seat_round

Tables = list[tuple[int, ...]]
Run = Callable[[], Tables]

ROUNDS_PLAYED = {128: 6, 1_000: 8, 10_000: 8}


class Figures(NamedTuple):
    milliseconds: float
    peak_mib: float  # of the whole process, the made-up event included
    rematches: int
    gaps: float  # the difference in points between the best and worst at each table, added up
    widest_gap: float
    imbalance: int  # first moves minus second moves after this round, unsigned and added up
    worst_imbalance: int


def ours(event: Event) -> Run:
    lineup = event.lineup()

    def run() -> Tables:
        planned_rounds(event.stage)
        return [table.seats for table in seat_round(event.stage, lineup).tables]

    return run


def swisspair(event: Event) -> Run:
    from swisspair import Player, create_matches

    met = defaultdict(set)
    for one, other in event.met:
        met[one].add(str(other))
        met[other].add(str(one))
    players = [
        Player(str(p), int(2 * event.points[p]), rank, not event.byes[p], met[p])
        for rank, p in enumerate(event.lineup().players, 1)
    ]
    return lambda: [(int(m.p1.id), int(m.p2.id)) for m in create_matches(players) if m.p2]


def py4swiss(event: Event) -> Run:
    from py4swiss.engines import DutchEngine
    from py4swiss.trf import TrfParser

    results: defaultdict[int, str] = defaultdict(str)
    for match in event.stage.matches:
        places = match.games[0].places
        for seat, player in enumerate(match.seats):
            result = "=" if places == (1, 1) else "1" if places[seat] == 1 else "0"
            results[player] += f"  {match.seats[1 - seat]:4} {'wb'[seat]} {result}"
    lines = [
        f"001 {player:4}{'':72}{float(event.points[player]):4.1f} {player:4}{results[player]}"
        for player in event.stage.entrants
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_text("\n".join([*lines, f"XXR {event.stage.rounds_seated + 2}", ""]))
        report = TrfParser.parse(path)
    return lambda: [(pair.white, pair.black) for pair in DutchEngine.generate_pairings(report)]


def measure(engine: Callable[[Event], Run], event: Event) -> Figures:
    run, times = engine(event), list[float]()
    while len(times) < 9 and sum(times) < 2:
        start = time.process_time()
        tables = run()
        times.append(time.process_time() - start)
    assert sorted(player for table in tables for player in table) == list(event.stage.entrants)
    points = [[event.points[player] for player in table] for table in tables]
    gaps = [float(max(table) - min(table)) for table in points]
    leads = [
        abs(event.lead[player] + change)
        for table in tables
        if len(table) == 2
        for player, change in zip(table, (1, -1), strict=True)
    ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Figures(
        1000 * min(times),
        peak / (2**20 if sys.platform == "darwin" else 2**10),
        sum(frozenset(pair) in event.met for table in tables for pair in combinations(table, 2)),
        sum(gaps),
        max(gaps),
        sum(leads),
        max(leads, default=0),
    )


def played(players: int, rounds: int, **settings: Any) -> Event:
    event = Event(players, **settings)
    for _ in range(rounds):
        event.play()
    return event


def report(case: str, engine: Callable[[Event], Run], event: Event) -> Figures:
    # A fork server's children do not inherit this process's peak memory.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        figures = pool.submit(measure, engine, event).result()
    cells = "".join(f"{round(value, 1):>11g}" for value in figures)
    print(f"{case:<36}{engine.__name__:<10}{cells}", flush=True)
    return figures


def against_peers(players: int, *, slow: bool, seed: int) -> dict[str, bool]:
    event = played(players, ROUNDS_PLAYED[players], seed=seed)
    case = f"Swiss, {players:,}, round {ROUNDS_PLAYED[players] + 1}"
    us, peers = report(case, ours, event), [report(case, swisspair, event)]
    if players <= (1_000 if slow else 128):
        peers.append(report(case, py4swiss, event))
    fastest = min(peer.milliseconds for peer in peers) * (1 if players == 128 else 5)
    return {
        f"{case}: no rematch": us.rematches == 0,
        f"{case}: gaps no larger than a peer's": all(us.gaps <= peer.gaps for peer in peers),
        f"{case}: better balance than swisspair": us.imbalance < peers[0].imbalance,
        f"{case}: under {fastest:.0f} ms": us.milliseconds < fastest,
        f"{case}: under 1 GiB": us.peak_mib < 1024,
    }


def large_tables(seed: int) -> dict[str, bool]:
    targets = {}
    for size in range(5, 11):
        for format, rounds in ((Format.SWISS, 8), (Format.ROUND_ROBIN, 3), (Format.KNOCKOUT, 0)):
            event = played(1_000, rounds, format=format, table_size=size, seed=seed)
            case = f"{format} at {size}, 1,000, round {rounds + 1}"
            targets[f"{case}: under 1 s"] = report(case, ours, event).milliseconds < 1000
    for players, size in ((25, 5), (36, 6), (49, 7), (64, 8), (100, 10)):
        event = played(players, 2, table_size=size, seed=seed)
        case = f"Swiss at {size}, {players}, round 3"
        targets[f"{case}: no rematch"] = report(case, ours, event).rematches == 0
    return targets


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the seating beside its peers.")
    parser.add_argument("--slow", action="store_true", help="add py4swiss at 1,000, and 20,000")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    heads = ("CPU ms", "peak MiB", "rematches", "gaps", "widest", "imbalance", "worst")
    print(" " * 46 + "".join(f"{head:>11}" for head in heads))
    targets: dict[str, bool] = {}
    for players in ROUNDS_PLAYED:
        targets |= against_peers(players, slow=options.slow, seed=options.seed)
    event = played(1_000, 5, table_size=4, seed=options.seed)
    fours = report("Swiss at four, 1,000, round 6", ours, event)
    targets["Swiss at four, 1,000: under 2 s"] = fours.milliseconds < 2000
    targets |= large_tables(options.seed)
    if options.slow:
        for format in (Format.SWISS, Format.ROUND_ROBIN):
            for size in (2, 4):
                event = played(20_000, 3, format=format, table_size=size)
                report(f"{format} at {size}, 20,000, round 4", ours, event)
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
