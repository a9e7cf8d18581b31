"""Registering for several events at once, and badges."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned, new_token
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import MAX_CONTACT, MAX_COUNTRY, Participant
from tournaments.rules.names import MAX_NAME


class Booking(Owned):
    """What a visitor typed to register for several events. Its link shows this, and no more."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="bookings")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="bookings")
    key_hash = models.CharField(max_length=64, db_index=True)  # of the key in its link
    name = models.CharField(_("name"), max_length=MAX_NAME)
    country = models.CharField(_("country"), max_length=MAX_COUNTRY, blank=True)
    club = models.CharField(_("club"), max_length=MAX_NAME, blank=True)
    born = models.DateField(_("date of birth"), null=True, blank=True)
    contact = models.CharField(_("contact details"), max_length=MAX_CONTACT, blank=True)
    custom = models.JSONField(default=dict, blank=True)  # by the custom field's name
    at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"booking {self.pk}"


class Badge(Owned):
    """The code on a badge. People who have been merged keep both, since both may be printed."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="badges")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="badges")
    code = models.CharField(max_length=32, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "olympiad"], name="codes_differ")]

    def __str__(self) -> str:
        return f"badge of participant {self.participant_id}"
