from typing import Any

from django.urls import path
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import entries
from tournaments.api.doors import Door, Id, documented
from tournaments.api.people import NewPersonSerializer
from tournaments.api.schedule import ClashSerializer, shown_clashes
from tournaments.models import Entry, Event, Olympiad
from tournaments.queries.registration import Places, open_in, place_in_queue, places_in, registered
from tournaments.queries.rights import Right
from tournaments.services import registration


class RegistrationSerializer(serializers.Serializer):
    event = serializers.IntegerField(read_only=True)
    open = serializers.BooleanField(help_text="The organiser's setting.")
    cap = Id(allow_null=True)
    accepting = serializers.BooleanField(read_only=True, help_text="Open, and not yet started.")
    taken = serializers.IntegerField(read_only=True)
    waiting = serializers.IntegerField(read_only=True)
    revision = Id(required=False, help_text="A change names the revision that it saw.")


class SignedUpSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    place_in_queue = serializers.IntegerField(allow_null=True, help_text="Null with a place.")
    clashes = ClashSerializer(many=True)


class SignUpSerializer(entries.EntrySerializer):
    at = serializers.DateTimeField(allow_null=True)
    born = serializers.DateField(allow_null=True, help_text="As typed. For owners only.")
    contact = serializers.CharField(help_text="As typed. For owners only.")


class StruckOffSerializer(serializers.Serializer):
    entries = serializers.ListField(child=Id(), max_length=registration.MOST_SIGN_UPS)


def _shown(places: Places) -> dict[str, Any]:
    return {
        "event": places.event.pk,
        "open": places.registration.open,
        "cap": places.registration.cap,
        "accepting": places.open,
        "taken": places.taken,
        "waiting": places.waiting,
        "revision": places.registration.revision,
    }


class OpenRegistrations(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List the events that players can register for", RegistrationSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(open_in(self.row), lambda rows: list(map(_shown, rows)))


class EventRegistration(Door):
    model = Event
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN}

    @documented("Read how registration stands", RegistrationSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_shown(places_in(self.row)))

    @documented(
        "Open, close or cap registration", RegistrationSerializer, body=RegistrationSerializer
    )
    def patch(self, request: Request, pk: int) -> Response:
        values = self.body(RegistrationSerializer, partial=True)
        registration.set_registration(self.actor, self.row, values.pop("revision", None), **values)
        return self.get(request, pk)


class SignUps(Door):
    model = Event
    rights = {"GET": Right.RUN, "POST": Right.VIEW}

    @documented("List who is waiting, then who else registered", SignUpSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(registered(self.row), self._with_details)

    @documented(
        "Register yourself; no token is needed",
        SignedUpSerializer,
        body=NewPersonSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        applicant = registration.Applicant(**self.body(NewPersonSerializer))
        try:
            entry, clashes = registration.register(request.user, self.row, applicant)
        except registration.Busy as busy:
            raise exceptions.Throttled(60, busy.message) from busy
        answer = {
            "entry": entry.pk,
            "place_in_queue": place_in_queue(entry),
            "clashes": shown_clashes({entry.members.all()[0].participant_id: clashes}),
        }
        return Response(answer, status=201)

    def _with_details(self, listed: list[Entry]) -> list[dict[str, Any]]:
        rows = entries.shown(listed, self.access)
        for row, entry in zip(rows, listed, strict=True):
            sign_up = getattr(entry, "sign_up", None)
            row |= {"at": sign_up and sign_up.at, "born": None, "contact": ""}
            if sign_up and Right.OWN in self.access.rights:
                row |= {"born": sign_up.born, "contact": sign_up.contact}
        return rows


class StrikeOff(Door):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Remove registrations", body=StruckOffSerializer, status=204)
    def post(self, request: Request, pk: int) -> Response:
        registration.strike_off(self.actor, self.row, self.body(StruckOffSerializer)["entries"])
        return Response(status=204)


class Promote(Door):
    model = Entry
    rights = {"POST": Right.RUN}

    @documented("Give a place to the first on the waiting list", entries.EntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        registration.promote(self.actor, self.row)
        return Response(entries.shown([self.row], self.access)[0])


urlpatterns = [
    path("olympiads/<int:pk>/registration/", OpenRegistrations.as_view()),
    path("events/<int:pk>/registration/", EventRegistration.as_view()),
    path("events/<int:pk>/sign-ups/", SignUps.as_view()),
    path("events/<int:pk>/sign-ups/remove/", StrikeOff.as_view()),
    path("entries/<int:pk>/promote/", Promote.as_view()),
]
