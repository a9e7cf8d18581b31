"""How soon `flockmaster serve` is ready, and how much memory it holds when idle.

Run as `python -m benchmarks.start`. `--players` and `--keep` are as for benchmarks.large_event.
"""

import argparse
import statistics
import time

from benchmarks.large_event.site import EVENT, add_event_options, large_event, serving
from tests.support.servers import wait_until

STARTS = 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.start")
    add_event_options(parser)
    with large_event(parser.parse_args()) as database, serving(database) as site:
        ready, work, memory = [], [], []
        for _ in range(STARTS):
            site.stop()
            began = time.perf_counter()
            site.start()
            ready.append(time.perf_counter() - began)
            work.append(sum(sum(process.cpu_times()[:2]) for process in site.processes()))
            site.get(f"/events/{EVENT}/").raise_for_status()
            wait_until(lambda: site.health()["queues"]["analysis"], "the analysis worker")
            memory.append(sum(process.memory_info().rss for process in site.processes()) / 1e6)
    print(f"Medians of {STARTS} warm starts")
    print(f"Site answering and checks worker alive: {statistics.median(ready):.2f} s")
    print(f"Processor time used by then: {statistics.median(work):.2f} s")
    print(f"Resident memory of all processes, idle: {statistics.median(memory):.0f} MB")


if __name__ == "__main__":
    main()
