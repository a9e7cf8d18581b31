"""Sending again whatever work the broker or a worker has lost."""

from tournaments.services import analyses, checks, rechecks


def sweep(everything: bool = False) -> None:
    """With `everything`, the broker has lost all that it held, so nothing waits to be overdue."""
    if everything:
        rechecks.follow_all()
    checks.sweep(everything)
    analyses.sweep(everything)
