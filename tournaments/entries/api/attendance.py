from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.entries.api.entries import EntrySerializer, with_entrant
from tournaments.entries.services import attendance
from tournaments.models import Entry, Event
from tournaments.models.events import MAX_ENTRANTS


class CheckInSerializer(serializers.Serializer):
    entries = serializers.ListField(
        child=Id(), required=False, max_length=MAX_ENTRANTS, help_text="By default, everyone."
    )
    here = serializers.BooleanField(default=True, help_text="False checks them out.")


class CheckedInSerializer(serializers.Serializer):
    changed = serializers.IntegerField()


class WithdrawalSerializer(serializers.Serializer):
    forfeit = serializers.BooleanField(
        required=False,
        help_text="Forfeit their open matches. True by default, except in a Swiss or score list.",
    )


class DisqualificationSerializer(serializers.Serializer):
    reason = serializers.CharField()


class NoShowSerializer(serializers.Serializer):
    match = Id(required=False, help_text="By default, their earliest unfinished match.")


class CheckIn(Endpoint):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Check entries in or out", CheckedInSerializer, body=CheckInSerializer)
    def post(self, request: Request, pk: int) -> object:
        return {"changed": attendance.check_in(self.actor, self.row, **self.body())}


class EntryEndpoint(Endpoint):
    model = Entry
    rights = {"POST": Right.RUN}


class WithdrawEntry(EntryEndpoint):
    @documented("Withdraw an entry", EntrySerializer, body=WithdrawalSerializer)
    def post(self, request: Request, pk: int) -> object:
        attendance.withdraw(self.actor, self.row, **self.body())
        return with_entrant(self.row, self.access)


class DisqualifyEntry(EntryEndpoint):
    @documented("Disqualify an entry", EntrySerializer, body=DisqualificationSerializer)
    def post(self, request: Request, pk: int) -> object:
        attendance.disqualify(self.actor, self.row, **self.body())
        return with_entrant(self.row, self.access)


class ReturnEntry(EntryEndpoint):
    @documented("Reinstate an entry that was withdrawn or disqualified", EntrySerializer)
    def post(self, request: Request, pk: int) -> object:
        attendance.bring_back(self.actor, self.row)
        return with_entrant(self.row, self.access)


class NoShow(EntryEndpoint):
    @documented("Forfeit a match that an entrant missed", NoShowSerializer, body=NoShowSerializer)
    def post(self, request: Request, pk: int) -> object:
        return {"match": attendance.no_show(self.actor, self.row, **self.body()).pk}
