"""Who plays in an event: entries, teams, check-in, byes and penalties."""
