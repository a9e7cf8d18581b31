"""An olympiad's description and logo."""
