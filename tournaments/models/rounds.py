"""A round seats the entrants at tables; each table plays one match."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.models.base import Owned, new_token
from tournaments.models.entries import Entry
from tournaments.models.events import BYE_KINDS, Stage
from tournaments.models.fields import NotesField
from tournaments.rules.results import ByeKind, Side
from tournaments.rules.sentences import name_message

BRACKETS = {
    Side.PLATE.value: gettext_lazy("Plate"),
    Side.WINNERS.value: gettext_lazy("Winners' bracket"),
    Side.LOSERS.value: gettext_lazy("Losers' bracket"),
    Side.FINAL.value: gettext_lazy("Grand final"),
}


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
    bracket = models.CharField(max_length=10, choices=BRACKETS, blank=True, default="")
    ended = models.BooleanField(default=False)  # early, by the arbiter
    reasons = NotesField(default=list, blank=True)  # why these players met
    secret = models.CharField(max_length=32, default=new_token, unique=True)  # for the QR code
    # Its players were chosen after the round was published, and its slip is not printed yet.
    needs_slip = models.BooleanField(default=False)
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
    # Of a bye: the player asked for it. Of an absence: they had left before it was published.
    requested = models.BooleanField(default=False)
    bracket = models.CharField(max_length=10, choices=BRACKETS, blank=True, default="")  # of a bye
    changed = models.BooleanField(default=False)  # after the round was published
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


class ReplacedSlip(models.Model):
    """The QR code of a table that was changed, so that a phone which opens it can be told."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="replaced_slips")
    secret = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"replaced slip of round {self.round_id}"


class SeatMove(models.Model):
    """A poker player leaves a seat, takes one, or both. A step's moves are undone together."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves")
    step = models.PositiveIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # Tables are their numbers in the hall, and seats count from 0. Empty means no seat.
    from_table = models.PositiveIntegerField(null=True, blank=True)
    from_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    to_table = models.PositiveIntegerField(null=True, blank=True)
    to_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    breaks = models.BooleanField(default=False)  # the table that they leave is closed

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"move of entry {self.entry_id}"
