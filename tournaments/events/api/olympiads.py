from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Money, Revision
from tournaments.core.permissions import Right, visible_olympiads
from tournaments.events.services import olympiads
from tournaments.models import Olympiad


class OlympiadSerializer(serializers.ModelSerializer):
    revision = Revision()
    fee_cap = Money(required=False, allow_null=True)
    concession_cap = Money(required=False, allow_null=True)

    class Meta:
        model = Olympiad
        fields = ["id", "revision", *olympiads.SETTINGS, *olympiads.PRICES, *olympiads.PLAYERS_MAY]


class Olympiads(Endpoint):
    @documented("List the olympiads that you may see", OlympiadSerializer, pages=True)
    def get(self, request: Request) -> object:
        return self.paged(visible_olympiads(request.user))

    @documented("Create an olympiad", OlympiadSerializer, body=OlympiadSerializer, status=201)
    def post(self, request: Request) -> object:
        return olympiads.create_olympiad(self.actor, **self.new_values())


class OneOlympiad(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "PATCH": Right.FRONT_DESK, "DELETE": Right.OWN}

    @documented("Read an olympiad", OlympiadSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an olympiad's settings", OlympiadSerializer, body=OlympiadSerializer)
    def patch(self, request: Request, pk: int) -> object:
        """Reception may send only `currency` and the caps. Those alone need no `revision`."""
        olympiads.change_olympiad(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Delete an olympiad that has no rounds")
    def delete(self, request: Request, pk: int) -> None:
        olympiads.delete_olympiad(self.actor, self.row)
