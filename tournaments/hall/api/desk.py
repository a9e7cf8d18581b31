"""The desk: each table's state, the round's clock, and the links on result slips."""

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended
from tournaments.core.permissions import Right
from tournaments.hall.queries.desk import STATES, overviews, stalled_checks
from tournaments.hall.queries.slip_codes import slip_address
from tournaments.hall.services import clock, slip_codes
from tournaments.models import Event, Match, Round
from tournaments.results.queries.matches import in_table_order
from tournaments.results.queries.reports import open_reports
from tournaments.rounds.queries.current_round import is_closed
from tournaments.standings.queries.progress import progress_of


class DeskTableSerializer(serializers.Serializer):
    match = serializers.IntegerField()
    table = serializers.IntegerField(source="number", allow_null=True)
    state = serializers.CharField(help_text=", ".join(STATES))


class DeskRoundSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="round.pk")
    number = serializers.IntegerField(source="round.number")
    tables = DeskTableSerializer(many=True)


class DeskSerializer(serializers.Serializer):
    rounds = DeskRoundSerializer(many=True, help_text="The current round, then unfinished ones.")
    stalled_checks = serializers.IntegerField(help_text="Pending checks that no worker is taking.")


class RoundClockSerializer(serializers.Serializer):
    ends_at = serializers.DateTimeField(source="clock_ends_at", allow_null=True)
    now = serializers.DateTimeField(help_text="The server's time, to count down by.")


class StartClockSerializer(serializers.Serializer):
    minutes = serializers.IntegerField(required=False, help_text="By default, the event's.")


class AddTimeSerializer(serializers.Serializer):
    minutes = serializers.IntegerField()
    seen = serializers.DateTimeField(help_text="The `ends_at` that you last read.")


class ClosedSerializer(serializers.Serializer):
    closed = serializers.BooleanField(default=True)


class SlipLinkSerializer(serializers.Serializer):
    match = serializers.IntegerField(source="pk")
    table = serializers.IntegerField(allow_null=True)
    secret = serializers.CharField()
    needs_slip = serializers.BooleanField(
        help_text="A change to the round made this table, and the site has not printed its slip."
    )
    url = serializers.SerializerMethodField(help_text="The address in the slip's QR code.")

    def get_url(self, match: Match) -> str:
        return slip_address(self.context["request"], match)


class Desk(Endpoint):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented("Read the state of each table in play", DeskSerializer)
    def get(self, request: Request, pk: int) -> object:
        rounds = overviews(progress_of(self.row), open_reports(self.row))
        return {"rounds": rounds, "stalled_checks": stalled_checks(self.row)}


class RoundClock(Endpoint):
    model = Round
    rights = {"GET": Right.VIEW, "POST": Right.RUN, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a round's clock", RoundClockSerializer)
    def get(self, request: Request, pk: int) -> object:
        return Extended(self.row, now=timezone.now())

    @documented("Start a round's clock", RoundClockSerializer, body=StartClockSerializer)
    def post(self, request: Request, pk: int) -> object:
        clock.start_clock(self.actor, self.row, **self.body())
        return Extended(self.row, now=timezone.now())

    @documented("Add time to a round's clock", RoundClockSerializer, body=AddTimeSerializer)
    def patch(self, request: Request, pk: int) -> object:
        clock.add_time(self.actor, self.row, **self.body())
        return Extended(self.row, now=timezone.now())

    @documented("Stop a round's clock")
    def delete(self, request: Request, pk: int) -> None:
        clock.stop_clock(self.actor, self.row)


class CloseRound(Endpoint):
    model = Round
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("Read whether a round is closed to players' reports", ClosedSerializer)
    def get(self, request: Request, pk: int) -> object:
        return {"closed": is_closed(self.row)}

    @documented(
        "Stop or resume players' reports for a round", ClosedSerializer, body=ClosedSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        slip_codes.close_round(self.actor, self.row, **self.body())
        return {"closed": is_closed(self.row)}


class SlipLinks(Endpoint):
    model = Round
    rights = {"GET": Right.SCORE}

    @documented("List the links on a round's result slips", SlipLinkSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(in_table_order(self.row))


class ReplaceCode(Endpoint):
    model = Match
    rights = {"POST": Right.RUN}

    @documented("Replace the link on a match's result slip", SlipLinkSerializer)
    def post(self, request: Request, pk: int) -> object:
        slip_codes.replace_code(self.actor, self.row)
        return self.row
