"""Ties and rulings, a knockout's bracket, and an event's ranking across its stages."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Number
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Event, Stage
from tournaments.rules.bracket import Slot
from tournaments.standings.queries.brackets import bracket_of
from tournaments.standings.queries.standings import Finish, finishes_of
from tournaments.standings.queries.ties import is_over, ties_in
from tournaments.standings.services import ties


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=True), **options)


class TieSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entries = _ids()
    places_left = serializers.IntegerField(
        help_text="The places in the next stage that they are tied for, or 0."
    )


class RuledPlaceSerializer(serializers.Serializer):
    entry = Id()
    place = Id(help_text="Lower is better. Equal numbers stay tied.")


class RulingSerializer(serializers.Serializer):
    places = RuledPlaceSerializer(many=True)
    reason = serializers.CharField()
    play_off = serializers.BooleanField(default=False)
    revision = Id(required=False, help_text="The stage's revision, to replace a ruling.")


class RulingsWithdrawnSerializer(serializers.Serializer):
    reason = serializers.CharField()


class BracketSlotSerializer(serializers.Serializer):
    bracket = serializers.CharField(
        help_text="Empty in a knockout, or else plate, winners, losers, play-in or final."
    )
    round = serializers.IntegerField(help_text="Within that bracket.")
    slot = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True)
    seats = serializers.SerializerMethodField(help_text="Null where it is still to be decided.")
    from_slots = serializers.SerializerMethodField(
        help_text="The slot of the round before that fills each seat."
    )
    through = _ids()
    bye = serializers.BooleanField()
    bronze = serializers.BooleanField()

    def get_seats(self, slot: Slot) -> list[int | None]:
        return [line.entry for line in slot.lines if not line.vacant]

    def get_from_slots(self, slot: Slot) -> list[int | None]:
        return [line.slot for line in slot.lines if not line.vacant]


class BracketSerializer(serializers.Serializer):
    slots = BracketSlotSerializer(many=True)
    affected = _ids(help_text="The matches whose players are wrong after a corrected result.")


class FinishSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    stage = serializers.IntegerField(help_text="The number of the last stage that they reached.")
    position = Number(help_text="The mean place of those tied before tie-breaks.")
    took_part = serializers.BooleanField()
    withdrawn = serializers.BooleanField()
    disqualified = serializers.BooleanField()


class Ties(Endpoint):
    model = Stage
    rights = dict.fromkeys(["GET", "POST", "DELETE"], Right.RUN)

    @documented(
        "List a finished stage's ties, any for qualification first", TieSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        tied = ties_in(self.row) if is_over(self.row) else []
        return self.paged(
            [Extended(t, rank=t.rows[0].rank, entries=[row.entry for row in t.rows]) for t in tied]
        )

    @documented("Settle a tie by a play-off or a ruling", body=RulingSerializer)
    def post(self, request: Request, pk: int) -> None:
        body = self.body()
        named = body.pop("places")
        places = {one["entry"]: one["place"] for one in named}
        if len(places) < len(named):
            raise Refused(_("Name each player only once."), "places")
        ties.settle_tie(self.actor, self.row, places, **body)

    @documented("Withdraw a stage's rulings", query=RulingsWithdrawnSerializer)
    def delete(self, request: Request, pk: int) -> None:
        ties.withdraw_rulings(self.actor, self.row, **self.query())


class BracketEndpoint(Endpoint):
    model = Stage
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    def bracket(self) -> object:
        bracket = bracket_of(self.row)
        return Extended(
            bracket,
            slots=[slot for side in bracket.sides.values() for slots in side for slot in slots],
        )


class KnockoutBracket(BracketEndpoint):
    @documented("Read a knockout's bracket", BracketSerializer)
    def get(self, request: Request, pk: int) -> object:
        if not self.row.format_rules.has_bracket:
            raise Http404("This stage is not a knockout.")
        return self.bracket()


class OverallOrder(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("Read an event's ranking across all stages", FinishSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(finishes_of(self.row, self.access.top), self._with_names)

    def _with_names(self, finishes: list[Finish]) -> list[Extended]:
        named = [finish.placing.entry for finish in finishes]
        names = entrants_of(self.row, named, self.access.short_names).names()
        return [
            Extended(one, name=names.get(one.entry), stage=stage.number) for one, stage in finishes
        ]
