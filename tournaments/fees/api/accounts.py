"""A person's account: payments, extras bought and their concession."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Created, Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Money
from tournaments.core.permissions import Right
from tournaments.fees.queries.statements import statement_of
from tournaments.fees.services import concessions, extras, payments
from tournaments.models import Participant
from tournaments.models.fees import MAX_QUANTITY, Method, Purchase


class PaymentSerializer(serializers.Serializer):
    id = Id(read_only=True)
    number = serializers.IntegerField(read_only=True, help_text="Of its receipt.")
    amount = Money(signed=True, help_text="A refund is negative.")
    method = serializers.ChoiceField(Method.choices)
    note = serializers.CharField(required=False, allow_blank=True, max_length=200)
    at = serializers.DateTimeField(read_only=True)
    recorded_by = serializers.CharField(read_only=True, source="recorded_by.username")


class NewPaymentSerializer(PaymentSerializer):
    key = serializers.CharField(
        max_length=payments.MAX_KEY, help_text="Any text that is new for this person."
    )
    seen = Id(required=False, help_text="How many payments you last read. A stale one answers 409.")


class PurchaseSerializer(serializers.Serializer):
    id = Id(read_only=True)
    extra = Id(source="extra_id")
    name = serializers.CharField(read_only=True, source="extra.name")
    quantity = serializers.IntegerField(min_value=1, max_value=MAX_QUANTITY, default=1)
    price = Money(required=False, help_text="Of one. Send it if the buyer chooses the amount.")
    amount = Money(read_only=True, source="total")


class ConcessionSerializer(serializers.Serializer):
    granted = serializers.BooleanField(allow_null=True, help_text="With null, their groups decide.")


class ChargeSerializer(serializers.Serializer):
    event = Id(source="event.pk")
    name = serializers.CharField(source="event.name")
    fee = Money(help_text="Their fee, before the cap.")
    amount = Money()


class PersonAccountSerializer(serializers.Serializer):
    charged = Money(read_only=True, source="account.charged")
    paid = Money(read_only=True, source="account.paid")
    owed = Money(read_only=True, source="account.owed", help_text="Negative if a refund is due.")
    currency = serializers.CharField(allow_blank=True)
    concession = serializers.BooleanField(source="account.concession")
    granted = serializers.BooleanField(allow_null=True, help_text="Null unless decided by hand.")
    cap = Money(allow_null=True)
    events = ChargeSerializer(many=True)
    purchases = PurchaseSerializer(many=True, source="account.purchases")
    payments = PaymentSerializer(many=True)


class AccountEndpoint(Endpoint):
    model = Participant
    rights = dict.fromkeys(("GET", "POST", "PUT"), Right.FRONT_DESK)

    def account(self) -> object:
        statement = statement_of(self.row)
        charged = [charge for charge in statement.charges if not charge.why_free]
        return Extended(statement, events=charged, currency=self.row.olympiad.currency)


class PersonAccount(AccountEndpoint):
    @documented("Read what a person is charged and has paid", PersonAccountSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.account()


class PersonPayments(AccountEndpoint):
    @documented("List a person's payments and refunds", PaymentSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.payments.select_related("recorded_by"))

    @documented(
        "Record a payment or a refund",
        PaymentSerializer,
        body=NewPaymentSerializer,
        status=(200, 201),
    )
    def post(self, request: Request, pk: int) -> object:
        """The same `key` again answers 200 with the first payment, or 409 if the values differ."""
        payment, new = payments.record_payment(self.actor, self.row, **self.body())
        return Created(payment) if new else payment


class PersonConcession(AccountEndpoint):
    @documented(
        "Grant or refuse the concession", PersonAccountSerializer, body=ConcessionSerializer
    )
    def put(self, request: Request, pk: int) -> object:
        concessions.set_concession(self.actor, self.row, **self.body())
        return self.account()


class PersonPurchases(AccountEndpoint):
    @documented(
        "Charge a person for an extra", PurchaseSerializer, body=PurchaseSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        body = self.body()
        return extras.buy(self.actor, self.row, body.pop("extra_id"), **body)


class OnePurchase(Endpoint):
    model = Purchase
    rights = {"DELETE": Right.FRONT_DESK}

    @documented("Cancel a purchase")
    def delete(self, request: Request, pk: int) -> None:
        extras.cancel_purchase(self.actor, self.row)
