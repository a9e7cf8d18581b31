"""An olympiad's public pages as static files."""
