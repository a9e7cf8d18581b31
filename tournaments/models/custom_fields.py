"""Details of people that an olympiad adds itself, such as a school year or a federation id."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import Participant

MAX_FIELDS = 20
MAX_OPTIONS = 100
MAX_VALUE = 120


class CustomField(Owned):
    path = ("olympiad",)

    class Kind(models.TextChoices):
        TEXT = "text", _("Any text")
        CHOICE = "choice", _("One of a list")
        ID = "id", _("An id, which tells people apart")

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="custom_fields")
    name = models.CharField(_("name"), max_length=60)
    kind = models.CharField(_("it holds"), max_length=10, choices=Kind, default=Kind.TEXT)
    options = models.JSONField(_("list"), default=list, blank=True)  # of a choice
    public = models.BooleanField(_("everyone can see it"), default=False)
    asked = models.BooleanField(_("ask for it at registration"), default=True)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("custom-field", args=[self.pk])

    @property
    def key(self) -> str:
        """Its name in a form, and its column's key in an import."""
        return f"field-{self.pk}"


class CustomValue(models.Model):
    """There is no row for an empty value."""

    field = models.ForeignKey(CustomField, models.CASCADE, related_name="values")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="custom_values")
    text = models.CharField(max_length=MAX_VALUE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "field"], name="one_value_per_field")
        ]

    def __str__(self) -> str:
        return self.text
