"""A round seats the entrants at tables; each table plays one match."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.models.base import Owned, new_token
from tournaments.models.entries import Entry
from tournaments.models.events import BYE_KINDS, Stage
from tournaments.models.fields import NotesField
from tournaments.rules.results import ByeKind
from tournaments.rules.sentences import name_message


class Round(Owned):
    path = ("stage", "event", "olympiad")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)  # whether reports from phones are stopped
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    # The computer's boot and its clock's offset when that was set: see `hall/system_clock.py`.
    clock_boot = models.CharField(max_length=64, blank=True, default="")
    clock_offset = models.FloatField(null=True, blank=True)
    slips_address = models.TextField(blank=True, default="")  # in the QR codes last printed
    warnings = NotesField(default=list, blank=True)
    # Hashes of the inputs to a draft's seating, to tell when the draft is out of date.
    basis = models.JSONField(default=dict, blank=True)
    revision = models.PositiveIntegerField(default=1)
    token = models.CharField(max_length=32, default=new_token)  # version; see `Event.rounds_token`

    class Meta:
        ordering = ["stage__number", "number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="rounds_in_a_row")]

    def __str__(self) -> str:
        if self.stage.number == 1:
            return name_message("round", number=self.number)
        return name_message("stage_round", stage=self.stage, number=self.number)

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])


class Match(Owned):
    path = ("round", "stage", "event", "olympiad")

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # Empty in a score list, and while the match waits for a free table.
    table = models.PositiveIntegerField(null=True, blank=True)
    slot = models.PositiveIntegerField(default=0)
    bronze = models.BooleanField(default=False)
    ended = models.BooleanField(default=False)  # early, by the arbiter
    reasons = NotesField(default=list, blank=True)  # why these players met
    secret = models.CharField(max_length=32, default=new_token, unique=True)  # for the QR code
    # Its version. It covers only its results and forfeits; `Event.rounds_token` covers the rest.
    token = models.CharField(max_length=32, blank=True, default="")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["round", "table"], name="matches_by_table")]

    def __str__(self) -> str:
        if self.table is None:
            return str(self.round)
        return name_message("table", round=self.round, table=self.table)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])


SEAT_BYES = {**BYE_KINDS, ByeKind.REST.value: gettext_lazy("Sits out")}


class Seat(models.Model):
    """Where an entrant is in a round: at a match, or on a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    match = models.ForeignKey(
        Match, models.CASCADE, null=True, blank=True, related_name="seats", db_index=False
    )
    position = models.PositiveIntegerField(default=0)  # at the table; for a bye, in the bracket
    absent = models.BooleanField(default=False)
    bye = models.CharField(max_length=10, choices=SEAT_BYES, blank=True)
    requested = models.BooleanField(default=False)
    from_match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    from_place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_seat_per_round"),
            models.UniqueConstraint(fields=["match", "position"], name="one_entrant_per_seat"),
            models.CheckConstraint(
                condition=models.Q(match__isnull=False, bye="")
                | (models.Q(match__isnull=True) & ~models.Q(bye="")),
                name="match_or_bye",
            ),
        ]

    def __str__(self) -> str:
        return f"seat of entry {self.entry_id}"


class Override(models.Model):
    """The arbiter put the entry into this round, or took it out, regardless of earlier results."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="overrides", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="overridden_once")]

    def __str__(self) -> str:
        return f"override for entry {self.entry_id}"
