"""A game's result, in and out. Its further columns and marks are those that the games declare."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games import registry
from games.base import Game
from tournaments.api.doors import Id, number
from tournaments.errors import Refused
from tournaments.models import Check
from tournaments.queries.matches import Played
from tournaments.queries.records import record_for
from tournaments.queries.rights import Access
from tournaments.rules.slips import Slip


def _per_seat(child: serializers.Field) -> serializers.ListField:
    return serializers.ListField(child=child, required=False, allow_null=True, max_length=4)


def _game_columns() -> dict[str, serializers.Field]:
    columns: dict[str, serializers.Field] = {}
    for game in registry.all_games():
        columns |= {
            e.key: _per_seat(serializers.IntegerField(allow_null=True)) for e in game.extras
        }
        columns |= {mark.key: _per_seat(serializers.BooleanField()) for mark in game.marks}
    return columns


class SlipSerializer(serializers.Serializer):
    """Lists are in the match's seat order, whoever moved first."""

    scores = _per_seat(serializers.DecimalField(None, None, allow_null=True))
    places = _per_seat(serializers.IntegerField(allow_null=True))
    record = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False)
    revision = Id(required=False, allow_null=True, help_text="A correction names the one it saw.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | _game_columns()


class CheckSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Check.Status.choices)
    message = serializers.CharField()
    action = serializers.IntegerField(allow_null=True)
    accepted = serializers.BooleanField()


class GameSerializer(SlipSerializer):
    match = serializers.IntegerField()
    number = serializers.IntegerField()
    check = CheckSerializer(allow_null=True)


def slip_from(body: Mapping[str, Any], game: Game) -> Slip:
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
    return Slip(
        scores=tuple(body.get("scores") or ()) or None,
        places=tuple(body.get("places") or ()) or None,
        extras={extra.key: tuple(body[extra.key]) for extra in game.extras if body.get(extra.key)},
        marks=tuple(marks),
        record=body.get("record", ""),
    )


def slip_shown(result: Slip) -> dict[str, Any]:
    return {
        "scores": result.scores and [number(score) for score in result.scores],
        "places": result.places,
        **result.extras,
        **{mark: [m == mark for m in result.marks] for mark in result.marks if mark},
    }


def game_shown(played: Played, names: list[str], access: Access) -> dict[str, Any]:
    check = played.check
    return {
        "match": played.game.match_id,
        "number": played.game.number,
        **slip_shown(played.result),
        "record": record_for(played.result, names, access),
        "revision": played.game.revision,
        "check": check
        and {
            "id": check.pk,
            "status": check.status,
            "message": check.message,
            "action": check.action,
            "accepted": check.accepted_at is not None,
        },
    }
