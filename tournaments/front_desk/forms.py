"""Forms that tick events, with or without a person's details and extras."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.forms.fields import MoneyField, RevisionField
from tournaments.core.views.base import refusals_in
from tournaments.front_desk.queries import bookings
from tournaments.front_desk.queries.bookings import Bought, Item, Status, Typed, Wish
from tournaments.front_desk.queries.programme import Listing, Programme
from tournaments.front_desk.services.booking_checks import DETAILS
from tournaments.models.base import new_token
from tournaments.models.fees import MAX_QUANTITY
from tournaments.models.front_desk import Booking
from tournaments.people.forms import DetailsForm, ticked
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.rules.names import MAX_NAME


class Row(NamedTuple):
    listing: Listing
    tick: forms.BoundField
    partner: forms.BoundField
    status: Status | None  # if the booking has it
    fixed: bool


class EventsForm(forms.Form):
    """Every event has fields, so that one that has just closed is refused, not left out."""

    programme: Programme
    held: Mapping[int, bookings.Held] = {}

    def add_events(self, programme: Programme) -> None:
        self.programme = programme
        for pk in programme.places:
            self.fields[f"event_{pk}"] = forms.BooleanField(required=False)
            self.fields[f"partner_{pk}"] = forms.CharField(required=False)

    def offers(self, listing: Listing) -> bool:
        return not (listing.event.elsewhere or listing.event.awarded_at)

    def days(self) -> list[tuple[Any, list[Row]]]:
        rows = []
        for listing in self.programme.listings():
            pk = listing.event.pk
            tick, held = self[f"event_{pk}"], self.held.get(pk)
            if held or tick.value() or self.offers(listing):
                state = (held.status, held.fixed) if held else (None, False)
                rows.append(Row(listing, tick, self[f"partner_{pk}"], *state))
        by_day = groupby(rows, lambda one: next(iter(one.listing.row.days), None))
        return [(day, list(theirs)) for day, theirs in by_day]

    def wishes(self) -> dict[int, Wish]:
        values = self.cleaned_data
        chosen = (pk for pk in self.programme.places if values[f"event_{pk}"])
        return {pk: Wish(values[f"partner_{pk}"]) for pk in chosen}

    def clean(self) -> None:
        if any(key.startswith("event_") and key not in self.fields for key in self.data):
            raise forms.ValidationError(_("One of those events is no longer in the programme."))

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """The list is long, so a refusal far down it is repeated at the top."""
        with refusals_in(self):
            try:
                yield
            except Refused as refusal:
                if refusal.field in self.fields and str(refusal.field).startswith(
                    ("event_", "extra_")
                ):
                    self.add_error(None, refusal.message)
                raise


class MoreEventsForm(EventsForm):
    """`settled` holds the events in which the person's entry cannot change."""

    def __init__(self, data: Any, programme: Programme, settled: Collection[int]) -> None:
        super().__init__(data)
        self.settled = settled
        self.add_events(programme)

    def offers(self, listing: Listing) -> bool:
        return super().offers(listing) and listing.event.pk not in self.settled


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    revision = RevisionField()


class WalkInForm(DetailsForm, EventsForm):
    def __init__(self, data: Any, programme: Programme, **kwargs: Any) -> None:
        super().__init__(data, asked_fields(programme.olympiad), **kwargs)
        self.add_events(programme)

    def typed(self) -> Typed:
        values = self.values()
        details = {key: values[key] for key in (*DETAILS, "custom", "namesake")}
        return Typed(**details, events=self.wishes())


class BookingForm(WalkInForm):
    # Random for each blank form. With what is typed, it decides the key of the link.
    form_id = forms.RegexField(
        f"^{bookings.KEY_PATTERN}$", widget=forms.HiddenInput, required=False
    )
    revision = RevisionField()

    def __init__(self, data: Any, programme: Programme, booking: Booking | None) -> None:
        super().__init__(data, programme, initial={"form_id": new_token()})
        self.fields["name"].widget.attrs["autocomplete"] = "name"
        self.fields["form_id"].required = booking is None
        self.held = bookings.held_by(booking)
        self._extras = bookings.extras_offered(programme.olympiad, booking)
        for extra, quantity, price in self._extras:
            count = forms.IntegerField(min_value=0, max_value=MAX_QUANTITY, initial=quantity)
            field = MoneyField(initial=price or None) if extra.price is None else count
            field.label, field.required = extra.name, False
            field.widget.attrs.pop("autocomplete", None)  # or Back would empty it
            self.fields[f"extra_{extra.pk}"] = field
        if booking:
            self._start_from(booking)

    def _start_from(self, booking: Booking) -> None:
        self.initial.update({key: getattr(booking, key) for key in (*DETAILS, "revision")})
        self.initial.update({one.key: booking.custom.get(one.name, "") for one in self.custom})
        for pk, held in self.held.items():
            self.initial[f"event_{pk}"] = held.status != Status.REMOVED
            self.initial[f"partner_{pk}"] = held.booked.partner

    def offers(self, listing: Listing) -> bool:
        return listing.places.open

    def extras(self) -> list[tuple[Bought, forms.BoundField]]:
        return [(offer, self[f"extra_{offer.extra.pk}"]) for offer in self._extras]

    def clean(self) -> None:
        super().clean()
        gone = (key for key in self.data if key.startswith("extra_") and key not in self.fields)
        if any(self.data[key].strip("0 ") for key in gone):
            raise forms.ValidationError(_("One of those extras is no longer on sale."))

    def typed(self) -> Typed:
        extras = {
            offer.extra.pk: Item(amount=value) if offer.extra.price is None else Item(value)
            for offer in self._extras
            if (value := self.cleaned_data[f"extra_{offer.extra.pk}"])
        }
        return replace(super().typed(), extras=extras)

    def confirmed(self) -> Typed:
        """They may join only the waiting lists that they were shown with the price."""
        typed, shown = self.typed(), ticked(self.data, "waiting")  # type: ignore[arg-type]
        events = {pk: wish._replace(may_wait=pk in shown) for pk, wish in typed.events.items()}
        return replace(typed, events=events)

    def key(self) -> str:
        """The same form with the same values gives the same key, however often it is sent."""
        sent = f"{self.cleaned_data['form_id']} {self.typed()!r}"
        return salted_hmac("booking", sent, algorithm="sha256").hexdigest()[:32]

    def as_sent(self) -> list[tuple[str, str]]:
        return [(key, self.data[key]) for key in self.fields if self.data.get(key)]
