"""Prize money, and ticking it off."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Money, Revision
from tournaments.core.permissions import Right
from tournaments.fees.queries.prizes import prize_lists_in, prizes_of
from tournaments.fees.services import prizes
from tournaments.models import Event, Olympiad
from tournaments.models.fees import MAX_PRIZES, Method, PrizeList


class PrizeSettingsSerializer(serializers.Serializer):
    amounts = serializers.ListField(
        child=Money(), min_length=1, max_length=MAX_PRIZES, help_text="From first place down."
    )
    by_place = serializers.BooleanField(
        required=False, help_text="Otherwise those who are level on points split their prizes."
    )


class NewPrizeListSerializer(PrizeSettingsSerializer):
    group = Id(required=False, allow_null=True, help_text="Null for everyone.")


class PrizeListChangeSerializer(PrizeSettingsSerializer):
    revision = Revision()


class PrizeShareSerializer(serializers.Serializer):
    participant = Id(source="participant.pk")
    name = serializers.CharField(source="participant")
    place = serializers.IntegerField(allow_null=True)
    won = Money(read_only=True)
    paid = Money(read_only=True)
    due = Money(read_only=True, help_text="Negative if they have been overpaid.")


class PrizeListSerializer(serializers.Serializer):
    id = Id(source="prize_list.pk")
    revision = Id(source="prize_list.revision")
    event = Id(source="prize_list.event_id")
    group = Id(source="prize_list.group_id", allow_null=True)
    amounts = serializers.ListField(child=Money(), source="prize_list.prizes")
    by_place = serializers.BooleanField(source="prize_list.by_place")
    final = serializers.BooleanField(source="state.final", help_text="Of the standings.")
    shares = PrizeShareSerializer(many=True)


class UntickSerializer(serializers.Serializer):
    participant = Id()
    amount = Money(help_text="Their `paid`, as you last read it. A stale one answers 409.")


class PayoutSerializer(serializers.Serializer):
    participant = Id()
    amount = Money(signed=True, help_text="Their `due`. Any other amount answers 409.")
    method = serializers.ChoiceField(Method.choices)
    early = serializers.BooleanField(required=False, help_text="Allows standings that may change.")


class OlympiadPrizes(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK}

    @documented("List all prize money, with what is due", PrizeListSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(prize_lists_in(self.row), prizes_of)


class EventPrizes(Endpoint):
    model = Event
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    @documented("List an event's prize money", PrizeListSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(prize_lists_in(self.row.olympiad).filter(event=self.row), prizes_of)

    @documented("Add prize money", PrizeListSerializer, body=NewPrizeListSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return prizes_of([prizes.create_prize_list(self.actor, self.row, **self.body())])[0]


class PrizeListEndpoint(Endpoint):
    model = PrizeList
    rights = dict.fromkeys(("GET", "POST", "PATCH", "DELETE"), Right.FRONT_DESK)

    def current(self) -> object:
        return prizes_of([self.row])[0]


class OnePrizeList(PrizeListEndpoint):
    @documented("Read a list of prizes", PrizeListSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.current()

    @documented("Change a list of prizes", PrizeListSerializer, body=PrizeListChangeSerializer)
    def patch(self, request: Request, pk: int) -> object:
        prizes.change_prize_list(self.actor, self.row, **self.edited_values())
        return self.current()

    @documented("Delete a list of which nothing has been paid")
    def delete(self, request: Request, pk: int) -> None:
        prizes.delete_prize_list(self.actor, self.row)


class PayPrize(PrizeListEndpoint):
    @documented("Tick a prize off as paid", PrizeListSerializer, body=PayoutSerializer)
    def post(self, request: Request, pk: int) -> object:
        prizes.pay_prize(self.actor, self.row, **self.body())
        return self.current()


class UntickPrize(PrizeListEndpoint):
    @documented("Untick a prize, by a reversing line", PrizeListSerializer, body=UntickSerializer)
    def post(self, request: Request, pk: int) -> object:
        prizes.untick_prize(self.actor, self.row, **self.body())
        return self.current()
