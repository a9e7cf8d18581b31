"""An olympiad's prices and extras."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Money, Revision
from tournaments.core.permissions import Right
from tournaments.fees.queries.prices import FIELDS, cell_name
from tournaments.fees.services import extras
from tournaments.fees.services.prices import change_prices
from tournaments.models import Olympiad
from tournaments.models.fees import Extra


class EventPriceSerializer(serializers.Serializer):
    id = Id()
    name = serializers.CharField(read_only=True)
    fee = Money(required=False)
    concession_fee = Money(required=False, allow_null=True)


class GroupPriceSerializer(serializers.Serializer):
    id = Id()
    name = serializers.CharField(read_only=True)
    concession = serializers.BooleanField()


class PricesSerializer(serializers.Serializer):
    currency = serializers.CharField(required=False, allow_blank=True, max_length=3)
    fee_cap = Money(required=False, allow_null=True)
    concession_cap = Money(required=False, allow_null=True)
    groups = GroupPriceSerializer(many=True, required=False)
    events = EventPriceSerializer(many=True, required=False)


class NewPricesSerializer(PricesSerializer):
    seen = PricesSerializer(
        required=False,
        help_text="What you last read. Changing a value that has changed since answers 409.",
    )


class ExtraSerializer(serializers.ModelSerializer):
    revision = Revision()
    price = Money(required=False, allow_null=True, help_text="Null if the buyer chooses.")

    class Meta:
        model = Extra
        fields = ["id", "revision", *extras.SETTINGS]


def _cells(body: Mapping[str, Any]) -> dict[str, Any]:
    cells = {field: body[field] for field in FIELDS[Olympiad] if field in body}
    for row in (*body.get("groups", ()), *body.get("events", ())):
        cells |= {cell_name(key, row["id"]): value for key, value in row.items() if key != "id"}
    return cells


class Prices(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK, "PATCH": Right.FRONT_DESK}

    @documented("Read the currency, the caps and every event's fees", PricesSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change some prices", PricesSerializer, body=NewPricesSerializer)
    def patch(self, request: Request, pk: int) -> object:
        """What is left out stays. A new price is charged to everyone, even if they have paid."""
        body = self.body()
        change_prices(self.actor, self.row, _cells(body), _cells(body.get("seen", {})))
        return self.row


class Extras(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    @documented("List the extras", ExtraSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.extras.all())

    @documented("Add an extra", ExtraSerializer, body=ExtraSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return extras.create_extra(self.actor, self.row, **self.new_values())


class OneExtra(Endpoint):
    model = Extra
    rights = dict.fromkeys(("GET", "PATCH", "DELETE"), Right.FRONT_DESK)

    @documented("Read an extra", ExtraSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an extra", ExtraSerializer, body=ExtraSerializer)
    def patch(self, request: Request, pk: int) -> object:
        extras.change_extra(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Delete an extra that nobody has bought")
    def delete(self, request: Request, pk: int) -> None:
        extras.delete_extra(self.actor, self.row)
