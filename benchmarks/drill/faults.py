"""The faults. Each strikes while the clients are at work, and answers with what it saw."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from benchmarks.drill.clients import Client, Crowd
from benchmarks.drill.setups import Laptop, Server, SetUp
from tests.support.servers import all_ended, suspended, wait_until

SPARE_BATCHES = 10  # for a fault that needs the clients to go on
BATCH = 24
# An attempt is counted as a worker begins it, and the status changes as it ends.
BEGUN = "SELECT id, attempts FROM tournaments_check WHERE status = 'pending' AND attempts > 0"


@dataclass
class Scene:
    setup: SetUp
    crowd: Crowd
    probes: int  # results that one more client enters, against the clock, while Redis is away


def kill_a_web_process(scene: Scene) -> str:
    scene.setup.web_process().kill()
    return ""


def kill_the_whole_site(scene: Scene) -> str:
    """On a laptop that is `serve` and all its children; on a server, every web process."""
    scene.setup.site.kill()
    scene.setup.site.start()
    return ""


def kill_the_workers_mid_check(scene: Scene) -> str:
    """Stop them dead again and again, until the database shows a check begun and not ended."""
    setup, crowd = scene.setup, scene.crowd
    workers, spare = setup.workers(), SPARE_BATCHES
    earlier = set(setup.rows(BEGUN))  # left by an earlier fault, perhaps

    def begun() -> set[tuple]:
        return set(setup.rows(BEGUN)) - earlier

    while spare or crowd.unfinished:
        if spare and crowd.unfinished < BATCH // 2:
            spare -= 1
            crowd.hand_out(BATCH)
        time.sleep(0.005)
        with suspended(workers):
            if not begun():
                continue
            time.sleep(0.1)  # a verdict that was already on its way has landed by now
            if not (caught := begun()):
                continue
            for worker in workers:
                worker.kill()
        wait_until(lambda: all_ended(workers), "the workers to end")
        setup.replace_workers()
        pk, attempt = min(caught)
        return f"check {pk} was in attempt {attempt} and had no verdict"
    raise RuntimeError("No worker was caught in a check.")


def stop_redis(scene: Scene) -> str:
    return _without_redis(scene, scene.setup.redis.stopped())


def freeze_redis(scene: Scene) -> str:
    return _without_redis(scene, scene.setup.redis.frozen())


def empty_redis(scene: Scene) -> str:
    """The workers are held up first, so that there are messages to lose."""
    redis = scene.setup.redis
    with suspended(scene.setup.workers()):
        scene.crowd.hand_out(BATCH)
        lost = wait_until(lambda: (n := redis.queued("checks")) > 1 and n, "messages to lose")
        redis.empty()
    return f"{lost} or more messages were lost"


def restart_postgres(scene: Scene) -> str:
    scene.setup.postgres.restart()
    return ""


def kill_postgres(scene: Scene) -> str:
    scene.setup.postgres.kill()
    scene.setup.postgres.start()
    return ""


def _without_redis(scene: Scene, outage: AbstractContextManager) -> str:
    """Once the crowd has finished, one client is timed, so that no wait is for the processor."""
    crowd, mishaps = scene.crowd, len(scene.crowd.mishaps)
    client = Client(crowd, on_pages=True)
    with outage, client.http:
        crowd.wait()
        for _ in range(scene.probes):
            slip = next(crowd.slips)
            client.enter(slip)
            for page in (f"/events/{slip.game.event}/", f"/{slip.game.path}enter/"):
                client.send("GET", page).raise_for_status()
            time.sleep(0.25)  # long enough, in all, for the site to try Redis again
    if failed := crowd.mishaps[mishaps:]:
        crowd.complaints.append(f"{len(failed)} requests failed while Redis was away")
    return f"the slowest of {len(client.waits)} pages and saves took {max(client.waits):.2f} s"


FAULTS: dict[type, list[Callable[[Scene], str]]] = {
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
