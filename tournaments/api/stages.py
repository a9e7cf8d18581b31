"""A stage's format and scoring."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.models import Stage
from tournaments.queries.rights import Right
from tournaments.services import stages


def _points() -> serializers.ListField:
    each = serializers.DecimalField(max_digits=None, decimal_places=None)
    return serializers.ListField(child=each, required=False)


class StageSettingsSerializer(serializers.ModelSerializer):
    rounds = serializers.IntegerField(source="rounds_planned", required=False, allow_null=True)
    tiebreaks = serializers.ListField(child=serializers.CharField(), required=False)
    match_points = _points()
    place_points = _points()

    class Meta:
        model = Stage
        fields = ["rounds", *(name for name in stages.SETTINGS if name != "rounds_planned")]


class StageSerializer(StageSettingsSerializer):
    revision = Id(required=False, help_text="A change names the revision that it saw.")

    class Meta(StageSettingsSerializer.Meta):
        fields = ["id", "number", "revision", *StageSettingsSerializer.Meta.fields]
        read_only_fields = ["number"]


class OneStage(Door):
    model = Stage
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN}

    @documented("Read a stage", StageSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(StageSerializer(self.row).data)

    @documented("Change a stage's format or scoring", StageSerializer, body=StageSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        settings = self.body(StageSerializer, partial=True)
        stages.change_stage(self.actor, self.row, settings.pop("revision", None), **settings)
        return self.get(request, pk)


urlpatterns = [path("stages/<int:pk>/", OneStage.as_view())]
