"""The rules of competition, in plain Python: points, tie-breaks, seating and awards."""
