from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User


class Preset(models.Model):
    """An event's settings, saved by an organiser to fill in new events."""

    organiser = models.ForeignKey(User, models.CASCADE, related_name="presets")
    name = models.CharField(_("name"), max_length=60)
    settings = models.JSONField()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["organiser", "name"], name="one_preset_per_name")
        ]

    def __str__(self) -> str:
        return self.name
