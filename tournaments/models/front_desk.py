"""Registering for several events at once, badges, and who has come to the desk."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.events import Event
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import MAX_CONTACT, MAX_COUNTRY, Participant
from tournaments.rules.names import MAX_NAME

# A scanner types a code as key presses. These letters have the same keys on QWERTY, QWERTZ and
# AZERTY keyboards, unlike the digits and the other letters.
CODE_LETTERS = "bcdefghjknrtuv"
CODE_LENGTH = 24


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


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


class BookedEvent(Owned):
    """An event that was ticked in a booking.

    It makes no entry if the person has one already, such as the one that their partner made.
    """

    path = ("booking", "olympiad")

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="booked")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    partner = models.CharField(_("partner"), max_length=MAX_NAME, blank=True)  # as it was typed
    # The event was full when it was ticked. The link shows this for an entry that is not its own.
    waiting = models.BooleanField(default=False)
    # They could not be entered with this partner, and the desk has yet to decide what to do.
    unpaired = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["booking", "event"], name="booked_once")]

    def __str__(self) -> str:
        return f"event {self.event_id} of booking {self.booking_id}"


class Arrival(Owned):
    """A person came to the desk on this day. A pair is checked in once both have come."""

    path = ("participant", "olympiad")

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="arrivals")
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "day"], name="arrives_once")]

    def __str__(self) -> str:
        return f"arrival of participant {self.participant_id}"


class Badge(Owned):
    """The code on a badge. People who have been merged keep both, since both may be printed."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="badges")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="badges")
    code = models.CharField(max_length=32, default=new_code)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "olympiad"], name="codes_differ")]

    def __str__(self) -> str:
        return f"badge of participant {self.participant_id}"
