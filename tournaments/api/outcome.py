"""How stages end: ties and rulings, a knockout's bracket, and the order over all stages."""

from typing import Any

from django.http import Http404
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented, number
from tournaments.api.rounds import ResultsLostSerializer
from tournaments.errors import Refused
from tournaments.models import Event, Stage
from tournaments.queries.brackets import bracket_of
from tournaments.queries.entrants import entrants_of
from tournaments.queries.order import Finish, finishes_of
from tournaments.queries.rights import Right
from tournaments.queries.ties import is_over, ties_in
from tournaments.services import repairs, ties


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=True), **options)


class TieSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entries = _ids()
    places_left = serializers.IntegerField(help_text="In the next stage; 0 away from the cut.")


class RuledPlaceSerializer(serializers.Serializer):
    entry = Id()
    place = Id(help_text="The lowest stands highest. Equal places stay level.")


class RulingSerializer(serializers.Serializer):
    places = RuledPlaceSerializer(many=True)
    reason = serializers.CharField()
    play_off = serializers.BooleanField(default=False)
    revision = Id(required=False, help_text="The stage's; needed to replace a ruling.")


class RulingsWithdrawnSerializer(serializers.Serializer):
    reason = serializers.CharField()


class BracketSlotSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    slot = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True)
    seats = _ids(help_text="Null where it is still to be decided.")
    from_slots = _ids(help_text="The slot of the round before that fills each seat.")
    through = _ids()
    bye = serializers.BooleanField()
    bronze = serializers.BooleanField()


class BracketSerializer(serializers.Serializer):
    slots = BracketSlotSerializer(many=True)
    affected = _ids(help_text="The matches that no longer follow from the results before them.")


class FinishSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    stage = serializers.IntegerField(help_text="The number of the last that they reached.")
    position = serializers.FloatField(help_text="Averaged over those level before tie-breaks.")
    took_part = serializers.BooleanField()
    withdrawn = serializers.BooleanField()
    disqualified = serializers.BooleanField()


class Ties(Door):
    model = Stage
    rights = dict.fromkeys(["GET", "POST", "DELETE"], Right.RUN)

    @documented("List a finished stage's ties, the one at the cut first", TieSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        listed = [
            {"rank": rows[0].rank, "entries": [row.entry for row in rows], "places_left": left}
            for rows, left in (ties_in(self.row) if is_over(self.row) else ())
        ]
        return self.paged(listed, list)

    @documented("Settle a tie by a play-off or a ruling", body=RulingSerializer, status=204)
    def post(self, request: Request, pk: int) -> Response:
        body = self.body(RulingSerializer)
        named = body.pop("places")
        places = {one["entry"]: one["place"] for one in named}
        if len(places) < len(named):
            raise Refused(_("Name each player only once."), "places")
        ties.settle_tie(self.actor, self.row, places, **body)
        return Response(status=204)

    @documented("Withdraw a stage's rulings", query=RulingsWithdrawnSerializer, status=204)
    def delete(self, request: Request, pk: int) -> Response:
        ties.withdraw_rulings(self.actor, self.row, **self.query(RulingsWithdrawnSerializer))
        return Response(status=204)


class BracketDoor(Door):
    model = Stage
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    def bracket_shown(self) -> Response:
        drawn = bracket_of(self.row)
        slots = [
            {name: getattr(slot, name) for name in slot._fields if name != "lines"}
            | {"seats": [line.entry for line in slot.lines if not line.vacant]}
            | {"from_slots": [line.slot for line in slot.lines if not line.vacant]}
            for round_ in drawn.rounds
            for slot in round_
        ]
        return Response({"slots": slots, "affected": drawn.affected})


class KnockoutBracket(BracketDoor):
    @documented("Read a knockout's bracket", BracketSerializer)
    def get(self, request: Request, pk: int) -> Response:
        if not self.row.format_rules.has_bracket:
            raise Http404("This stage is not a knockout.")
        return self.bracket_shown()


class RepairKnockout(BracketDoor):
    @documented(
        "Seat again the matches that a correction has upset",
        BracketSerializer,
        body=ResultsLostSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        repairs.repair_stage(self.actor, self.row, **self.body(ResultsLostSerializer))
        return self.bracket_shown()


class OverallOrder(Door):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("Read an event's order over all its stages", FinishSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(finishes_of(self.row, self.access.top), self._shown)

    def _shown(self, finishes: list[Finish]) -> list[dict[str, Any]]:
        named = [finish.placing.entry for finish in finishes]
        names = entrants_of(self.row, named, self.access.short_names).names()
        return [
            one._asdict()
            | {"name": names.get(one.entry), "stage": stage.number}
            | {"position": number(one.position)}
            for one, stage in finishes
        ]


urlpatterns = [
    path("stages/<int:pk>/ties/", Ties.as_view()),
    path("stages/<int:pk>/bracket/", KnockoutBracket.as_view()),
    path("stages/<int:pk>/repair/", RepairKnockout.as_view()),
    path("events/<int:pk>/order/", OverallOrder.as_view()),
]
