"""Load on a real `flockmaster serve`, on loopback: `python -m benchmarks.load`."""
