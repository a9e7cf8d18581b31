"""The front desk: finding people, check-in, walk-ins and their entries."""

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Integers, Money, Strings
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.front_desk.api.bookings import (
    EventChoiceWithPartnerSerializer,
    EventClashSerializer,
    typed_from,
    wishes_in,
)
from tournaments.front_desk.queries.badges import codes_in, holder_of
from tournaments.front_desk.queries.check_in import State
from tournaments.front_desk.queries.visits import bookings_of, people_found, visit_of
from tournaments.front_desk.services import bookings, entering
from tournaments.front_desk.services.booking_checks import MAX_EVENTS
from tournaments.front_desk.services.check_in import CheckedIn, check_in, check_out
from tournaments.models import Olympiad, Participant
from tournaments.models.front_desk import Booking
from tournaments.people.api.people import NewPersonSerializer
from tournaments.people.queries.people import contacts_given
from tournaments.people.services.people import correct_name


class DeskSearchSerializer(serializers.Serializer):
    q = serializers.CharField(default="", allow_blank=True)


class DeskPersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="person")
    country = serializers.CharField()
    club = serializers.CharField()
    revision = serializers.IntegerField()


class DeskEntrySerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    event = serializers.IntegerField(source="event.pk")
    today = serializers.BooleanField()
    state = serializers.CharField(help_text=", ".join(f"`{one}`" for one in State))
    message = serializers.CharField()
    partners = Strings()


class DeskBookingSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    events = serializers.SerializerMethodField()

    def get_events(self, booking: Booking) -> list[int]:
        return [one.event_id for one in booking.booked.all()]


class VisitSerializer(serializers.Serializer):
    person = DeskPersonSerializer(source="participant")
    entries = DeskEntrySerializer(many=True)
    clashes = EventClashSerializer(many=True)
    owed = Money(source="account.owed", read_only=True)
    contacts = Strings(help_text="Those that were given at this olympiad.")
    booked = DeskBookingSerializer(many=True, help_text="The bookings made in their name.")
    checked_in = Integers(help_text="The entries that this request checked in.")
    arrived = serializers.BooleanField(help_text="This request was their first check-in today.")


class ScanSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="A badge's URL or code, in any case.")


class DeskCheckInSerializer(serializers.Serializer):
    entries = serializers.ListField(
        child=Id(), required=False, help_text="In place of today's, even without their partners."
    )


class DeskCheckOutSerializer(serializers.Serializer):
    entries = serializers.ListField(child=Id())
    arrived = serializers.BooleanField(default=False, help_text="Also forget that they came today.")


class DeskEventsSerializer(serializers.Serializer):
    events = serializers.ListField(child=EventChoiceWithPartnerSerializer(), max_length=MAX_EVENTS)


class WalkInSerializer(NewPersonSerializer):
    events = serializers.ListField(
        child=EventChoiceWithPartnerSerializer(), max_length=MAX_EVENTS, required=False
    )


class TakeOutSerializer(serializers.Serializer):
    event = Id()


class CancelBookingSerializer(serializers.Serializer):
    booking = Id()
    not_theirs = serializers.BooleanField(
        default=False, help_text="Also takes the details that were typed in it off the person."
    )


class DeskNameSerializer(serializers.Serializer):
    name = serializers.CharField()
    revision = serializers.IntegerField(help_text="The person's, as last read.")


class DeskEndpoint(Endpoint):
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    def visit(self, participant: Participant, done: CheckedIn | None = None) -> Extended:
        entries, arrived = done or ([], False)
        visit, contacts = visit_of(self.actor, participant), contacts_given(participant)
        return Extended(
            visit,
            contacts=contacts,
            booked=bookings_of(participant),
            checked_in=entries,
            arrived=arrived,
        )


class DeskPeople(DeskEndpoint):
    model = Olympiad

    @documented(
        "Find people at the front desk",
        DeskPersonSerializer,
        query=DeskSearchSerializer,
        pages=True,
    )
    def get(self, request: Request, pk: int) -> object:
        return self.paged(people_found(self.row, self.query()["q"]))

    @documented("Add and enter a walk-in", VisitSerializer, body=WalkInSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return self.visit(entering.add_walk_in(self.actor, self.row, typed_from(self.body())))


class Scan(DeskEndpoint):
    model = Olympiad

    @documented("Check in a badge's holder for today", VisitSerializer, body=ScanSerializer)
    def post(self, request: Request, pk: int) -> object:
        person = holder_of(self.row, codes_in(self.body()["text"]))
        if person is None:
            raise Refused(_("That badge has been replaced, or was not issued here."), "text")
        return self.visit(person, check_in(self.actor, person))


class DeskVisit(DeskEndpoint):
    model = Participant

    @documented("Read a person's entries, clashes and balance", VisitSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.visit(self.row)


class DeskCheckIn(DeskEndpoint):
    model = Participant

    @documented("Check a person in for today", VisitSerializer, body=DeskCheckInSerializer)
    def post(self, request: Request, pk: int) -> object:
        return self.visit(self.row, check_in(self.actor, self.row, self.body().get("entries")))


class DeskCheckOut(DeskEndpoint):
    model = Participant

    @documented("Undo a person's check-in", VisitSerializer, body=DeskCheckOutSerializer)
    def post(self, request: Request, pk: int) -> object:
        body = self.body()
        check_out(self.actor, self.row, body["entries"], left=body["arrived"])
        return self.visit(self.row)


class DeskEnter(DeskEndpoint):
    model = Participant

    @documented("Enter a person for several events", VisitSerializer, body=DeskEventsSerializer)
    def post(self, request: Request, pk: int) -> object:
        entering.enter_events(self.actor, self.row, wishes_in(self.body()["events"]))
        return self.visit(self.row)


class DeskTakeOut(DeskEndpoint):
    model = Participant

    @documented("Take an unseated person out of an event", VisitSerializer, body=TakeOutSerializer)
    def post(self, request: Request, pk: int) -> object:
        entering.take_out(self.actor, self.row, self.body()["event"])
        return self.visit(self.row)


class DeskName(DeskEndpoint):
    model = Participant

    @documented("Correct a person's name", VisitSerializer, body=DeskNameSerializer)
    def post(self, request: Request, pk: int) -> object:
        correct_name(self.actor, self.row, **self.body())
        return self.visit(self.row)


class DeskCancelBooking(DeskEndpoint):
    model = Participant

    @documented(
        "Cancel a booking in a person's name", VisitSerializer, body=CancelBookingSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        bookings.cancel_at_the_desk(self.actor, self.row, **self.body())
        return self.visit(self.row)
