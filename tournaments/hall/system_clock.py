"""Tells a jump of the computer's clock from the passing of time, which includes sleep."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

SMALLEST_JUMP = 2  # seconds


def offset() -> float:
    """Return the time of day minus the uptime. It changes only when the clock is set."""
    return time.time() - _uptime()


def _uptime() -> float:
    """On Linux and macOS, `time.monotonic` stands still during sleep, and these clocks do not."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


@cache
def boot_id() -> str:
    """Offsets compare only within one boot. Returns "" where boots have no id, as on Windows."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        if sys.platform == "darwin":
            command = ["/usr/sbin/sysctl", "-n", "kern.bootsessionuuid"]
            return subprocess.check_output(command, text=True, timeout=5).strip()
    return ""
