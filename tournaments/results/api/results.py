from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Created, Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Integers, Number, Strings
from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.models import Match
from tournaments.results.api.games import GameSerializer, SlipSerializer, result_from, saved_game
from tournaments.results.queries.matches import SavedGame, match_detail, reasons_for, saved_games
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult


class MatchSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="match.pk")
    round = serializers.IntegerField(source="match.round_id")
    table = serializers.IntegerField(source="match.table", allow_null=True)
    seats = Integers(source="result.seats")
    absent = Integers()
    points = serializers.ListField(child=Number())
    over = serializers.BooleanField()
    ended = serializers.BooleanField(source="match.ended")
    next_game = serializers.IntegerField(allow_null=True)
    games = GameSerializer(many=True)
    reasons = Strings()


class ForfeitSerializer(serializers.Serializer):
    absent = serializers.ListField(child=Id(), help_text="An empty list undoes a forfeit.")
    seen = serializers.ListField(
        child=Id(), required=False, help_text="The `absent` that you last read."
    )


class EndSerializer(serializers.Serializer):
    ended = serializers.BooleanField(default=True)


class SeenSerializer(serializers.Serializer):
    revision = Id()


class MatchEndpoint(Endpoint):
    model = Match

    def match(self) -> object:
        detail = match_detail(self.row, self.access.short_names)
        return Extended(
            detail,
            absent=sorted(detail.result.absent),
            points=[player.points for player in detail.players],
            games=[saved_game(played, detail.names, self.access) for played in detail.games],
            reasons=reasons_for(self.row, self.access),
        )


class OneMatch(MatchEndpoint):
    rights = {"GET": Right.VIEW}

    @documented("Read a match", MatchSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.match()


class Forfeit(MatchEndpoint):
    rights = {"POST": Right.SCORE}

    @documented(
        "Set who forfeits a match's unplayed games", MatchSerializer, body=ForfeitSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        # In poker the absent leave the table, which may then break.
        before = self.row.round.stage.format_rules.moves_players and self.match()
        results.set_absent(self.actor, self.row, **(body := self.body()))
        return Extended(before, absent=sorted(set(body["absent"]))) if before else self.match()


class End(MatchEndpoint):
    rights = {"POST": Right.RUN}

    @documented("End a match early, or reopen it", MatchSerializer, body=EndSerializer)
    def post(self, request: Request, pk: int) -> object:
        results.end_match(self.actor, self.row, **self.body())
        return self.match()


class OneGame(MatchEndpoint):
    rights = {"GET": Right.VIEW, "PUT": Right.SCORE, "DELETE": Right.SCORE}

    @documented("Read a game's result and its check", GameSerializer)
    def get(self, request: Request, pk: int, number: int) -> object:
        played = self._stored(number)
        if played.result == EnteredResult():
            raise Http404("This game has no result.")
        return self._shown(played)

    @documented(
        "Save or correct a game's result",
        GameSerializer,
        body=SlipSerializer,
        status=(200, 201),
    )
    def put(self, request: Request, pk: int, number: int) -> object:
        body = self.body()
        entered = result_from(body, self.row.round.stage.event.engine)
        options = {"seen": body.get("seen"), "keep_record": "record" not in body}
        try:
            before, after = results.save_game(
                self.actor, self.row, number, entered, body.get("revision"), **options
            )
        except Conflict as conflict:
            current = self.render(self._shown(self._stored(number)))
            raise Conflict(conflict.message, current) from conflict
        game = self._shown(after)
        if before and before.result.record and not after.result.record:
            game = Extended(game, record_removed=True)
        return game if before else Created(game)

    @documented("Clear a game's result", query=SeenSerializer)
    def delete(self, request: Request, pk: int, number: int) -> None:
        results.clear_game(self.actor, self.row, number, **self.query())

    def _stored(self, number: int) -> SavedGame:
        played = saved_games({self.row.pk: self.row.seats.count()})[self.row.pk].get(number)
        if played is None:
            raise Http404("This game has no result.")
        return played

    def _shown(self, played: SavedGame) -> Extended:
        anonymise = played.result.record and self.access.short_names
        names = match_detail(self.row, short=True).names if anonymise else []
        return saved_game(played, names, self.access)
