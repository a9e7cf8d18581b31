import sys

import psutil


def lower_priority(niceness: int) -> None:
    """Let the processes that serve the hall go before this one."""
    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(niceness, process.nice()))  # only root may lower it
