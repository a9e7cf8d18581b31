"""Who sits where in the next round."""

from tournaments.rules.seating.next_round import planned_rounds, seat_round
from tournaments.rules.seating.plan import Feeder, Hall, Seating, SeatingError, Table
from tournaments.rules.seating.warnings import review

__all__ = [
    "Feeder",
    "Hall",
    "Seating",
    "SeatingError",
    "Table",
    "planned_rounds",
    "review",
    "seat_round",
]
