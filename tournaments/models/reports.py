"""What a player says about a game, before anybody has confirmed it."""

from django.db import models
from django.utils import timezone

from tournaments.models.base import Owned
from tournaments.models.entries import Entry
from tournaments.models.rounds import Match


class Report(Owned):
    """It never counts by itself, and it lapses when the game or the table that it saw changes.

    One with a record goes on waiting beside a saved result that agrees with it and has none.
    """

    path = ("match", *Match.path)

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    number = models.PositiveSmallIntegerField()  # of the game
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    # A slip without its players' names, and its `winner` if they named no more than that.
    # Empty if the player only disagrees.
    result = models.JSONField(null=True, blank=True)
    revision = models.PositiveIntegerField()  # the game's, or 0 before its first result
    lineup = models.JSONField()  # the entry in each seat, or None for one that sat the game out
    set_aside = models.BooleanField(default=False)  # saved, dismissed, replaced or withdrawn
    phone = models.CharField(max_length=32, blank=True)  # a random id that its browser keeps
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"report of game {self.number}"
