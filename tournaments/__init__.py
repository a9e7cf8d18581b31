"""The Django app: olympiads, events and everything that happens in them."""
