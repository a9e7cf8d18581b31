"""One drill from start to end."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from benchmarks.drill.audit import Shown, audit
from benchmarks.drill.clients import Attempt, ClientPool
from benchmarks.drill.events import read_back, seat_games
from benchmarks.drill.faults import BATCH, FAULTS, SPARE_BATCHES, FaultContext
from benchmarks.drill.results import RESULTS_PER_GAME, results_for
from benchmarks.drill.setups import SetUp
from tests.support.servers import wait_until

CLIENTS = 32
PENDING = "SELECT id FROM tournaments_check WHERE status = 'pending'"
TRIED_AGAIN = "SELECT id FROM tournaments_check WHERE attempts > 1"


@dataclass(frozen=True)
class Size:
    results: int  # for each fault
    probes: int
    wait_for_verdicts: bool  # after each fault, so that the next cannot hide its damage


FULL = Size(results=120, probes=12, wait_for_verdicts=True)
SHORT = Size(results=40, probes=1, wait_for_verdicts=False)


@dataclass
class Outcome:
    attempts: list[Attempt]
    shown: Shown
    broken: list[str]  # promises; none, if the drill has passed


def drill(kind: type[SetUp], size: Size, seed: int, show: Callable[[str], None] = print) -> Outcome:
    faults = FAULTS[kind]
    most = len(faults) * (size.results + size.probes) + 2 * SPARE_BATCHES * BATCH
    with ExitStack() as stack:
        setup = kind(stack)
        results = results_for(seat_games(setup.site, most // RESULTS_PER_GAME + 1), seed)
        with ClientPool(setup.site, results, CLIENTS, seed) as pool:
            for fault in faults:
                wait_until(lambda: setup.site.health().get("worker"), "the site to be healthy")
                failures = len(pool.failures)
                pool.enqueue(size.results)
                pool.wait(leaving=size.results * 4 // 5)
                busy = pool.unfinished
                note = fault(FaultContext(setup, pool, size.probes))
                pool.wait()
                notes = [f"{busy} results unfinished", _failures(pool.failures[failures:]), note]
                if size.wait_for_verdicts:
                    notes.append(_wait_for_verdicts(setup, pool))
                title = fault.__name__.replace("_", " ").capitalize()
                show(f"{title}: {'; '.join(filter(None, notes))}")
        show(f"At the end: {_wait_for_verdicts(setup, pool)}")
        show(f"Checks that needed another attempt: {len(setup.rows(TRIED_AGAIN))}")
        shown = read_back(setup.site, {attempt.entered.game for attempt in pool.attempts})
        broken = [*pool.problems, *setup.damage(), *audit(pool.attempts, shown)]
    return Outcome(pool.attempts, shown, broken)


def _wait_for_verdicts(setup: SetUp, pool: ClientPool) -> str:
    began = time.monotonic()
    try:
        wait_until(lambda: not setup.rows(PENDING), "the verdicts")
    except TimeoutError as error:
        pool.problems.append(f"The drill {error}")
        return "verdicts are missing"
    return f"every verdict in after {time.monotonic() - began:.1f} s"


def _failures(failures: list[str]) -> str:
    return ", ".join(f"{times} × {what}" for what, times in Counter(failures).items())
