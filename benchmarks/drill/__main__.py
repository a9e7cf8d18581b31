"""Run as `python -m benchmarks.drill [laptop|server] [--seed N] [--short]`.

It exits with 1 if a promise is broken, and with 2 if Redis or PostgreSQL is not installed.
"""

import argparse
import signal
import sys
import time
from collections import Counter

import psutil

from benchmarks.drill.run import CLIENTS, FULL, SHORT, Outcome, drill
from benchmarks.drill.setups import Laptop, Server
from tests.support.servers import NotInstalled

SETUPS = {"laptop": Laptop, "server": Server}


def show(line: str) -> None:
    print(f"  {line}", flush=True)


def report(outcome: Outcome) -> None:
    attempts, shown = outcome.attempts, outcome.shown
    responses = Counter(attempt.response for attempt in attempts)
    verdicts = Counter(game["check"]["status"] for game in shown.games.values() if game["check"])
    acknowledged = {attempt.entered for attempt in attempts if attempt.response == "saved"}
    show(f"Responses: {dict(responses)}, of which {sum(a.in_doubt for a in attempts)} were retried")
    show(f"{len(acknowledged)} results acknowledged, {sum(map(len, shown.logs.values()))} logged")
    show(f"{len(shown.games)} games: {dict(verdicts)}")
    for promise in outcome.broken:
        show(f"BROKEN: {promise}")


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.drill")
    parser.add_argument("setup", nargs="?", choices=SETUPS, help="default: both")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--short", action="store_true", help="fewer results, as in the tests")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that its servers are stopped
    failed = False
    for name in [options.setup] if options.setup else SETUPS:
        print(f"The {name} set-up, {CLIENTS} clients, seed {options.seed}", flush=True)
        began = time.monotonic()
        try:
            outcome = drill(SETUPS[name], SHORT if options.short else FULL, options.seed, show)
        except NotInstalled as missing:
            print(missing, file=sys.stderr)
            return 2
        report(outcome)
        took, load = time.monotonic() - began, psutil.getloadavg()[0]
        print(
            f"{'FAILED' if outcome.broken else 'Passed'} in {took:.0f} s, at a load of {load:.1f}"
        )
        failed = failed or bool(outcome.broken)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
