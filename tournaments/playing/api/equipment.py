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
from tournaments.playing import spreadsheets as files
from tournaments.playing.queries import equipment as queries
from tournaments.playing.queries.analyses import usual_players
from tournaments.playing.services import equipment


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


class KitEndpoint(Endpoint):
    model = Event
    parser_classes = [JSONParser, MultiPartParser]

    def kit(self) -> Equipment:
        return queries.find_kit(self.row, self.kwargs["kit_id"], self.access)

    def with_state(self, kit: Equipment) -> Extended:
        in_use = queries.kit_in_use(self.row)
        return Extended(
            kit,
            id=kit.pk or queries.BUILT_IN,
            frozen=queries.is_frozen(self.row, kit),
            in_use=in_use is not None and in_use.pk == kit.pk,
        )

    def text_in(self, body: dict[str, Any], otherwise: str = "") -> str:
        event, part = self.row, queries.kits_part(self.row)
        given = body.keys() & {"text", "file", "seed"}
        if len(given) > 1 or not (given or otherwise):
            raise Refused(_("Give one of text, file and seed."), "text")
        if upload := body.get("file"):
            return files.text_of_upload(part, upload.read(files.MAX_BYTES + 1), upload.name)
        if "seed" not in body:
            return str(body.get("text", otherwise))
        if not part.random_options:
            raise Refused(_("This game's equipment cannot be generated from a seed."), "seed")
        options = checked_options(event.engine, body.get("options", {}), event.options)
        return part.random(body["seed"], Setup(usual_players(event), options))


class EventKits(KitEndpoint):
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List the pastures or decks that an event can use", KitSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        listed = queries.visible_kits(self.row, self.access)
        return self.paged(listed, lambda rows: map(self.with_state, rows))

    @documented("Add a pasture or deck", KitSerializer, body=KitSourceSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        body = self.body()
        kit = equipment.create_kit(self.actor, self.row, body["name"], self.text_in(body))
        return self.with_state(kit)


class OneKit(KitEndpoint):
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a pasture or deck", KitSerializer)
    def get(self, request: Request, pk: int, kit_id: int) -> object:
        return self.with_state(self.kit())

    @documented(
        "Change a pasture or deck that is not frozen", KitSerializer, body=KitChangeSerializer
    )
    def patch(self, request: Request, pk: int, kit_id: int) -> object:
        kit, body = self.kit(), self.body()
        name, text = body.get("name", kit.name), self.text_in(body, kit.text)
        equipment.change_kit(self.actor, self.row, kit, body["revision"], name, text)
        return self.with_state(kit)

    @documented("Delete a pasture or deck that is neither frozen nor chosen")
    def delete(self, request: Request, pk: int, kit_id: int) -> None:
        equipment.delete_kit(self.actor, self.row, self.kit())


class KitFile(DownloadEndpoint, KitEndpoint):
    @download("Download a deck as csv or xlsx", TYPES["csv"], TYPES["xlsx"])
    def get(self, request: Request, pk: int, kit_id: int, extension: str) -> HttpResponse:
        return files.download(queries.kits_part(self.row), self.kit(), extension).response()


class ChosenKit(Endpoint):
    model = Event
    rights = {"PUT": Right.RUN}

    @documented("Choose the event's pasture or deck", body=KitChoiceSerializer)
    def put(self, request: Request, pk: int) -> None:
        body = self.body()
        try:
            kit = queries.find_kit(self.row, body["kit"], self.access) if body["kit"] else None
        except Http404:
            raise Refused(_("This olympiad has no such equipment for this game."), "kit") from None
        equipment.use_kit(self.actor, self.row, kit, body["revision"])
