"""How Flockmaster runs: its settings, its processes and its commands."""

__version__ = "1.1.0"
