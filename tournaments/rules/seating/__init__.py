"""Who sits where in the next round."""

from tournaments.rules.seating.next_round import planned_rounds, seat_round
from tournaments.rules.seating.plan import Feeder, Lineup, Seating, SeatingError, Table
from tournaments.rules.seating.warnings import review

Hall = Lineup  # its released name

__all__ = [
    "Feeder",
    "Hall",
    "Lineup",
    "Seating",
    "SeatingError",
    "Table",
    "planned_rounds",
    "review",
    "seat_round",
]
