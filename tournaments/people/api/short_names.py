from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import EnumName, Id
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, Participant
from tournaments.people.api.people import PeopleSearchSerializer
from tournaments.people.queries import people as queries
from tournaments.people.services.short_names import Choice, RefusedChoices, choose_short_names
from tournaments.rules.short_names import NameDoubt


class ShortNameChoiceSerializer(serializers.Serializer):
    short_name = serializers.CharField(allow_blank=True, help_text="Empty to let the site choose.")
    revision = Id(required=False, help_text="The person's revision that you last read.")


class ShortNameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    short_name = serializers.CharField()
    chosen = serializers.BooleanField(help_text="True if an owner set it by hand.")
    doubt = EnumName(
        NameDoubt,
        allow_null=True,
        help_text="Why it needs checking: a guessed surname, a one-word name, or an added number.",
    )
    club = serializers.CharField()
    revision = serializers.IntegerField()


class ShortNames(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @documented(
        "List the short names, the doubtful ones first",
        ShortNameSerializer,
        query=PeopleSearchSerializer,
        pages=True,
    )
    def get(self, request: Request, pk: int) -> object:
        words = self.query().get("q", "")
        return self.paged(
            queries.short_names_of(queries.search(self.row.participants.all(), words))
        )


class OneShortName(Endpoint):
    model = Participant
    rights = {"PUT": Right.OWN}

    @documented("Set a person's short name", ShortNameSerializer, body=ShortNameChoiceSerializer)
    def put(self, request: Request, pk: int) -> object:
        body = self.body()
        choice = Choice(body["short_name"], body.get("revision"))
        try:
            choose_short_names(self.actor, self.access.olympiad, {pk: choice})
        except RefusedChoices as refusal:
            raise refusal.faults[pk] from None
        return queries.short_names_of(Participant.objects.filter(pk=pk))[0]
