from typing import Any

from django.http import Http404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.api.doors import number as figure
from tournaments.api.slips import GameSerializer, SlipSerializer, game_shown, slip_from
from tournaments.errors import Conflict
from tournaments.models import Match
from tournaments.queries.entrants import entrants_of
from tournaments.queries.matches import Played, card_of, reasons_for, saved_games, seats_at
from tournaments.queries.rights import Access, Right
from tournaments.rules.slips import Slip
from tournaments.services import results


class CorrectionSerializer(SlipSerializer):
    seen = Id(required=False, help_text="The game's latest report that you saw, or 0 for none.")


class SavedGameSerializer(GameSerializer):
    """Who saved it, and how, is for officials."""

    saved_by = serializers.CharField(
        required=False, allow_null=True, help_text="Null: the players."
    )
    saved_at = serializers.DateTimeField(required=False, allow_null=True)
    same_phone = serializers.BooleanField(required=False)
    record_removed = serializers.BooleanField(required=False, help_text="By this request.")


def saved_game_shown(played: Played, names: list[str], access: Access) -> dict[str, Any]:
    shown, game = game_shown(played, names, access), played.game
    if Right.INSIDE in access.rights:
        shown |= {
            "saved_by": played.saved_by,
            "saved_at": game.saved_at,
            "same_phone": game.same_phone,
        }
    return shown


class MatchSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    seats = serializers.ListField(child=serializers.IntegerField())
    absent = serializers.ListField(child=serializers.IntegerField())
    points = serializers.ListField(child=serializers.FloatField())
    over = serializers.BooleanField()
    ended = serializers.BooleanField()
    next_game = serializers.IntegerField(allow_null=True)
    games = SavedGameSerializer(many=True)
    reasons = serializers.ListField(child=serializers.CharField())


class ForfeitSerializer(serializers.Serializer):
    absent = serializers.ListField(child=Id(), help_text="An empty list undoes a forfeit.")
    seen = serializers.ListField(child=Id(), required=False, help_text="Whom you saw as absent.")


class EndSerializer(serializers.Serializer):
    ended = serializers.BooleanField(default=True)


class SeenSerializer(serializers.Serializer):
    revision = Id()


class MatchDoor(Door):
    model = Match

    def match_shown(self) -> Response:
        match, access = self.row, self.access
        card = card_of(match, access.short_names)
        return Response(
            {
                "id": match.pk,
                "round": match.round_id,
                "table": match.table,
                "seats": card.result.seats,
                "absent": sorted(card.result.absent),
                "points": [figure(player.points) for player in card.players],
                "over": card.over,
                "ended": match.ended,
                "next_game": card.next_game,
                "games": [saved_game_shown(played, card.names, access) for played in card.games],
                "reasons": reasons_for(match, access),
            }
        )


class OneMatch(MatchDoor):
    rights = {"GET": Right.VIEW}

    @documented("Read a match", MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.match_shown()


class Forfeit(MatchDoor):
    rights = {"POST": Right.SCORE}

    @documented(
        "Say who forfeits a match's unplayed games", MatchSerializer, body=ForfeitSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        results.set_absent(self.actor, self.row, **self.body(ForfeitSerializer))
        return self.match_shown()


class End(MatchDoor):
    rights = {"POST": Right.RUN}

    @documented("End a match as it stands, or reopen it", MatchSerializer, body=EndSerializer)
    def post(self, request: Request, pk: int) -> Response:
        results.end_match(self.actor, self.row, **self.body(EndSerializer))
        return self.match_shown()


class OneGame(MatchDoor):
    rights = {"GET": Right.VIEW, "PUT": Right.SCORE, "DELETE": Right.SCORE}

    @documented("Read a game's result and its verdict", SavedGameSerializer)
    def get(self, request: Request, pk: int, number: int) -> Response:
        return Response(self._shown(number))

    @documented(
        "Save or correct a game's result",
        SavedGameSerializer,
        body=CorrectionSerializer,
        status=(200, 201),
    )
    def put(self, request: Request, pk: int, number: int) -> Response:
        body = self.body(CorrectionSerializer)
        slip = slip_from(body, self.row.round.stage.event.engine)
        revision, unsaid = body.get("revision"), "record" not in body
        recorded = self.row.games.filter(number=number, revision=revision).exclude(record="")
        at_stake = revision is not None and not slip.record and recorded.exists()
        try:
            first = results.save_game(
                self.actor,
                self.row,
                number,
                slip,
                revision,
                seen=body.get("seen"),
                keep_record=unsaid,
            )
        except Conflict as conflict:
            raise Conflict(conflict.message, self._shown(number, cleared_too=True)) from conflict
        shown = self._shown(number, cleared_too=True)
        if at_stake and not shown["record"]:
            shown["record_removed"] = True
        return Response(shown, status=201 if first else 200)

    @documented("Clear a game's result", query=SeenSerializer, status=204)
    def delete(self, request: Request, pk: int, number: int) -> Response:
        results.clear_game(self.actor, self.row, number, **self.query(SeenSerializer))
        return Response(status=204)

    def _shown(self, number: int, cleared_too: bool = False) -> dict[str, Any]:
        entries = [seat.entry_id for seat in seats_at(self.row.pk)]
        played = saved_games({self.row.pk: len(entries)})[self.row.pk].get(number)
        if played is None or (played.result == Slip() and not cleared_too):
            raise Http404("This game has no result.")
        names = []
        if played.result.record:
            entrants = entrants_of(self.row.round.stage.event, entries, self.access.short_names)
            names = [entrants[entry].name for entry in entries]
        return saved_game_shown(played, names, self.access)


urlpatterns = [
    path("matches/<int:pk>/", OneMatch.as_view()),
    path("matches/<int:pk>/forfeit/", Forfeit.as_view()),
    path("matches/<int:pk>/end/", End.as_view()),
    path("matches/<int:pk>/games/<int:number>/", OneGame.as_view()),
]
