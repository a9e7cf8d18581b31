"""The faults. Each is injected while the clients work, and returns a note on what happened."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from benchmarks.drill.clients import Client, ClientPool
from benchmarks.drill.setups import Laptop, Server, SetUp
from tests.support.servers import all_ended, suspended, wait_until

SPARE_BATCHES = 10  # for a fault that needs the clients to go on
BATCH = 24
# An attempt is counted as a worker begins it, and the status changes as it ends.
BEGUN = "SELECT id, attempts FROM tournaments_check WHERE status = 'pending' AND attempts > 0"


@dataclass
class FaultContext:
    setup: SetUp
    pool: ClientPool
    probes: int  # how many results a separate, timed client enters while Redis is down


def kill_a_web_process(context: FaultContext) -> str:
    context.setup.web_process().kill()
    return ""


def kill_the_whole_site(context: FaultContext) -> str:
    """On a laptop that is `serve` and all its children; on a server, every web process."""
    context.setup.site.kill()
    context.setup.site.start()
    return ""


def kill_the_workers_mid_check(context: FaultContext) -> str:
    """Suspend them repeatedly, until the database shows a check begun and not ended."""
    setup, workers = context.setup, context.setup.workers()
    earlier = set(setup.rows(BEGUN))  # left by an earlier fault, perhaps

    def begun() -> set[tuple]:
        return set(setup.rows(BEGUN)) - earlier

    for _ in _fault_moments(context.pool):
        with suspended(workers):
            if not begun():
                continue
            time.sleep(0.1)  # a verdict that was already on its way is saved by now
            if not (caught := begun()):
                continue
            for worker in workers:
                worker.kill()
        wait_until(lambda: all_ended(workers), "the workers to end")
        setup.replace_workers()
        pk, attempt = min(caught)
        return f"check {pk} was in attempt {attempt} and had no verdict"
    raise RuntimeError("No worker was caught in a check.")


def stop_redis(context: FaultContext) -> str:
    return _without_redis(context, context.setup.redis.stopped())


def freeze_redis(context: FaultContext) -> str:
    return _without_redis(context, context.setup.redis.frozen())


def empty_redis(context: FaultContext) -> str:
    """Suspend the workers for a moment, so that there are messages to lose."""
    redis = context.setup.redis
    for _ in _fault_moments(context.pool):
        with suspended(context.setup.workers()):
            time.sleep(0.2)
            if waiting := redis.queued("checks"):
                redis.empty()
                return f"messages lost: at least {waiting}"
    raise RuntimeError("No message was caught waiting.")


def restart_postgres(context: FaultContext) -> str:
    context.setup.postgres.restart()
    return ""


def kill_postgres(context: FaultContext) -> str:
    context.setup.postgres.kill()
    context.setup.postgres.start()
    return ""


def _fault_moments(pool: ClientPool) -> Iterator[None]:
    """Yield moments to inject a fault, while there are results to keep the clients busy."""
    spare = SPARE_BATCHES
    while spare or pool.unfinished:
        if spare and pool.unfinished < BATCH // 2:
            spare -= 1
            pool.enqueue(BATCH)
        time.sleep(0.005)
        yield


def _without_redis(context: FaultContext, outage: AbstractContextManager) -> str:
    """Time one client after the others have finished, so that it never waits for the CPU."""
    pool, failures = context.pool, len(context.pool.failures)
    client = Client(pool, on_pages=True)
    with outage, client.http:
        pool.wait()
        for _ in range(context.probes):
            entered = next(pool.results)
            client.enter(entered)
            for page in (f"/events/{entered.game.event}/", f"/{entered.game.path}enter/"):
                client.send("GET", page).raise_for_status()
            time.sleep(0.25)  # long enough, in all, for the site to try Redis again
    if failed := pool.failures[failures:]:
        pool.problems.append(f"{len(failed)} requests failed while Redis was down")
    return f"the slowest of {len(client.waits)} pages and saves took {max(client.waits):.2f} s"


FAULTS: dict[type, list[Callable[[FaultContext], str]]] = {
    Laptop: [kill_a_web_process, kill_the_workers_mid_check, kill_the_whole_site],
    Server: [
        kill_a_web_process,
        stop_redis,
        restart_postgres,
        kill_the_workers_mid_check,
        freeze_redis,
        kill_postgres,
        kill_the_whole_site,
        empty_redis,
    ],
}
