from typing import Any

from django.db import models
from django.utils import timezone

from tournaments.models.accounts import User
from tournaments.models.events import Event
from tournaments.models.fields import MessageDictField
from tournaments.models.olympiads import Olympiad


class Change(models.Model):
    """One log entry. It holds ids, not names, so that a person can be anonymised.

    In `text`, `{0}`, `{1}`... are the names of `entries` and then of `participants`, `{all}` is
    all those names, and `{key}` is that key of `values`.
    """

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="changes")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, blank=True, related_name="changes")
    actor = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    values = MessageDictField(default=dict, blank=True)
    entries = models.JSONField(default=list, blank=True)
    participants = models.JSONField(default=list, blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is not None:
            raise TypeError("The log is append-only.")
        super().save(*args, **kwargs)
