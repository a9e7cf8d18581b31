"""Each trial runs alone, on a newly started site. It exits with 1 if a target is missed."""

import argparse
import asyncio
import gc
import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load import analyses, hall, trials
from benchmarks.load.processor import cpu_report

TRIALS = {"results": trials.results, "rounds": trials.rounds}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(TRIALS)}; default: all")
    parser.add_argument("--phones", type=int, default=trials.FULL_HALL)
    parser.add_argument("--scale", type=int, default=1, help="times 1,000 people and 100 events")
    parser.add_argument("--half-sent", type=int, default=0, help="forms that stop half way")
    parser.add_argument("--foreign", type=int, default=0, help="%% of phones in other languages")
    parser.add_argument("--server", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--keep", type=Path, help="a file that keeps the olympiad for next time")
    parser.add_argument(
        "--publish",
        choices=("updates", "first"),
        help="keep a public copy current meanwhile, or also make its first copy",
    )
    parser.add_argument(
        "--records",
        choices=("plain", "analysed"),
        help="every result is a record; or also, they are reviewed, adjudicated and tried",
    )
    options = parser.parse_args()
    if options.publish and options.server:
        parser.error("--publish is for the laptop")
    if unknown := set(options.trials) - set(TRIALS):
        parser.error(f"no such trial: {', '.join(unknown)}")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (options.phones + options.half_sent + 1024, hard))

    missed = 0
    gc.disable()  # its pauses would count against the site
    with TemporaryDirectory() as folder:
        kept = options.keep or Path(folder, hall.DATABASE)
        for name in options.trials or TRIALS:
            setup = (
                hall.server(options.scale)
                if options.server
                else hall.laptop(options.scale, kept, options.publish)
            )
            with setup as running, cpu_report(running.processes):
                if options.records:
                    analyses.use_records(running, options.records == "analysed")
                load = psutil.getloadavg()[0]
                print(f"{name}, {options.phones:,} phones, load average {load:.1f} before")
                met = asyncio.run(
                    TRIALS[name](running, options.phones, options.half_sent, options.foreign)
                )
            print("  met" if met else "  MISSED", flush=True)
            missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
