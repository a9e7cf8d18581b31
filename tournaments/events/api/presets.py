from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended
from tournaments.core.permissions import Right
from tournaments.events.api.events import EventSettingsSerializer
from tournaments.events.api.stages import StageSettingsSerializer
from tournaments.events.services import presets
from tournaments.models import Event


class PresetSettingsSerializer(EventSettingsSerializer):
    """The keys of a new event that the preset sets."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields() | StageSettingsSerializer().get_fields()
        return {name: field for name, field in fields.items() if name not in ("name", "seed")}


class PresetSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="Send it as `preset` when you create an event.")
    name = serializers.CharField()
    own = serializers.BooleanField(help_text="Whether you saved it.")
    summary = serializers.CharField(help_text="What it sets, or why it can no longer be used.")
    settings = PresetSettingsSerializer(allow_null=True, help_text="Null if it cannot be used.")


class NewPresetSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=60)
    replace = serializers.BooleanField(
        default=False, help_text="Without it, a name that one of yours already has gives 409."
    )


class Presets(Endpoint):
    @documented("List the built-in presets, and then your own", PresetSerializer, pages=True)
    def get(self, request: Request) -> object:
        listed = presets.presets_for(self.actor)
        return self.paged([Extended(one, settings=None) if one.problem else one for one in listed])


class OnePreset(Endpoint):
    @documented("Delete one of your own presets")
    def delete(self, request: Request, key: str) -> None:
        if not presets.delete_preset(self.actor, key):
            raise Http404


class SavePreset(Endpoint):
    model = Event
    rights = {"POST": Right.OWN}

    @documented(
        "Save an event's settings as a preset",
        PresetSerializer,
        body=NewPresetSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> object:
        return presets.save_preset(self.actor, self.row, **self.body())
