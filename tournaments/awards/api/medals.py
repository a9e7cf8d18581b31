from rest_framework import serializers
from rest_framework.request import Request

from tournaments.awards.queries.awarding import event_obstacle
from tournaments.awards.queries.medal_tables import MedalCount, by_country, by_person, winners_in
from tournaments.awards.queries.medals import EventMedals, Winner, medals_fingerprint, medals_of
from tournaments.awards.services import awards
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id
from tournaments.core.choices import all_among
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad
from tournaments.results.api.review import ReasonSerializer


class MedalHolderSerializer(serializers.Serializer):
    participant = Id()
    name = serializers.CharField()
    country = serializers.CharField()


class MedalSerializer(serializers.Serializer):
    medal = serializers.CharField(help_text="gold, silver or bronze.")
    group = Id(source="group.pk", allow_null=True, help_text="Null for the overall medals.")
    entry = Id()
    name = serializers.CharField()
    members = MedalHolderSerializer(many=True)


class EventMedalsSerializer(serializers.Serializer):
    event = Id(source="event.pk")
    name = serializers.CharField(source="event.name")
    state = serializers.CharField(
        help_text="no-results, running, provisional, finished or awarded."
    )
    final = serializers.BooleanField(source="state.final")
    awarded_at = serializers.DateTimeField(source="event.awarded_at", allow_null=True)
    medals = MedalSerializer(many=True)
    seen = serializers.CharField(required=False, help_text="For owners: send it when awarding.")
    obstacle = serializers.CharField(
        required=False, help_text="For an owner: why the medals cannot be awarded yet, if so."
    )


class HaulSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    participant = Id(allow_null=True, help_text="Null in the table by country.")
    name = serializers.CharField()
    country = serializers.CharField()
    gold = serializers.IntegerField()
    silver = serializers.IntegerField()
    bronze = serializers.IntegerField()
    total = serializers.IntegerField()
    code = serializers.CharField(
        help_text="In the table by country: ISO's code, such as FR or GB-SCT. Empty if unknown."
    )
    ranked = serializers.BooleanField(
        help_text="False for the last row by country, which counts those who have no country."
    )


class HaulQuerySerializer(serializers.Serializer):
    group = Id(required=False, help_text="This group's medals, in place of the open ones.")
    running = serializers.BooleanField(default=False, help_text="Count events under way too.")


class AwardSerializer(serializers.Serializer):
    seen = serializers.CharField(
        required=False, help_text="The `seen` that you read with the medals. If stale: 409."
    )


class PassedOverSerializer(serializers.Serializer):
    event = Id()
    detail = serializers.CharField()


class AwardedEventsSerializer(serializers.Serializer):
    awarded = serializers.ListField(child=Id())
    refused = PassedOverSerializer(many=True)


def _with_medals(found: EventMedals, **more: object) -> Extended:
    medals = [
        Extended(
            winner,
            group=group,
            members=[Extended(holder, participant=pk) for pk, holder in winner.members],
        )
        for group, winners in found.podiums
        for winner in winners
    ]
    return Extended(found, medals=medals, **more)


class MedalsEndpoint(Endpoint):
    def medals(self, events: list[Event] | None = None) -> list[EventMedals]:
        return medals_of(self.access.olympiad, events, self.access.short_names, self.access.top)

    def of_event(self) -> object:
        more = {}
        if Right.OWN in self.access.rights and not self.row.awarded_at:
            more = {"seen": medals_fingerprint(self.row), "obstacle": event_obstacle(self.row)}
        return _with_medals(self.medals([self.row])[0], **more)


class OlympiadMedals(MedalsEndpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List every event's medals", EventMedalsSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.events.all(), lambda rows: map(_with_medals, self.medals(rows)))


class MedalsByPerson(MedalsEndpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    def count(self, winners: list[Winner]) -> list[MedalCount]:
        return by_person(winners, self.access.top)

    @documented("Read a medal table", HaulSerializer, query=HaulQuerySerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        asked = self.query()
        if "group" in asked:
            all_among(self.row.groups.all(), [asked["group"]], "group")
        return self.paged(self.count(winners_in(self.medals(), **asked)))


class MedalsByCountry(MedalsByPerson):
    def count(self, winners: list[Winner]) -> list[MedalCount]:
        return by_country(winners, self.access.top, self.row.joins_uk)


class AwardFinished(Endpoint):
    model = Olympiad
    rights = {"POST": Right.OWN}

    @documented("Award the medals of every finished event", AwardedEventsSerializer)
    def post(self, request: Request, pk: int) -> object:
        awarded, refused = awards.award_finished(self.actor, self.row)
        reasons = [{"event": event.pk, "detail": why} for event, why in refused.items()]
        return {"awarded": [event.pk for event in awarded], "refused": reasons}


class MedalsOfEvent(MedalsEndpoint):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("Read an event's medals", EventMedalsSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.of_event()


class AwardEvent(MedalsEndpoint):
    model = Event
    rights = {"POST": Right.OWN}

    @documented("Award an event's medals, and lock it", EventMedalsSerializer, body=AwardSerializer)
    def post(self, request: Request, pk: int) -> object:
        awards.award_event(self.actor, self.row, self.body().get("seen", ""))
        return self.of_event()


class ReopenEvent(MedalsEndpoint):
    model = Event
    rights = {"POST": Right.OWN}

    @documented("Reopen an awarded event", EventMedalsSerializer, body=ReasonSerializer)
    def post(self, request: Request, pk: int) -> object:
        awards.reopen_event(self.actor, self.row, **self.body())
        return self.of_event()
