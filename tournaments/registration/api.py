from rest_framework import exceptions, serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Revision
from tournaments.core.permissions import Right
from tournaments.entries.api import entries
from tournaments.models import Entry, Event, Olympiad
from tournaments.models.schedule import SignUp
from tournaments.people.api.people import NewPersonSerializer
from tournaments.people.queries.people import Details
from tournaments.registration import reviews, services
from tournaments.registration.queries import open_in, place_in_queue, places_in, registered
from tournaments.schedule.api import ClashSerializer, flat_clashes


class RegistrationSerializer(serializers.Serializer):
    event = serializers.IntegerField(source="event.pk", read_only=True)
    open = serializers.BooleanField(source="registration.open", help_text="The arbiter's setting.")
    cap = Id(source="registration.cap", allow_null=True)
    accepting = serializers.BooleanField(
        source="open", read_only=True, help_text="It is open, and the event has not started."
    )
    taken = serializers.IntegerField(read_only=True)
    waiting = serializers.IntegerField(read_only=True)
    revision = Revision(source="registration.revision")


class SignedUpSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    place_in_queue = serializers.IntegerField(allow_null=True, help_text="Null if not waiting.")
    clashes = ClashSerializer(many=True)


class SignUpSerializer(entries.EntrySerializer):
    at = serializers.DateTimeField(source="sign_up.at", allow_null=True)
    born = serializers.DateField(source="private.born", allow_null=True, help_text="Owners only.")
    contact = serializers.CharField(source="private.contact", help_text="Owners only.")
    review = serializers.CharField(
        source="sign_up.review",
        default="",
        help_text="`who` or `details`, if it awaits a decision.",
    )


class CandidateSerializer(serializers.Serializer):
    answer = serializers.CharField()
    name = serializers.CharField()
    details = serializers.CharField()


class ReviewSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    review = serializers.ChoiceField(SignUp.Review.choices)
    details = serializers.CharField(help_text="What was typed, or for a known person what is new.")
    candidates = CandidateSerializer(many=True)


class DecisionSerializer(serializers.Serializer):
    answer = serializers.CharField(
        help_text="For `who`, a candidate's answer or `new`. For `details`, `accept` or `ignore`."
    )


class StruckOffSerializer(serializers.Serializer):
    entries = serializers.ListField(child=Id(), max_length=services.MAX_SIGN_UPS)


class OpenRegistrations(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List the events that players can register for", RegistrationSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(open_in(self.row))


class EventRegistration(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN}

    @documented("Read an event's registration status", RegistrationSerializer)
    def get(self, request: Request, pk: int) -> object:
        return places_in(self.row)

    @documented(
        "Open, close or cap registration", RegistrationSerializer, body=RegistrationSerializer
    )
    def patch(self, request: Request, pk: int) -> object:
        values = self.body(partial=True).get("registration", {})
        services.set_registration(self.actor, self.row, values.pop("revision", None), **values)
        return places_in(self.row)


class SignUps(Endpoint):
    model = Event
    rights = {"GET": Right.RUN, "POST": Right.VIEW}

    @documented("List the waiting list, then the other sign-ups", SignUpSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(registered(self.row), self._with_details)

    @documented(
        "Register yourself; no token is needed",
        SignedUpSerializer,
        body=NewPersonSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> object:
        """Returns 429 when too many people register at once."""
        applicant = services.Applicant(**self.body())
        try:
            entry, clashes = services.register(request.user, self.row, applicant)
        except services.Busy as busy:
            raise exceptions.Throttled(60, busy.message) from busy
        return {
            "entry": entry.pk,
            "place_in_queue": place_in_queue(entry),
            "clashes": flat_clashes({entry.members.all()[0].participant_id: clashes}),
        }

    def _with_details(self, listed: list[Entry]) -> list[Extended]:
        is_owner = Right.OWN in self.access.rights
        return [
            Extended(entry, private=_typed(entry) if is_owner else Details())
            for entry in entries.with_entrants(listed, self.access)
        ]


def _typed(entry: Extended) -> object:
    sign_up = getattr(entry, "sign_up", None)
    return (sign_up.booking or sign_up) if sign_up else Details()


class Reviews(Endpoint):
    model = Event
    rights = {"GET": Right.RUN}

    @documented("List the registrations that need a decision", ReviewSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        waiting = reviews.waiting_for_review(self.row)
        return self.paged(waiting, lambda rows: [reviews.review_of(self.actor, r) for r in rows])


class Decide(Endpoint):
    model = Entry
    rights = {"POST": Right.RUN}

    @documented("Decide who a registration is, or take its details", body=DecisionSerializer)
    def post(self, request: Request, pk: int) -> None:
        reviews.decide(self.actor, self.row, self.body()["answer"])


class StrikeOff(Endpoint):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Remove registrations", body=StruckOffSerializer)
    def post(self, request: Request, pk: int) -> None:
        services.remove_registrations(self.actor, self.row, self.body()["entries"])


class Promote(Endpoint):
    model = Entry
    rights = {"POST": Right.RUN}

    @documented("Give a place to the first on the waiting list", entries.EntrySerializer)
    def post(self, request: Request, pk: int) -> object:
        services.promote(self.actor, self.row)
        return entries.with_entrant(self.row, self.access)
