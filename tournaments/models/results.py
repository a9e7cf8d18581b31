"""A game's result, and its check."""

from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.messages import from_json, to_json
from tournaments.models.accounts import User
from tournaments.models.base import Owned
from tournaments.models.rounds import Match, Seat

SCORE_DECIMALS = 4
MAX_SCORE = 10**9


def to_units(score: Decimal) -> int:
    return int(score.scaleb(SCORE_DECIMALS))


def from_units(units: int) -> int | Decimal:
    whole, rest = divmod(units, 10**SCORE_DECIMALS)
    return Decimal(units).scaleb(-SCORE_DECIMALS).normalize() if rest else whole


class Game(Owned):
    """A game counts if it has scores. A cleared game keeps its row, so revisions never repeat."""

    path = ("match", "round", "stage", "event", "olympiad")

    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveSmallIntegerField()
    revision = models.PositiveIntegerField(default=1)
    record = models.TextField(blank=True)
    # The seat of the record's Player1, Player2, ...
    record_seats = models.JSONField(default=list, blank=True)
    # A hash of the record's starting position and moves, for finding repeated games.
    fingerprint = models.CharField(max_length=32, blank=True, db_index=True)
    # The record came in with an adjudication that the site did not make.
    typed_ruling = models.BooleanField(default=False)
    # Time was called, and the arbiter has yet to adopt an adjudication or keep the score.
    awaits_ruling = models.BooleanField(default=False)
    # Empty if the players saved it themselves.
    saved_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    saved_at = models.DateTimeField(null=True, blank=True)
    same_phone = models.BooleanField(default=False)  # one phone both reported and confirmed it

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_game_per_number")
        ]
        indexes = [
            models.Index(
                fields=["match"], condition=models.Q(awaits_ruling=True), name="stopped_games"
            )
        ]

    def __str__(self) -> str:
        return f"game {self.number}"


class Score(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="scores", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="scores")
    place = models.PositiveSmallIntegerField()
    # In ten-thousandths, which both databases hold exactly. Empty if only the place is known.
    units = models.BigIntegerField(null=True, blank=True)
    extras = models.JSONField(default=dict, blank=True)
    mark = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_score_per_seat"),
            models.CheckConstraint(condition=models.Q(place__gte=1), name="places_start_at_one"),
        ]

    def __str__(self) -> str:
        return f"place {self.place}"


class CheckQuerySet(models.QuerySet["Check"]):
    def current(self) -> "CheckQuerySet":
        return self.filter(revision=models.F("game__revision"))

    def flagged(self) -> "CheckQuerySet":
        """Return the flagged checks that are not accepted, which keep standings provisional."""
        return self.current().filter(status=Check.Status.FLAGGED, accepted_at=None)


class Check(Owned):
    """The check of one revision of a game, so that a slow verdict never applies to a correction."""

    path = ("game", *Game.path)

    class Status(models.TextChoices):
        PENDING = "pending", _("Checking")
        PLAUSIBLE = "plausible", _("Plausible")
        VERIFIED = "verified", _("Verified")
        FLAGGED = "flagged", _("Flagged")
        FAILED = "failed", _("Check failed")

    game = models.ForeignKey(Game, models.CASCADE, related_name="checks", db_index=False)
    revision = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    message = models.TextField(blank=True)  # it is loaded in the current language
    message_json = models.JSONField(null=True, blank=True)  # its key and values
    action = models.PositiveIntegerField(null=True, blank=True)  # the record's action at fault
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True, blank=True)
    accepted_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    accepted_reason = models.CharField(max_length=300, blank=True)

    objects = CheckQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "revision"], name="one_check_per_revision")
        ]

    def __str__(self) -> str:
        return self.get_status_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.message_json = to_json(self.message)
        super().save(*args, **kwargs)

    @classmethod
    def from_db(cls, db: str | None, field_names: Any, values: Any, **kwargs: Any) -> "Check":
        check = super().from_db(db, field_names, values, **kwargs)
        if "message" in field_names and "message_json" in field_names:
            check.message = from_json(check.message_json, check.message)
        return check
