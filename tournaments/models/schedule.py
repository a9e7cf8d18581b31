"""When and where events are played, and signing up for them."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.custom_fields import MAX_VALUE, CustomField
from tournaments.models.entries import Entry
from tournaments.models.events import MAX_ENTRANTS, Event, between
from tournaments.models.front_desk import Booking
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import MAX_CONTACT, MAX_COUNTRY
from tournaments.rules.names import MAX_NAME


class Session(Owned):
    """A period in which an event is played in one room."""

    path = ("event", "olympiad")

    event = models.ForeignKey(Event, models.CASCADE, related_name="sessions")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    room = models.CharField(_("room"), max_length=80, blank=True)
    title = models.CharField(_("what is played"), max_length=80, blank=True)
    # Lets a calendar recognise a session after it has moved.
    uuid = models.UUIDField(default=uuid.uuid4)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["starts_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_at__gt=models.F("starts_at")), name="ends_after_it_starts"
            )
        ]

    def __str__(self) -> str:
        return f"{self.event}: {self.title}" if self.title else str(self.event)


class Room(Owned):
    """A room with numbered tables. A session is in it if it has its name, in any letter case."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="rooms")
    name = models.CharField(_("room"), max_length=80)
    tables = models.JSONField(_("table numbers"), default=list, blank=True)  # in rising order
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Registration(Owned):
    """Whether players may enter an event themselves. Without a row, they may not."""

    path = ("event", "olympiad")

    event = models.OneToOneField(Event, models.CASCADE, related_name="registration")
    open = models.BooleanField(_("players can register themselves"), default=False)
    cap = models.PositiveIntegerField(
        _("places"), null=True, blank=True, validators=between(1, MAX_ENTRANTS)
    )
    revision = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"registration for event {self.event_id}"


class SignUp(Owned):
    """What a player typed when registering. It is unverified: anyone can type any name."""

    path = ("entry", "event", "olympiad")

    class Review(models.TextChoices):
        WHO = "who", _("May be someone in the list")
        DETAILS = "details", _("Has new details")

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="sign_up")
    at = models.DateTimeField(default=timezone.now)
    born = models.DateField(_("date of birth"), null=True, blank=True)
    contact = models.CharField(_("contact details"), max_length=MAX_CONTACT, blank=True)
    country = models.CharField(_("country"), max_length=MAX_COUNTRY, blank=True)
    club = models.CharField(_("club"), max_length=MAX_NAME, blank=True)
    # What an official has yet to decide.
    review = models.CharField(max_length=10, choices=Review, blank=True)
    # They are in the olympiad only through the sign-up, so removing it removes them too.
    newcomer = models.BooleanField(default=False)
    booking = models.ForeignKey(
        Booking, models.SET_NULL, null=True, blank=True, related_name="sign_ups"
    )
    partner = models.CharField(_("partner"), max_length=MAX_NAME, blank=True)  # as it was typed
    new_partner = models.BooleanField(default=False)  # as `newcomer`, for the partner

    def __str__(self) -> str:
        return f"sign-up of entry {self.entry_id}"


class SignUpValue(models.Model):
    """What a player typed into a custom field."""

    sign_up = models.ForeignKey(SignUp, models.CASCADE, related_name="values")
    field = models.ForeignKey(CustomField, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_VALUE)

    def __str__(self) -> str:
        return self.text
