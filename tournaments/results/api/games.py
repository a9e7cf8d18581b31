"""Serializers for a game's result, with the columns and marks that the games declare."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.fields import SkipField

from games import registry
from games.base import Game
from tournaments.core.api.fields import Extended, Id, Number
from tournaments.core.errors import Refused
from tournaments.core.permissions import Access, Right
from tournaments.models import Check
from tournaments.results.queries.matches import SavedGame
from tournaments.results.queries.records import record_for
from tournaments.rules.entered_results import EnteredResult
from tournaments.rules.seating.sizes import LARGEST_TABLE


class PerSeat(serializers.ListField):
    def __init__(self, child: serializers.Field) -> None:
        super().__init__(child=child, required=False, allow_null=True, max_length=LARGEST_TABLE)


class ExtraColumn(PerSeat):
    """A number that only some games have, such as `herds`. Omitted if the result lacks it."""

    def get_attribute(self, instance: EnteredResult) -> Any:
        if self.field_name not in instance.extras:
            raise SkipField
        return instance.extras[str(self.field_name)]


class MarkColumn(PerSeat):
    """Which seats have a game-specific mark, such as `resigned`. Omitted if none has."""

    def get_attribute(self, instance: EnteredResult) -> Any:
        if self.field_name not in instance.marks:
            raise SkipField
        return [mark == self.field_name for mark in instance.marks]


def _game_columns() -> dict[str, serializers.Field]:
    columns: dict[str, serializers.Field] = {}
    for game in registry.all_games():
        for extra in game.extras:
            columns[extra.key] = ExtraColumn(serializers.IntegerField(allow_null=True))
        for mark in game.marks:
            columns[mark.key] = MarkColumn(serializers.BooleanField())
    return columns


class OutcomeOfGameSerializer(serializers.Serializer):
    """Lists are in the match's seat order, whoever moved first."""

    scores = PerSeat(Number(allow_null=True))
    places = PerSeat(serializers.IntegerField(allow_null=True))

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | _game_columns()


class ResultSerializer(OutcomeOfGameSerializer):
    record = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False)


class SlipSerializer(ResultSerializer):
    revision = Id(required=False, allow_null=True, help_text="To correct: the one you last read.")
    seen = Id(required=False, help_text="The id of the latest report that you read, or 0 for none.")


class CheckSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Check.Status.choices)
    message = serializers.CharField()
    action = serializers.IntegerField(allow_null=True)
    accepted = serializers.SerializerMethodField()

    def get_accepted(self, check: Check) -> bool:
        return check.accepted_at is not None


class GameSerializer(ResultSerializer):
    """Only officials get `saved_by`, `saved_at` and `same_phone`."""

    match = serializers.IntegerField(source="played.game.match_id")
    number = serializers.IntegerField(source="played.game.number")
    revision = Id(source="played.game.revision", required=False, allow_null=True)
    check = CheckSerializer(source="played.check", allow_null=True)
    saved_by = serializers.CharField(
        source="played.saved_by", required=False, allow_null=True, help_text="Null: the players."
    )
    saved_at = serializers.DateTimeField(
        source="played.game.saved_at", required=False, allow_null=True
    )
    same_phone = serializers.BooleanField(source="played.game.same_phone", required=False)
    record_removed = serializers.BooleanField(required=False, help_text="By this request.")

    def to_representation(self, instance: Extended) -> dict[str, Any]:
        data = super().to_representation(instance)
        if Right.VIEW_ALL not in self.context["access"].rights:
            del data["saved_by"], data["saved_at"], data["same_phone"]
        return data


def saved_game(played: SavedGame, names: list[str], access: Access) -> Extended:
    """Return what `GameSerializer` needs. The record uses short names if `access` does."""
    return Extended(played.result, played=played, record=record_for(played.result, names, access))


def result_from(body: Mapping[str, Any], game: Game) -> EnteredResult:
    own = {column.key for column in (*game.extras, *game.marks)}
    for key in _game_columns().keys() - own:
        if any(body.get(key) or ()):
            raise Refused(_("%(game)s has no “%(key)s”.") % {"game": game.name, "key": key}, key)
    ticked = {mark.key: body[mark.key] for mark in game.marks if any(body.get(mark.key) or ())}
    if len({len(ticks) for ticks in ticked.values()}) > 1:
        raise Refused(_("Give one value for each player, in seat order."), next(iter(ticked)))
    marks = [
        next((key for key, tick in reversed(list(zip(ticked, ticks, strict=True))) if tick), "")
        for ticks in zip(*ticked.values(), strict=True)
    ]
    return EnteredResult(
        scores=tuple(body.get("scores") or ()) or None,
        places=tuple(body.get("places") or ()) or None,
        extras={extra.key: tuple(body[extra.key]) for extra in game.extras if body.get(extra.key)},
        marks=tuple(marks),
        record=body.get("record", ""),
    )
