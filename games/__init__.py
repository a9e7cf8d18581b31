"""The rules of play, in plain Python."""
