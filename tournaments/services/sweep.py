"""Sending again whatever work the broker or a worker has lost."""

from tournaments.services import analyses, checks
from tournaments.services.doorbell import unanswered


def sweep(everything: bool = False) -> None:
    """With `everything`, the broker has lost all that it held, so nothing waits to be overdue."""
    checks.sweep(everything)
    queued = unanswered(analyses.TASK)
    if queued is not None and queued < checks.SWEPT_AT_ONCE:
        analyses.sweep(everything)
