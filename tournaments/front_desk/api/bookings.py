"""Registering for several events. None of these needs a token."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Integers, Money, Revision
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.front_desk.queries import bookings as queries
from tournaments.front_desk.queries.bookings import Item, Status, Typed, Wish
from tournaments.front_desk.queries.programme import Programme
from tournaments.front_desk.services import bookings as services
from tournaments.front_desk.services.booking_checks import MAX_EVENTS
from tournaments.models import Olympiad
from tournaments.models.fees import MAX_EXTRAS
from tournaments.models.front_desk import Booking
from tournaments.people.api.people import NewPersonSerializer, PersonDetailsSerializer
from tournaments.registration.services import Busy
from tournaments.schedule.queries import Clash


class EventChoiceWithPartnerSerializer(serializers.Serializer):
    event = Id()
    partner = serializers.CharField(default="", allow_blank=True)


class BookingChoiceSerializer(EventChoiceWithPartnerSerializer):
    may_wait = serializers.BooleanField(default=True, help_text="If false, a full event is 400.")


class ExtraChoiceSerializer(serializers.Serializer):
    extra = Id()
    quantity = Id(default=1)
    amount = Money(required=False, help_text="For an extra without a price.")


class BookingFormSerializer(NewPersonSerializer):
    events = serializers.ListField(child=BookingChoiceSerializer(), max_length=MAX_EVENTS)
    extras = serializers.ListField(
        child=ExtraChoiceSerializer(), max_length=MAX_EXTRAS, required=False
    )


class NewBookingSerializer(BookingFormSerializer):
    key = serializers.CharField(
        help_text="20 to 64 random letters, digits, `-` and `_`. It is the secret in the booking's "
        "link, and sending it twice makes one booking."
    )


class ChangedBookingSerializer(BookingFormSerializer):
    revision = Revision()


class BookedEventSerializer(serializers.Serializer):
    event = serializers.IntegerField(source="event.pk")
    partner = serializers.CharField()
    status = serializers.CharField(help_text=", ".join(f"`{one}`" for one in Status))
    fixed = serializers.BooleanField(help_text="Only the desk can change it.")
    amount = Money(read_only=True)


class BookedExtraSerializer(serializers.Serializer):
    extra = serializers.IntegerField(source="extra.pk")
    quantity = serializers.IntegerField()
    amount = Money(read_only=True)


class EventClashSerializer(serializers.Serializer):
    events = Integers()
    at = serializers.DateTimeField(help_text="When the two events first overlap.")

    def to_representation(self, instance: Clash) -> dict[str, Any]:
        events = [instance.first.pk, instance.second.pk]
        return super().to_representation(Extended(instance, events=events))


class BookingPriceSerializer(serializers.Serializer):
    events = BookedEventSerializer(many=True, source="lines")
    extras = BookedExtraSerializer(many=True)
    clashes = EventClashSerializer(many=True)
    concession = serializers.BooleanField()
    capped = serializers.BooleanField()
    total = Money(read_only=True, help_text="It follows from what was typed, and nothing else.")


class BookingSerializer(PersonDetailsSerializer):
    price = BookingPriceSerializer()
    revision = Revision()


class OfferedEventSerializer(serializers.Serializer):
    event = serializers.IntegerField(source="event.pk")
    name = serializers.CharField(source="event.name")
    fee = Money(source="event.fee", read_only=True)
    concession_fee = Money(source="event.concession_fee", read_only=True, allow_null=True)
    free = serializers.IntegerField(allow_null=True, help_text="Places left. Null for no limit.")
    must_wait = serializers.BooleanField()


class OfferedExtraSerializer(serializers.Serializer):
    extra = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    price = Money(read_only=True, allow_null=True, help_text="Null if the buyer chooses.")


class BookingOfferSerializer(serializers.Serializer):
    events = OfferedEventSerializer(many=True)
    extras = OfferedExtraSerializer(many=True)


def wishes_in(rows: list[dict[str, Any]]) -> dict[int, Wish]:
    wishes = {row["event"]: Wish(row["partner"], row.get("may_wait", True)) for row in rows}
    if len(wishes) < len(rows):
        raise Refused(_("An event is listed twice."), "events")
    return wishes


def typed_from(body: dict[str, Any]) -> Typed:
    rows = body.get("extras", [])
    extras = {row["extra"]: Item(row["quantity"], row.get("amount")) for row in rows}
    if len(extras) < len(rows):
        raise Refused(_("An extra is listed twice."), "extras")
    details = {key: value for key, value in body.items() if key not in ("events", "extras")}
    return Typed(**details, events=wishes_in(body.get("events", [])), extras=extras)


def _priced(booking: Booking) -> Extended:
    return Extended(booking, price=queries.summary_of(booking))


class BookingEndpoint(Endpoint):
    model = Olympiad
    rights = dict.fromkeys(("GET", "POST", "PUT", "DELETE"), Right.VIEW)

    def handle_exception(self, exc: Exception) -> Response:
        throttled = exceptions.Throttled(60, exc.message) if isinstance(exc, Busy) else None
        return super().handle_exception(throttled or exc)


class Book(BookingEndpoint):
    @documented("List the events and extras that can be booked", BookingOfferSerializer)
    def get(self, request: Request, pk: int) -> object:
        events = [one.places for one in Programme(self.row).listings() if one.places.open]
        return {"events": events, "extras": self.row.extras.filter(on_sale=True)}

    @documented(
        "Register for several events", BookingSerializer, body=NewBookingSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        """No token is needed. Returns 429 when too many people register at once."""
        body = self.body()
        return _priced(services.book(request.user, self.row, body.pop("key"), typed_from(body)))


class PriceBooking(BookingEndpoint):
    @documented(
        "Price a booking without making it", BookingPriceSerializer, body=BookingFormSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        return services.preview(request.user, self.row, typed_from(self.body()))


class OneBooking(BookingEndpoint):
    @documented("Read a booking by its key", BookingSerializer)
    def get(self, request: Request, pk: int, link: str) -> object:
        return _priced(queries.booking_for(self.row, link))

    @documented("Replace a booking's contents", BookingSerializer, body=ChangedBookingSerializer)
    def put(self, request: Request, pk: int, link: str) -> object:
        booking, body = queries.booking_for(self.row, link), self.body()
        services.change(request.user, booking, body.pop("revision", None), typed_from(body))
        return _priced(booking)

    @documented("Cancel a booking")
    def delete(self, request: Request, pk: int, link: str) -> None:
        services.cancel(request.user, queries.booking_for(self.row, link))
