"""What the organiser tells the players, on their own pages and on the projector."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.events import Event
from tournaments.models.olympiads import Olympiad

MAX_LENGTH = 200  # which a projector shows in two lines
MOST_AT_ONCE = 20


class Announcement(Owned):
    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="announcements")
    # Empty for one to everyone.
    event = models.ForeignKey(
        Event, models.CASCADE, null=True, blank=True, related_name="announcements"
    )
    text = models.CharField(_("announcement"), max_length=MAX_LENGTH)
    at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, blank=True)  # empty: it shows until it is removed

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def owners(self) -> tuple[Olympiad, Event | None]:
        return self.olympiad, self.event
