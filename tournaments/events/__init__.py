"""Setting up olympiads, events and stages."""
