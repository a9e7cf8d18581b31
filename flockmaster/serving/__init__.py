"""The web server's own layer, between granian and Django. docs/architecture.md describes it."""
