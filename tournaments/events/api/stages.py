from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Integers, Revision, Strings
from tournaments.core.permissions import Right
from tournaments.events.services import stages
from tournaments.models import Event, Stage
from tournaments.rounds.services import repairs
from tournaments.standings.queries.progress import progress_of


def _points() -> serializers.ListField:
    each = serializers.DecimalField(max_digits=None, decimal_places=None)
    return serializers.ListField(child=each, required=False)


class StageSettingsSerializer(serializers.ModelSerializer):
    rounds = serializers.IntegerField(source="rounds_planned", required=False, allow_null=True)
    tiebreaks = Strings(required=False)
    match_points = _points()
    place_points = _points()

    class Meta:
        model = Stage
        fields = ["rounds", *(name for name in stages.SETTINGS if name != "rounds_planned")]


class StageSerializer(StageSettingsSerializer):
    revision = Revision()

    class Meta(StageSettingsSerializer.Meta):
        fields = ["id", "number", "revision", "closed", *StageSettingsSerializer.Meta.fields]
        read_only_fields = ["number", "closed"]


class NewStageSerializer(StageSettingsSerializer):
    seen = Id(required=False, help_text="The current number of stages; a mismatch gives 409.")

    class Meta(StageSettingsSerializer.Meta):
        fields = ["seen", *StageSettingsSerializer.Meta.fields]


class StageLengthSerializer(serializers.Serializer):
    rounds = Id(help_text="The new total.")


class EventProgressSerializer(serializers.Serializer):
    stage = serializers.IntegerField(source="stage.pk", help_text="The id of the stage in play.")
    draft = serializers.IntegerField(source="draft.pk", allow_null=True)
    rounds_so_far = serializers.IntegerField(help_text="Send it as `seen` with the next round.")
    rounds_seated = serializers.IntegerField()
    rounds_planned = serializers.IntegerField()
    open_matches = Integers()
    affected = Integers(help_text="The matches whose players are wrong after a corrected result.")
    affected_entries = Integers(help_text="The entries that wrongly qualified, or wrongly did not.")
    latecomers = serializers.IntegerField()
    stage_over = serializers.BooleanField()
    finished = serializers.BooleanField()


class LetStandSerializer(serializers.Serializer):
    reason = serializers.CharField()


class Stages(Endpoint):
    model = Event
    rights = {"POST": Right.RUN}

    @documented("Add a stage after the last", StageSerializer, body=NewStageSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return stages.add_stage(self.actor, self.row, **self.body())


class ProgressEndpoint(Endpoint):
    model = Event
    rights = {"GET": Right.SCORE, "POST": Right.RUN}


class EventProgress(ProgressEndpoint):
    @documented("Read an event's progress", EventProgressSerializer)
    def get(self, request: Request, pk: int) -> object:
        return progress_of(self.row)


class LetStand(ProgressEndpoint):
    @documented(
        "Keep the matches that a corrected result affects",
        EventProgressSerializer,
        body=LetStandSerializer,
    )
    def post(self, request: Request, pk: int) -> object:
        repairs.let_stand(self.actor, self.row, **self.body())
        return progress_of(self.row)


class StageLength(Endpoint):
    model = Stage
    rights = {"PUT": Right.RUN}

    @documented("Add or drop rounds", StageSerializer, body=StageLengthSerializer)
    def put(self, request: Request, pk: int) -> object:
        stages.plan_rounds(self.actor, self.row, **self.body())
        return self.row


class OneStage(Endpoint):
    model = Stage
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a stage", StageSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change a stage's format or scoring", StageSerializer, body=StageSerializer)
    def patch(self, request: Request, pk: int) -> object:
        stages.change_stage(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Remove a later stage that has not been seated")
    def delete(self, request: Request, pk: int) -> None:
        stages.remove_stage(self.actor, self.row)
