from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.parts import Data, Study
from tournaments.models.base import Owned
from tournaments.models.events import Event
from tournaments.models.fields import MessageDictField
from tournaments.models.kits import Kit
from tournaments.models.results import Game

MAX_SECONDS = 300


class Analysis(Owned):
    """An analysis of one revision of a game or of equipment; with neither, of the built-in one."""

    path = ("event", "olympiad")

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for the computer")
        RUNNING = "running", _("Thinking")
        DONE = "done", _("Done")
        FAILED = "failed", _("The analysis could not run")

    class Requester(models.TextChoices):
        """The most urgent first."""

        DESK = "desk"  # the site, for a game that was stopped on time
        OFFICIAL = "official"
        VISITOR = "visitor"
        AUTOMATIC = "automatic"  # the site, for a verified record

    event = models.ForeignKey(Event, models.CASCADE, related_name="analyses")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="analyses")
    # The equipment.
    kit = models.ForeignKey(Kit, models.CASCADE, null=True, blank=True, related_name="analyses")
    revision = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)  # the key of one of the game's `studies`
    players = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict, blank=True)  # the event's, when it was requested
    seconds = models.PositiveSmallIntegerField()
    requester = models.CharField(max_length=10, choices=Requester, default=Requester.OFFICIAL)
    # For a reply: the actions that were tried after the record's first `from_move`.
    from_move = models.PositiveSmallIntegerField(default=0)
    line = models.CharField(max_length=1000, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    found = MessageDictField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)  # when last enqueued, or last progress
    applied = models.BooleanField(default=False)  # whether it was saved as the game's result

    class Meta:
        verbose_name_plural = "analyses"
        ordering = ["players", "id"]
        indexes = [models.Index(fields=["event", "requester"], name="analyses_by_requester")]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "revision", "kind", "requester", "from_move", "line"],
                name="one_analysis_per_request",
            )
        ]

    def __str__(self) -> str:
        return self.get_status_display()

    @property
    def study(self) -> Study:
        engine = self.event.engine
        return next(
            one for one in (*engine.studies, engine.replies) if one and one.key == self.kind
        )

    @property
    def result(self) -> Data | None:
        return self.found and self.study.up_to_date(self.found)

    @property
    def under_way(self) -> bool:
        return self.status in (self.Status.PENDING, self.Status.RUNNING)
