"""Opening registration for every event, and the registrations that need a decision."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.front_desk.queries.decisions import described, unpaired_in
from tournaments.front_desk.services import decisions
from tournaments.models import Olympiad
from tournaments.registration import reviews
from tournaments.registration.api import DecisionSerializer, ReviewSerializer
from tournaments.registration.queries import to_review_in
from tournaments.registration.services import open_all


class OpenAllSerializer(serializers.Serializer):
    open = serializers.BooleanField()
    changed = serializers.IntegerField(read_only=True, help_text="How many events changed.")


class DeskDecisionSerializer(DecisionSerializer):
    entry = Id()


class UnpairedSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="booked.pk")
    person = serializers.IntegerField(source="booked.booking.participant_id")
    event = serializers.IntegerField(source="booked.event_id")
    partner = serializers.CharField(source="booked.partner")
    entered_as = serializers.CharField(help_text="Empty if they have no entry.")


class PartnerDecisionSerializer(serializers.Serializer):
    id = Id()
    answer = serializers.CharField(help_text="`enter`, to enter them as they asked, or `leave`.")


class OpenAll(Endpoint):
    model = Olympiad
    rights = {"POST": Right.FRONT_DESK}

    @documented(
        "Open or close registration for all events", OpenAllSerializer, body=OpenAllSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        wanted = self.body()["open"]
        return {"open": wanted, "changed": open_all(self.actor, self.row, wanted)}


class DeskReviews(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    @documented("List all the registrations that need a decision", ReviewSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        waiting = to_review_in(self.row)
        return self.paged(waiting, lambda rows: [reviews.review_of(self.actor, r) for r in rows])

    @documented("Decide a registration for all its events", body=DeskDecisionSerializer)
    def post(self, request: Request, pk: int) -> None:
        body = self.body()
        decisions.decide_person(self.actor, self.row, body["entry"], body["answer"])


class DeskPartners(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    @documented("List the partners who could not be entered", UnpairedSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(unpaired_in(self.row), lambda rows: map(described, rows))

    @documented("Decide about a partner", body=PartnerDecisionSerializer)
    def post(self, request: Request, pk: int) -> None:
        body = self.body()
        decisions.decide_partner(self.actor, self.row, body["id"], body["answer"])
