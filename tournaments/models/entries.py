"""Who plays in an event, and what the arbiter has noted about them."""

from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.events import BYE_KINDS, MAX_TABLE, Event, Stage, between
from tournaments.models.people import Participant
from tournaments.rules.names import MAX_NAME

MAX_RATING = 1_000_000
MAX_POINTS = 10**9
POINTS_STEP = Decimal("0.0001")
UNPLACED = 0  # the imported rank of someone who took part but has no place


class Entry(Owned):
    path = ("event", "olympiad")

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WAITING = "waiting", _("On the waiting list")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    # Empty for one person, or for a team that goes by its members' names.
    team = models.CharField(_("team name"), max_length=MAX_NAME, blank=True)
    rating = models.FloatField(
        _("rating"), null=True, blank=True, validators=between(-MAX_RATING, MAX_RATING)
    )
    status = models.CharField(max_length=15, choices=Status, default=Status.PLAYING)
    checked_in = models.BooleanField(_("checked in"), default=True)
    fixed_table = models.PositiveIntegerField(
        _("fixed table"), null=True, blank=True, validators=between(1, MAX_TABLE)
    )
    # In a drop-in, since when they have been free. Empty while they are playing or away.
    waiting_since = models.DateTimeField(null=True, blank=True)
    # The final place in an external event, and the points if its ranking gave them.
    imported_rank = models.PositiveIntegerField(null=True, blank=True)
    imported_points = models.DecimalField(max_digits=13, decimal_places=4, null=True, blank=True)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"entry {self.pk}"


class Member(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    participant = models.ForeignKey(Participant, models.RESTRICT, related_name="memberships")
    # A copy of the entry's event, for the constraint of one entry per person and event.
    event = models.ForeignKey(Event, models.CASCADE, related_name="members")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "participant"], name="one_entry_per_event")
        ]

    def __str__(self) -> str:
        return f"member of entry {self.entry_id}"


class Starter(models.Model):
    """A stage entry: one entry's seed and status in one stage. Later stages do not change it."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="starters")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="starts")
    seed = models.PositiveIntegerField()
    status = models.CharField(max_length=15, choices=Entry.Status, default=Entry.Status.PLAYING)
    # Breaks a tie, by a play-off or the arbiter's decision. The lower number ranks higher.
    ruling = models.PositiveIntegerField(null=True, blank=True)
    # Entries that one ruling compared share this number.
    ruling_group = models.PositiveIntegerField(default=0)
    pool = models.PositiveSmallIntegerField(default=0)  # from 1; 0 if they have none yet
    went_out = models.PositiveIntegerField(null=True, blank=True)  # see `StageResults.went_out`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="one_start_each")]

    def __str__(self) -> str:
        return f"seed {self.seed}"


# The name that the code uses. The class, its table and its relations keep their released names.
StageEntry = Starter


class ByeRequest(Owned):
    path = ("stage", "event", "olympiad")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="bye_requests")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round_number = models.PositiveSmallIntegerField(_("round"))
    kind = models.CharField(_("it earns"), max_length=10, choices=BYE_KINDS)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "entry", "round_number"], name="one_bye_request_per_round"
            )
        ]

    def __str__(self) -> str:
        return f"bye in round {self.round_number}"


class KeptApart(Owned):
    path = ("event", "olympiad")

    event = models.ForeignKey(Event, models.CASCADE, related_name="kept_apart")
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="kept_apart_once"),
            models.CheckConstraint(
                condition=models.Q(first__lt=models.F("second")), name="kept_apart_in_order"
            ),
        ]

    def __str__(self) -> str:
        return f"entries {self.first_id} and {self.second_id}"


class Penalty(Owned):
    path = ("stage", "event", "olympiad")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="penalties")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    round_number = models.PositiveSmallIntegerField(_("round"))
    points = models.DecimalField(_("points taken off"), max_digits=6, decimal_places=2)
    reason = models.CharField(_("reason"), max_length=300)

    class Meta:
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return f"penalty of {self.points}"
