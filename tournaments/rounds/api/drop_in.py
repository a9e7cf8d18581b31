from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.permissions import Right
from tournaments.models import Stage
from tournaments.rounds.services.drop_in import close_stage


class DropInClosedSerializer(serializers.Serializer):
    closed = serializers.BooleanField(default=True)


class CloseDropIn(Endpoint):
    model = Stage
    rights = {"POST": Right.RUN}

    @documented(
        "End a drop-in, or open it again", DropInClosedSerializer, body=DropInClosedSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        close_stage(self.actor, self.row, **self.body())
        return self.row
