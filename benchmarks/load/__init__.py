"""A full hall on a real site, on loopback: `python -m benchmarks.load`."""
