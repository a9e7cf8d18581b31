from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.base import Owned
from tournaments.models.events import Event
from tournaments.models.olympiads import Olympiad, Role


class Invitation(Owned):
    """A link that makes one person an official. Its key is shown once, and never stored."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="invitations")
    key_hash = models.CharField(max_length=64, unique=True)
    note = models.CharField(_("who it is for"), max_length=60, blank=True)
    role = models.CharField(_("role"), max_length=10, choices=Role)
    all_events = models.BooleanField(default=True)
    events = models.ManyToManyField(Event, blank=True, related_name="invitations")
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    accepted_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"invitation as {self.role}"
