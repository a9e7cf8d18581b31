"""The web server, the workers, and the supervisor that keeps them going on a laptop."""
