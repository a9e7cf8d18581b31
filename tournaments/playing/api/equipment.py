"""An event's equipment: pastures, decks, or whatever its game is played with."""

from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request

from games.base import Setup
from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.api.fields import Extended, Id
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.writing import TYPES
from tournaments.events.services.events import checked_options
from tournaments.models import Equipment, Event
from tournaments.playing import spreadsheets
from tournaments.playing.queries import equipment as queries
from tournaments.playing.services import equipment as services


class KitSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="0 is the built-in one, such as the practice deck.")
    name = serializers.CharField()
    text = serializers.CharField(help_text="In the game's own notation.")
    frozen = serializers.BooleanField()
    in_use = serializers.BooleanField()
    revision = serializers.IntegerField()


class KitSourceSerializer(serializers.Serializer):
    """Give one of `text`, `file` and `seed`."""

    name = serializers.CharField(max_length=60)
    text = serializers.CharField(required=False)
    file = serializers.FileField(required=False, help_text="A spreadsheet, sent as multipart.")
    seed = serializers.CharField(required=False, max_length=40, help_text="Generates one.")
    options = serializers.DictField(
        required=False, help_text="With `seed`: overrides the event's options."
    )


class KitChangeSerializer(KitSourceSerializer):
    name = serializers.CharField(max_length=60, required=False)
    revision = Id()


class KitChoiceSerializer(serializers.Serializer):
    kit = Id(allow_null=True, help_text="Null is the built-in one, or none.")
    revision = Id(help_text="The event's revision that you last read.")


class EquipmentEndpoint(Endpoint):
    model = Event
    parser_classes = [JSONParser, MultiPartParser]

    def equipment(self) -> Equipment:
        return queries.find_equipment(self.row, self.kwargs["kit_id"], self.access)

    def with_state(self, equipment: Equipment) -> Extended:
        return Extended(
            equipment,
            id=equipment.pk or queries.BUILT_IN,
            frozen=queries.is_frozen(self.row, equipment),
            in_use=queries.is_in_use(self.row, equipment),
        )

    def text_in(self, body: dict[str, Any], otherwise: str = "") -> str:
        event, rules = self.row, queries.equipment_rules(self.row)
        given = body.keys() & {"text", "file", "seed"}
        if len(given) > 1 or not (given or otherwise):
            raise Refused(_("Give one of text, file and seed."), "text")
        if upload := body.get("file"):
            return spreadsheets.text_of_upload(rules, upload)
        if "seed" not in body:
            return str(body.get("text", otherwise))
        if not rules.random_options:
            raise Refused(_("This game's equipment cannot be generated from a seed."), "seed")
        options = checked_options(event.engine, body.get("options", {}), event.options)
        return rules.random(body["seed"], Setup(queries.usual_players(event), options))


class EventKits(EquipmentEndpoint):
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List the pastures or decks that an event can use", KitSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        listed = queries.visible_equipment(self.row, self.access)
        return self.paged(listed, lambda rows: map(self.with_state, rows))

    @documented("Add a pasture or deck", KitSerializer, body=KitSourceSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        body = self.body()
        text = self.text_in(body)
        return self.with_state(services.create_equipment(self.actor, self.row, body["name"], text))


class OneKit(EquipmentEndpoint):
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a pasture or deck", KitSerializer)
    def get(self, request: Request, pk: int, kit_id: int) -> object:
        return self.with_state(self.equipment())

    @documented(
        "Change a pasture or deck that is not frozen", KitSerializer, body=KitChangeSerializer
    )
    def patch(self, request: Request, pk: int, kit_id: int) -> object:
        equipment, body = self.equipment(), self.body()
        name, text = body.get("name", equipment.name), self.text_in(body, equipment.text)
        services.change_equipment(self.actor, self.row, equipment, body["revision"], name, text)
        return self.with_state(equipment)

    @documented("Delete a pasture or deck that is neither frozen nor chosen")
    def delete(self, request: Request, pk: int, kit_id: int) -> None:
        services.delete_equipment(self.actor, self.row, self.equipment())


class KitFile(DownloadEndpoint, EquipmentEndpoint):
    @download("Download a deck as csv or xlsx", TYPES["csv"], TYPES["xlsx"])
    def get(self, request: Request, pk: int, kit_id: int, extension: str) -> HttpResponse:
        return spreadsheets.download(self.row, self.equipment(), extension)


class ChosenKit(Endpoint):
    model = Event
    rights = {"PUT": Right.RUN}

    @documented("Choose the event's pasture or deck", body=KitChoiceSerializer)
    def put(self, request: Request, pk: int) -> None:
        body = self.body()
        equipment = None
        if body["kit"]:
            try:
                equipment = queries.find_equipment(self.row, body["kit"], self.access)
            except Http404:
                message = _("There is no such equipment for this game here.")
                raise Refused(message, "kit") from None
        services.use_equipment(self.actor, self.row, equipment, body["revision"])
