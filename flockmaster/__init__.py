"""How Flockmaster runs: its settings, its processes and its commands."""
