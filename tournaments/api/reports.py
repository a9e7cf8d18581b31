"""Players' reports: through a slip's secret with no account, and at the arbiter's desk."""

from typing import Any

from django.urls import path
from django.utils.cache import add_never_cache_headers
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.api.slips import SlipSerializer, slip_from, slip_shown
from tournaments.models import Event
from tournaments.models.reports import Report
from tournaments.queries.matches import card_of
from tournaments.queries.reports import Case, cases_at, open_cases
from tournaments.queries.rights import Right
from tournaments.queries.slip_codes import match_behind
from tournaments.services import reports


class OutcomeOfGameSerializer(SlipSerializer):
    record = None  # type: ignore[assignment]
    revision = None  # type: ignore[assignment]


class OpenReportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    entry = serializers.IntegerField()
    result = OutcomeOfGameSerializer(allow_null=True, help_text="Null if they only disagree.")


class ReportedGameSerializer(serializers.Serializer):
    match = serializers.IntegerField()
    number = serializers.IntegerField()
    state = serializers.CharField(help_text="out, reported, disputed or saved")
    revision = serializers.IntegerField()
    saved = OutcomeOfGameSerializer(allow_null=True)
    same_phone = serializers.BooleanField(help_text="One phone reported and confirmed it.")
    reports = OpenReportSerializer(many=True)


class SlipSeatSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    absent = serializers.BooleanField()


class SlipTableSerializer(serializers.Serializer):
    event = serializers.CharField()
    round = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    over = serializers.BooleanField()
    seats = SlipSeatSerializer(many=True)
    games = ReportedGameSerializer(many=True)


class FromPhoneSerializer(serializers.Serializer):
    phone = serializers.CharField(
        required=False, max_length=32, help_text="A random id that this device keeps."
    )


class NewReportSerializer(FromPhoneSerializer, SlipSerializer):
    entry = Id(help_text="Who is reporting.")
    revision = None  # type: ignore[assignment]


class ConfirmationSerializer(FromPhoneSerializer):
    entry = Id(help_text="Who is confirming.")
    report = Id(help_text="The report that they saw.")


class DisputeSerializer(FromPhoneSerializer):
    entry = Id(help_text="Who disagrees.")
    revision = Id(help_text="The game's revision that they saw.")


class WithdrawDisputeSerializer(serializers.Serializer):
    entry = Id(help_text="Who no longer disagrees.")


class AcceptReportSerializer(serializers.Serializer):
    seen = Id(required=False, help_text="The game's latest report, if it is not this one.")


def _case_shown(case: Case) -> dict[str, Any]:
    return {
        "match": case.card.match.pk,
        "number": case.number,
        "state": case.state,
        "revision": case.revision,
        "saved": case.played and slip_shown(case.played.result),
        "same_phone": bool(case.played and case.played.game.same_phone),
        "reports": [
            {"id": c.id, "entry": c.entry, "result": c.result and slip_shown(c.result)}
            for c in case.claims
        ],
    }


class SlipDoor(Door):
    """The secret in the address stands in for an account."""

    authentication_classes = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super(Door, self).initial(request, *args, **kwargs)
        self.row = match_behind(kwargs["secret"])

    def table_shown(self) -> Response:
        match = self.row
        match.refresh_from_db(fields=["table", "ended"])
        event = match.round.stage.event
        card = card_of(match, event.olympiad.short_names)
        response = Response(
            {
                "event": event.name,
                "round": str(match.round),
                "table": match.table,
                "ends_at": match.round.clock_ends_at,
                "over": card.over,
                "seats": [
                    {"entry": p.entrant.id, "name": p.entrant.name, "absent": p.absent}
                    for p in card.players
                ],
                "games": [_case_shown(case) for case in cases_at(card)],
            }
        )
        add_never_cache_headers(response)
        return response


class SlipTable(SlipDoor):
    @documented("Read the match behind a slip's code", SlipTableSerializer)
    def get(self, request: Request, secret: str) -> Response:
        return self.table_shown()


class SlipReport(SlipDoor):
    @documented(
        "Report a game as one of its players", SlipTableSerializer, body=NewReportSerializer
    )
    def post(self, request: Request, secret: str, number: int) -> Response:
        body = self.body(NewReportSerializer)
        slip = slip_from(body, self.row.round.stage.event.engine)
        reports.report_game(secret, body["entry"], number, slip, body.get("phone", ""))
        return self.table_shown()


class SlipConfirmation(SlipDoor):
    @documented("Confirm another seat's report", SlipTableSerializer, body=ConfirmationSerializer)
    def post(self, request: Request, secret: str) -> Response:
        reports.confirm_report(secret, **self.body(ConfirmationSerializer))
        return self.table_shown()


class SlipDispute(SlipDoor):
    @documented("Dispute a report or a saved result", SlipTableSerializer, body=DisputeSerializer)
    def post(self, request: Request, secret: str, number: int) -> Response:
        reports.dispute_game(secret, number=number, **self.body(DisputeSerializer))
        return self.table_shown()


class SlipWithdrawal(SlipDoor):
    @documented("Withdraw one's own dispute", SlipTableSerializer, body=WithdrawDisputeSerializer)
    def post(self, request: Request, secret: str, number: int) -> Response:
        reports.withdraw_dispute(secret, number=number, **self.body(WithdrawDisputeSerializer))
        return self.table_shown()


class OpenReports(Door):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented("List the games with open reports", ReportedGameSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(open_cases(self.row), lambda cases: list(map(_case_shown, cases)))


class AcceptReport(Door):
    model = Report
    rights = {"POST": Right.RUN}

    @documented("Save a report as the result", body=AcceptReportSerializer, status=204)
    def post(self, request: Request, pk: int) -> Response:
        reports.accept_report(self.actor, self.row, **self.body(AcceptReportSerializer))
        return Response(status=204)


class DismissReports(Door):
    model = Report
    rights = {"POST": Right.RUN}

    @documented("Set aside a game's reports, naming the latest", status=204)
    def post(self, request: Request, pk: int) -> Response:
        reports.dismiss_reports(self.actor, self.row)
        return Response(status=204)


urlpatterns = [
    path("slips/<str:secret>/", SlipTable.as_view()),
    path("slips/<str:secret>/confirm/", SlipConfirmation.as_view()),
    path("slips/<str:secret>/games/<int:number>/", SlipReport.as_view()),
    path("slips/<str:secret>/games/<int:number>/dispute/", SlipDispute.as_view()),
    path("slips/<str:secret>/games/<int:number>/withdraw/", SlipWithdrawal.as_view()),
    path("events/<int:pk>/reports/", OpenReports.as_view()),
    path("reports/<int:pk>/accept/", AcceptReport.as_view()),
    path("reports/<int:pk>/dismiss/", DismissReports.as_view()),
]
