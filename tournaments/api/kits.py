"""An event's kits: pastures, decks, or whatever its game is played with."""

from typing import Any

from django.http import Http404, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from games.base import Setup
from tournaments.api.doors import Door, Id, documented
from tournaments.errors import Refused
from tournaments.files import kits as files
from tournaments.models import Event, Kit
from tournaments.queries import kits as queries
from tournaments.queries.analyses import usual_players
from tournaments.queries.rights import Right
from tournaments.services import kits
from tournaments.services.events import checked_options


class KitSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="0 is the game's built-in one.")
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
    seed = serializers.CharField(required=False, max_length=40, help_text="Makes one at random.")
    options = serializers.DictField(required=False, help_text="For `seed`, over the event's own.")


class KitChangeSerializer(KitSourceSerializer):
    name = serializers.CharField(max_length=60, required=False)
    revision = Id()


class KitChoiceSerializer(serializers.Serializer):
    kit = Id(allow_null=True, help_text="Null is the built-in one, or none.")
    revision = Id(help_text="The event's revision that you saw.")


class KitDoor(Door):
    model = Event
    parser_classes = [JSONParser, MultiPartParser]

    def kit(self) -> Kit:
        return queries.find_kit(self.row, self.kwargs["kit_id"], self.access)

    def shown(self, kit: Kit) -> dict[str, Any]:
        in_use = queries.kit_in_use(self.row)
        return {
            "id": kit.pk or queries.BUILT_IN,
            "name": kit.name,
            "text": kit.text,
            "frozen": queries.is_frozen(self.row, kit),
            "in_use": in_use is not None and in_use.pk == kit.pk,
            "revision": kit.revision,
        }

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
            raise Refused(_("This game has nothing to make at random."), "seed")
        options = checked_options(event.engine, body.get("options", {}), event.options)
        return part.random(body["seed"], Setup(usual_players(event), options))


class EventKits(KitDoor):
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List the pastures or decks that an event can use", KitSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        listed = queries.visible_kits(self.row, self.access)
        return self.paged(listed, lambda rows: list(map(self.shown, rows)))

    @documented("Add a pasture or deck", KitSerializer, body=KitSourceSerializer, status=201)
    def post(self, request: Request, pk: int) -> Response:
        body = self.body(KitSourceSerializer)
        kit = kits.create_kit(self.actor, self.row, body["name"], self.text_in(body))
        return Response(self.shown(kit), status=201)


class OneKit(KitDoor):
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a pasture or deck", KitSerializer)
    def get(self, request: Request, pk: int, kit_id: int) -> Response:
        return Response(self.shown(self.kit()))

    @documented("Change one that is not frozen", KitSerializer, body=KitChangeSerializer)
    def patch(self, request: Request, pk: int, kit_id: int) -> Response:
        kit, body = self.kit(), self.body(KitChangeSerializer)
        name, text = body.get("name", kit.name), self.text_in(body, kit.text)
        kits.change_kit(self.actor, self.row, kit, body["revision"], name, text)
        return Response(self.shown(kit))

    @documented("Delete one that is neither frozen nor chosen", status=204)
    def delete(self, request: Request, pk: int, kit_id: int) -> Response:
        kits.delete_kit(self.actor, self.row, self.kit())
        return Response(status=204)


class KitFile(KitDoor):
    rights = {"GET": Right.VIEW}

    @documented("Download a deck as csv or xlsx", OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int, kit_id: int, extension: str) -> HttpResponse:
        return files.download(queries.kits_part(self.row), self.kit(), extension).response()


class ChosenKit(Door):
    model = Event
    rights = {"PUT": Right.RUN}

    @documented("Choose the event's pasture or deck", body=KitChoiceSerializer, status=204)
    def put(self, request: Request, pk: int) -> Response:
        body = self.body(KitChoiceSerializer)
        try:
            kit = queries.find_kit(self.row, body["kit"], self.access) if body["kit"] else None
        except Http404:
            raise Refused(_("This olympiad has no such thing for this game."), "kit") from None
        kits.use_kit(self.actor, self.row, kit, body["revision"])
        return Response(status=204)


urlpatterns = [
    path("events/<int:pk>/kit/", ChosenKit.as_view()),
    path("events/<int:pk>/kits/", EventKits.as_view()),
    path("events/<int:pk>/kits/<int:kit_id>/", OneKit.as_view()),
    path("events/<int:pk>/kits/<int:kit_id>.<slug:extension>", KitFile.as_view()),
]
