"""Extras, payments and prize money. What a person is charged is worked out from their entries."""

from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.awards import Group
from tournaments.models.base import Owned
from tournaments.models.events import Event, between
from tournaments.models.fields import money
from tournaments.models.front_desk import Booking
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import Participant

MAX_EXTRAS = 30
MAX_QUANTITY = 99
MAX_PRIZES = 100  # of one list


class Concession(Owned):
    """Whether one person pays the concession fees, whatever groups they are in."""

    path = ("participant", "olympiad")

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="concession")
    granted = models.BooleanField()

    def __str__(self) -> str:
        return f"concession of participant {self.participant_id}"


class Extra(Owned):
    """Something that is sold beside the events, outside the cap."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="extras")
    name = models.CharField(_("name"), max_length=60)
    price = money(_("price"), null=True, blank=True)  # empty if the buyer chooses, as in a donation
    on_sale = models.BooleanField(_("on sale"), default=True)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Purchase(Owned):
    path = ("participant", "olympiad")

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="purchases")
    extra = models.ForeignKey(Extra, models.RESTRICT, related_name="purchases")
    quantity = models.PositiveSmallIntegerField(
        _("quantity"), default=1, validators=between(1, MAX_QUANTITY)
    )
    price = money(_("price"))  # of one, when it was bought
    booking = models.ForeignKey(
        Booking, models.SET_NULL, null=True, blank=True, related_name="purchases"
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"purchase {self.pk}"

    @property
    def total(self) -> Decimal:
        return self.price * self.quantity


class Method(models.TextChoices):
    CASH = "cash", _("Cash")
    CARD = "card", _("Card")
    TRANSFER = "transfer", _("Transfer")


class LedgerLine(Owned):
    """Money that has changed hands. A mistake is put right by a line of the opposite amount."""

    amount = money(_("amount"), signed=True)
    method = models.CharField(_("method"), max_length=10, choices=Method)
    at = models.DateTimeField(default=timezone.now)
    recorded_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        abstract = True
        ordering = ["id"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is not None:
            raise TypeError("The ledger is append-only.")
        super().save(*args, **kwargs)


class Payment(LedgerLine):
    """A refund is a negative payment."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="payments")
    participant = models.ForeignKey(Participant, models.RESTRICT, related_name="payments")
    number = models.PositiveIntegerField()  # on its receipt
    # Of the key that its sender chose. It has no constraint, since people with one key may merge.
    key_hash = models.CharField(max_length=64)
    note = models.CharField(_("note"), max_length=200, blank=True)

    class Meta(LedgerLine.Meta):
        constraints = [
            models.UniqueConstraint(fields=["olympiad", "number"], name="receipts_in_a_row")
        ]

    def __str__(self) -> str:
        return f"payment {self.number}"


class PrizeList(Owned):
    """An event's prize money, for everyone or for one group."""

    path = ("event", "olympiad")

    event = models.ForeignKey(Event, models.CASCADE, related_name="prize_lists")
    group = models.ForeignKey(
        Group, models.RESTRICT, null=True, blank=True, related_name="prize_lists"
    )
    amounts = models.JSONField(_("prizes"), default=list)  # from first place, as exact text
    by_place = models.BooleanField(_("pay by final place, after tie-breaks"), default=False)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"prizes of event {self.event_id}"

    @property
    def prizes(self) -> list[Decimal]:
        return [Decimal(text) for text in self.amounts]


class Payout(LedgerLine):
    """Prize money that has been handed over or, if it is negative, handed back."""

    path = ("prize_list", "event", "olympiad")

    prize_list = models.ForeignKey(PrizeList, models.RESTRICT, related_name="payouts")
    participant = models.ForeignKey(Participant, models.RESTRICT, related_name="payouts")

    def __str__(self) -> str:
        return f"payout {self.pk}"
