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
    "tables": (_("Scores"), _("Tables")),
    "no_round": (
        _("No round has begun yet. The scores will appear here automatically."),
        _("No round has been published yet. The tables will appear here automatically."),
    ),
    "check_draft": (
        _("Check the list. You can enter scores once you publish."),
        _("Check the tables. The players see them once you publish."),
    ),
    "whole_round": (_("All scores of this round"), _("All tables of this round")),
    "whole_match": (_("All of this player's round"), _("The whole match")),
    "unfinished": (_("Scores to come"), _("Unfinished matches")),
    "enter": (_("Enter the score"), _("Enter the result")),
    "enter_next": (_("Enter one at a time"), _("Enter results")),
    "enter_all": (_("Enter all the scores"), _("Enter the whole round")),
    "enter_game": (_("Enter score %(number)d"), _("Enter game %(number)d")),
    "game": (_("Score %(number)d"), _("Game %(number)d")),
    "game_of": (_("Score %(number)d of %(due)d"), _("Game %(number)d of %(due)d")),
    "keys": (_("Enter saves."), _("Tab moves on, Enter saves, Alt+T picks a table.")),
    "slow": (_("A player who does not finish"), _("A slow table")),
    "end": (_("End their round as it stands"), _("End the match as it stands")),
    "ended": (
        _("The arbiter ended this player's round as it stood."),
        _("The arbiter ended this match as it stood."),
    ),
    "reopen": (_("Reopen their round"), _("Reopen the match")),
    "over": (_("Your scores are in."), _("This match is over.")),
    "taken_back": (
        _("Its list is removed, and its printed slips stop working."),
        _("Its matches are removed, and its printed slips stop working."),
    ),
    "kept": (
        _("Other players keep their scores and their slips."),
        _("Other tables keep their results and their slips."),
    ),
    "change_by_hand": (_("Change the list by hand"), _("Change any tables and byes by hand")),
    "slips": (
        _("One for each player, with a QR code for reporting from a phone."),
        _("One for each table, with a QR code for reporting from a phone."),
    ),
    "hand_out": (
        _("Print, cut along the dashes, and hand them out. Whoever has a slip can report a score."),
        _(
            "Print, cut along the dashes, and put each slip on its table. "
            "Whoever has a slip can report its match."
        ),
    ),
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
