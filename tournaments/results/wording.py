"""Labels that depend on the size of a table.

At tables of two they say "pair" and "pairings", at larger ones "seat" and "seatings", and in a
score list they speak of scores.
"""

from django.utils.translation import gettext_lazy as _

from tournaments.models import Stage

# For a score list, for tables of two and, if it differs, for larger ones.
LABELS = {
    "next_round": (
        _("Start round %(number)d"),
        _("Pair round %(number)d"),
        _("Seat round %(number)d"),
    ),
    "again": (_("Make the list again"), _("Pair it again"), _("Seat it again")),
    "by_hand": (_("Choose who takes part"), _("Pair by hand"), _("Seat by hand")),
    "change": (_("Change the list"), _("Change the pairings"), _("Change the seating")),
    "list": (_("Who takes part"), _("Pairings"), _("Seatings")),
    "by_name": (_("List of players"), _("Pairings by name"), _("Seatings by name")),
    "by_table": (_("List of players"), _("Pairings by table"), _("Seatings by table")),
    "points": (_("Total"), _("Points")),
    "games": (_("Scores"), _("Games")),
    "games_per_match": (_("Scores per round"), _("Games per match")),
    "nothing_yet": (_("No scores yet."), _("No matches yet.")),
    "cells": (
        _("Each cell shows the player's score in that round."),
        _(
            "Each cell shows the player's points from that match. "
            "Opponents are shown by their number."
        ),
    ),
}


def wording(stage: Stage, label: str, **values: object) -> str:
    texts = LABELS[label]
    return str(texts[min(stage.table_size, len(texts)) - 1]) % values
