import psutil


def idle_cores() -> float:
    """How many cores' worth of time nobody uses. It takes a fifth of a second to measure."""
    return (1 - psutil.cpu_percent(interval=0.2) / 100) * (psutil.cpu_count() or 1)
