"""One large event on a real `flockmaster serve`: `python -m benchmarks.large_event`."""
