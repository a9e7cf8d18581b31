"""Each trial runs alone, on a newly started site. It exits with 1 if a target is missed."""

import argparse
import asyncio
import gc
import resource
import sys
from contextlib import closing
from functools import partial
from typing import Any

import psutil

from benchmarks.large_event import polling, saving
from benchmarks.large_event.site import EventSite, add_event_options, large_event, serving
from benchmarks.load.processor import cpu_report


def main() -> int:
    trials: dict[str, Any] = {
        "saves": saving.saves,
        "verdicts": saving.verdicts,
        "phones": polling.phones,
        "programs": polling.programs,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.large_event", description=__doc__)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(trials)}; default: all")
    add_event_options(parser)
    parser.add_argument("--pages", type=int, default=10, help="how many the phones are spread over")
    parser.add_argument("--phones", type=int, default=polling.PHONES, help="how many poll")
    options = parser.parse_args()
    if unknown := set(options.trials) - set(trials):
        parser.error(f"no such trial: {', '.join(unknown)}")
    trials["phones"] = partial(polling.phones, pages=options.pages, how_many=options.phones)
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * max(options.phones, 512), hard))

    missed = 0
    with large_event(options) as database:
        gc.disable()  # its pauses would count against the site
        for name in options.trials or trials:
            with serving(database) as site, closing((event_site := EventSite(site)).database):
                load = psutil.getloadavg()[0]
                print(
                    f"{name}, {len(event_site.match_of):,} players, load average {load:.1f} before"
                )
                with cpu_report(site.processes):
                    met = asyncio.run(trials[name](event_site))
                print("  met" if met else "  MISSED", flush=True)
                missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
