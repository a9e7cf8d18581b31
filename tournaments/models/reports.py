from django.db import models
from django.utils import timezone

from tournaments.models.base import Owned
from tournaments.models.entries import Entry
from tournaments.models.rounds import Match


class Report(Owned):
    """A player's unconfirmed result. It does not count, and expires if the game or seats change.

    A report with a record stays pending beside a matching saved result that has no record.
    """

    path = ("match", *Match.path)

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    number = models.PositiveSmallIntegerField()  # of the game
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    # An `EnteredResult` without the players' names, plus `winner` if only that was reported.
    # Empty if the player only disagrees.
    result = models.JSONField(null=True, blank=True)
    revision = models.PositiveIntegerField()  # the game's, or 0 before its first result
    lineup = models.JSONField()  # the entry in each seat, or None for one that sat the game out
    set_aside = models.BooleanField(default=False)  # saved, dismissed, replaced or withdrawn
    phone = models.CharField(max_length=32, blank=True)  # a random id that the browser keeps
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"report of game {self.number}"
