from rest_framework import serializers
from rest_framework.request import Request

from tournaments.club_nights.services import start_night
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.events.api.events import EventSerializer
from tournaments.models import Event
from tournaments.models.events import MAX_ENTRANTS
from tournaments.rules.names import MAX_NAME


class NextNightSerializer(serializers.Serializer):
    name = serializers.CharField(
        max_length=120, required=False, help_text="By default, the next number or today's date."
    )
    participants = serializers.ListField(child=Id(), required=False, max_length=MAX_ENTRANTS)
    names = serializers.ListField(
        child=serializers.CharField(max_length=MAX_NAME),
        required=False,
        max_length=MAX_ENTRANTS,
        help_text="People to enter by name.",
    )


class NextNight(Endpoint):
    model = Event
    rights = {"POST": Right.OWN}

    @documented(
        "Start the night after this one", EventSerializer, body=NextNightSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        """It has this event's settings, time of day, officials and leagues. No round is seated."""
        return start_night(self.actor, self.row, **self.body())
