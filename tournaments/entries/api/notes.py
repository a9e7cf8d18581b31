from django.db.models import Q
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.entries.services import notes
from tournaments.models import ByeRequest, Entry, KeptApart, Penalty


class RequestedByeSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    stage = serializers.IntegerField(source="stage_id", read_only=True)
    round = Id(source="round_number")
    kind = serializers.CharField(help_text="full, half or zero")


class KeptApartSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    other = Id(write_only=True)
    first = serializers.IntegerField(source="first_id", read_only=True)
    second = serializers.IntegerField(source="second_id", read_only=True)


class PenaltySerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    stage = serializers.IntegerField(source="stage_id", read_only=True)
    round = serializers.IntegerField(source="round_number", read_only=True)
    points = serializers.DecimalField(max_digits=6, decimal_places=2, coerce_to_string=False)
    reason = serializers.CharField()


class NotesEndpoint(Endpoint):
    model = Entry
    rights = {"GET": Right.RUN, "POST": Right.RUN}


class ByeRequests(NotesEndpoint):
    @documented("List an entry's requested byes", RequestedByeSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.bye_requests.order_by("id"))

    @documented("Request a bye", RequestedByeSerializer, body=RequestedByeSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return notes.request_bye(self.actor, self.row, **self.body())


class PairsApart(NotesEndpoint):
    @documented("List whom an entry is kept apart from", KeptApartSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(KeptApart.objects.filter(Q(first=pk) | Q(second=pk)).order_by("id"))

    @documented("Keep two entries apart", KeptApartSerializer, body=KeptApartSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return notes.keep_apart(self.actor, self.row, **self.body())


class Penalties(NotesEndpoint):
    @documented("List an entry's penalties", PenaltySerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.penalties.order_by("id"))

    @documented("Give a penalty", PenaltySerializer, body=PenaltySerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return notes.penalise(self.actor, self.row, **self.body())


class OneByeRequest(Endpoint):
    model = ByeRequest
    rights = {"DELETE": Right.RUN}

    @documented("Cancel a requested bye")
    def delete(self, request: Request, pk: int) -> None:
        notes.cancel_bye(self.actor, self.row)


class OnePairApart(Endpoint):
    model = KeptApart
    rights = {"DELETE": Right.RUN}

    @documented("Let two entries meet again")
    def delete(self, request: Request, pk: int) -> None:
        notes.let_meet(self.actor, self.row)


class OnePenalty(Endpoint):
    model = Penalty
    rights = {"DELETE": Right.RUN}

    @documented("Remove a penalty")
    def delete(self, request: Request, pk: int) -> None:
        notes.lift_penalty(self.actor, self.row)
