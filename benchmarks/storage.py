"""How long a save takes on a laptop beside checkpoints, snapshots and downloads of a backup.

Run as `python -m benchmarks.storage`. A table of filler brings the database to `--megabytes`.
"""

import argparse
import sqlite3
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.stack.steps import new_event, seated_match
from tests.support.site import Site

SAVES_A_SECOND = 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storage")
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=20, help="for each line")
    options = parser.parse_args()
    with closing(Site()) as site:
        site.token()
        with closing(sqlite3.connect(site.data / "flockmaster.sqlite3")) as database, database:
            database.execute("CREATE TABLE filler (bytes)")
            rows = [()] * options.megabytes
            database.executemany("INSERT INTO filler VALUES (randomblob(1000000))", rows)
        site.start()
        host = site.signed_in_session()

        def read() -> None:
            with closing(sqlite3.connect(site.data / "flockmaster.sqlite3")) as reader:
                reader.executescript("BEGIN; SELECT count(*) FROM tournaments_game")
                time.sleep(0.02)

        def seat() -> None:
            site.api("POST", f"events/{new_event(site)}/rounds/")
            time.sleep(1)

        def download() -> None:
            with host.post(f"{site.url}/account/backup/", stream=True) as response:
                size = sum(map(len, response.iter_content(2**20)))
            if size < options.megabytes * 10**6:
                raise RuntimeError(f"The backup has only {size} bytes")

        print("Beside the saves | Times done | Median save | p95 | Slowest | Largest log")
        for name, others in {
            "Nothing": [],
            "Two readers of 20 ms, without a pause": [read, read],
            "Seating a round, with its snapshot": [seat],
            "Downloading a backup": [download],
        }.items():
            print(name, *_measure(site, others, options.seconds), sep=" | ")
        snapshots = [path.stat().st_size for path in site.data.glob("snapshots/*.sqlite3")]
        print(f"{len(snapshots)} snapshots are kept, of {sum(snapshots) / 1e6:.0f} MB in all")


def _measure(site: Site, others: list[Callable[[], None]], seconds: int) -> list[str]:
    _, match = seated_match(site)
    end, log = time.monotonic() + seconds, site.data / "flockmaster.sqlite3-wal"
    saves: list[float] = []
    largest, revision = 0, {}

    def repeat(job: Callable[[], None]) -> int:
        count = 0
        while time.monotonic() < end:
            job()
            count += 1
        return count

    with ThreadPoolExecutor() as pool:
        counts = pool.map(repeat, others)
        while (began := time.monotonic()) < end:
            result = {"scores": [15, 11 + len(saves) % 2], **revision}
            revision = {
                "revision": site.api("PUT", f"matches/{match}/games/1/", result)["revision"]
            }
            saves.append(time.monotonic() - began)
            largest = max(largest, log.stat().st_size)
            time.sleep(max(0, 1 / SAVES_A_SECOND - saves[-1]))
    figures = statistics.median(saves), statistics.quantiles(saves, n=20)[-1], max(saves)
    return [str(sum(counts)), *(f"{1000 * x:.0f} ms" for x in figures), f"{largest / 1e6:.1f} MB"]


if __name__ == "__main__":
    main()
