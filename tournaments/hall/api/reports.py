"""Results that players report from a result slip's link, and the arbiter's decisions on them."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.core.api.base import Endpoint, SecretEndpoint, documented
from tournaments.core.api.errors import problem
from tournaments.core.api.fields import Extended, Id
from tournaments.core.permissions import Right
from tournaments.hall.queries.slip_codes import TableChanged, match_for_secret
from tournaments.hall.services import reports
from tournaments.models import Event, Match
from tournaments.models.reports import Report
from tournaments.results.api.games import OutcomeOfGameSerializer, ResultSerializer, result_from
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.reports import ReportedGame, open_reports, reported_games_at


class OpenReportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    entry = serializers.IntegerField()
    result = OutcomeOfGameSerializer(allow_null=True, help_text="Null if they only disagree.")


class ReportedGameSerializer(serializers.Serializer):
    match = serializers.IntegerField(source="detail.match.pk")
    number = serializers.IntegerField()
    state = serializers.CharField(help_text="out (no result yet), reported, disputed or saved.")
    revision = serializers.IntegerField()
    saved = OutcomeOfGameSerializer(source="played.result", allow_null=True)
    same_phone = serializers.SerializerMethodField(help_text="One phone reported and confirmed it.")
    reports = OpenReportSerializer(source="claims", many=True)

    def get_same_phone(self, case: ReportedGame) -> bool:
        return bool(case.played and case.played.game.same_phone)


class SlipSeatSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="entrant.id")
    name = serializers.CharField(source="entrant.name")
    absent = serializers.BooleanField()


class SlipTableSerializer(serializers.Serializer):
    event = serializers.CharField(source="match.round.stage.event.name")
    round = serializers.CharField(source="match.round")
    table = serializers.IntegerField(source="match.table", allow_null=True)
    ends_at = serializers.DateTimeField(source="match.round.clock_ends_at", allow_null=True)
    over = serializers.BooleanField()
    seats = SlipSeatSerializer(source="players", many=True)
    games = ReportedGameSerializer(many=True)


class FromPhoneSerializer(serializers.Serializer):
    phone = serializers.CharField(
        required=False, max_length=32, help_text="A random id that this device keeps."
    )


class NewReportSerializer(FromPhoneSerializer, ResultSerializer):
    entry = Id(help_text="Who is reporting.")


class ConfirmationSerializer(FromPhoneSerializer):
    entry = Id(help_text="Who is confirming.")
    report = Id(help_text="The id of the report that they confirm.")


class DisputeSerializer(FromPhoneSerializer):
    entry = Id(help_text="Who disagrees.")
    revision = Id(help_text="The game's revision that they last read.")


class WithdrawDisputeSerializer(serializers.Serializer):
    entry = Id(help_text="Who no longer disagrees.")


class AcceptReportSerializer(serializers.Serializer):
    seen = Id(required=False, help_text="The game's latest report, if it is not this one.")


class SlipEndpoint(SecretEndpoint):
    def row_for(self, route: dict[str, Any]) -> Match:
        return match_for_secret(route["secret"])

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TableChanged):
            return problem(410, _("This table has changed. Scan the new slip, or ask at the desk."))
        return super().handle_exception(exc)

    def table(self) -> object:
        self.row.refresh_from_db(fields=["table", "ended"])
        detail = match_detail(self.row, self.row.round.stage.event.olympiad.short_names)
        return Extended(detail, games=reported_games_at(detail))


class SlipTable(SlipEndpoint):
    @documented("Read the match that a result slip is for", SlipTableSerializer)
    def get(self, request: Request, secret: str) -> object:
        """Every route of a slip answers 410 once a change to the round has replaced its table."""
        return self.table()


class SlipReport(SlipEndpoint):
    @documented(
        "Report a game as one of its players", SlipTableSerializer, body=NewReportSerializer
    )
    def post(self, request: Request, secret: str, number: int) -> object:
        body = self.body()
        entered = result_from(body, self.row.round.stage.event.engine)
        reports.report_game(secret, body["entry"], number, entered, body.get("phone", ""))
        return self.table()


class SlipConfirmation(SlipEndpoint):
    @documented("Confirm another player's report", SlipTableSerializer, body=ConfirmationSerializer)
    def post(self, request: Request, secret: str) -> object:
        reports.confirm_report(secret, **self.body())
        return self.table()


class SlipDispute(SlipEndpoint):
    @documented("Dispute a report or a saved result", SlipTableSerializer, body=DisputeSerializer)
    def post(self, request: Request, secret: str, number: int) -> object:
        reports.dispute_game(secret, number=number, **self.body())
        return self.table()


class SlipWithdrawal(SlipEndpoint):
    @documented("Withdraw one's own dispute", SlipTableSerializer, body=WithdrawDisputeSerializer)
    def post(self, request: Request, secret: str, number: int) -> object:
        reports.withdraw_dispute(secret, number=number, **self.body())
        return self.table()


class OpenReports(Endpoint):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented("List the games with open reports", ReportedGameSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(open_reports(self.row))


class AcceptReport(Endpoint):
    model = Report
    rights = {"POST": Right.RUN}

    @documented("Save a report as the result", body=AcceptReportSerializer)
    def post(self, request: Request, pk: int) -> None:
        reports.accept_report(self.actor, self.row, **self.body())


class DismissReports(Endpoint):
    model = Report
    rights = {"POST": Right.RUN}

    @documented("Dismiss a game's reports, given the id of its latest")
    def post(self, request: Request, pk: int) -> None:
        reports.dismiss_reports(self.actor, self.row)
