"""Takings, the ledger, balances and income."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.api.fields import Extended, Id, Money
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.writing import TYPES
from tournaments.fees.queries.accounts import accounts_in
from tournaments.fees.queries.balances import FILTERS, balances_in, income_of, summary_of
from tournaments.fees.queries.spreadsheets import EXTENSIONS, SHEETS, money_file
from tournaments.fees.queries.takings import days_in, ledger_of, takings_on
from tournaments.models import Olympiad
from tournaments.models.fees import Method
from tournaments.schedule.queries import today_in


def total(**options: Any) -> Money:
    """A sum, which has no limits."""
    return Money(read_only=True, **options)


class LedgerDaySerializer(serializers.Serializer):
    day = serializers.DateField(required=False, help_text="In the olympiad's time zone.")


class BalancesWantedSerializer(serializers.Serializer):
    show = serializers.ChoiceField(list(FILTERS), default="all")
    q = serializers.CharField(default="", allow_blank=True, help_text="A name, club or country.")


class MoneyFileSerializer(serializers.Serializer):
    sheet = serializers.ChoiceField(list(SHEETS), default="ledger")
    type = serializers.ChoiceField(EXTENSIONS, default="csv")


class TotalsSerializer(serializers.Serializer):
    taken = total(source="totals.taken")
    refunded = total(source="totals.refunded")
    net = total(source="totals.net", help_text="Taken, less refunded.")
    prizes = total(source="totals.prizes", help_text="Paid out. It is not part of `net`.")


class MethodTakingsSerializer(TotalsSerializer):
    method = serializers.ChoiceField(Method.choices)


class OfficialTakingsSerializer(MethodTakingsSerializer):
    recorded_by = serializers.CharField()


class TakingsSerializer(TotalsSerializer):
    day = serializers.DateField()
    methods = MethodTakingsSerializer(many=True)
    officials = OfficialTakingsSerializer(many=True)
    days = serializers.ListField(child=serializers.DateField(), help_text="All that have lines.")


class LedgerLineSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    kind = serializers.CharField(help_text="`payment`, `refund` or `prize`.")
    participant = Id()
    name = serializers.CharField()
    amount = total(help_text="Paid in or, for a prize, paid out.")
    method = serializers.ChoiceField(Method.choices)
    recorded_by = serializers.CharField()
    number = serializers.IntegerField(allow_null=True, help_text="Of its receipt.")
    note = serializers.CharField(allow_blank=True)
    event = serializers.CharField(allow_blank=True, help_text="The name of a prize's event.")


class BalanceSerializer(serializers.Serializer):
    participant = Id()
    name = serializers.CharField()
    charged = total(source="account.charged")
    paid = total(source="account.paid")
    owed = total(source="account.owed")


class IncomeSourceSerializer(serializers.Serializer):
    id = Id(source="source.pk")
    name = serializers.CharField(source="source.name")
    quantity = serializers.IntegerField(help_text="People charged, or items sold.")
    charged = total()


class IncomeSerializer(serializers.Serializer):
    charged = total()
    paid = total()
    owed = total(help_text="By those who owe.")
    refunds_due = total()
    events = IncomeSourceSerializer(many=True)
    extras = IncomeSourceSerializer(many=True)


class MoneyEndpoint(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK}


class DayTakings(MoneyEndpoint):
    @documented("Read a day's takings", TakingsSerializer, query=LedgerDaySerializer)
    def get(self, request: Request, pk: int) -> object:
        """Without `day`, it is today's."""
        day, ledger = self.query().get("day") or today_in(self.row), ledger_of(self.row)
        return Extended(takings_on(day, ledger), days=days_in(ledger))


class Ledger(MoneyEndpoint):
    @documented("List the ledger", LedgerLineSerializer, query=LedgerDaySerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        day, ledger = self.query().get("day"), ledger_of(self.row)
        return self.paged(takings_on(day, ledger).lines if day else ledger)


class Balances(MoneyEndpoint):
    @documented("List who owes what", BalanceSerializer, query=BalancesWantedSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        wanted = self.query()
        return self.paged(balances_in(self.row, accounts_in(self.row), wanted["show"], wanted["q"]))


class OlympiadIncome(MoneyEndpoint):
    @documented("Read the totals, and what each event and extra brings in", IncomeSerializer)
    def get(self, request: Request, pk: int) -> object:
        accounts = accounts_in(self.row)
        events, extras = income_of(self.row, accounts.values())
        return Extended(summary_of(accounts), events=events, extras=extras)


class MoneyFile(DownloadEndpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK}

    @download(
        "Download money as a spreadsheet",
        *map(TYPES.__getitem__, EXTENSIONS),
        query=MoneyFileSerializer,
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        wanted = self.query()
        return money_file(self.row, wanted["sheet"], wanted["type"]).response()
