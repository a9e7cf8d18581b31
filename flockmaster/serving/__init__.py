"""The web server's own layer, between granian and Django (docs/programmer/architecture.md)."""
