"""What the site's processes used during a trial."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil


@contextmanager
def cpu_report(processes: Callable[[], list[psutil.Process]]) -> Iterator[None]:
    before = _cpu(processes())
    yield
    used = _cpu(processes()) - before
    print("  CPU seconds:", ", ".join(f"{what} {s:.1f}" for what, s in used.items() if s > 1))
    memory = sum(process.memory_info().rss for process in processes())
    print(f"  Memory at the end: {memory / 2**20:.0f} MB")


def _cpu(processes: list[psutil.Process]) -> Counter[str]:
    seconds = Counter({"client": sum(psutil.Process().cpu_times()[:2])})
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds[_job(process)] += sum(process.cpu_times()[:2])
    return seconds


def _job(process: psutil.Process) -> str:
    words = process.cmdline()
    if "worker" in words:
        return words[-1]
    if any("renderer" in word for word in words):
        return f"renderer at nice {words[-1]}"
    return "web" if "python" in words[0] else process.name()
