from collections.abc import Sequence

from rest_framework import exceptions, serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Number, Revision, Strings
from tournaments.core.entrants import entrants_of
from tournaments.core.permissions import Access, Right, require
from tournaments.entries.queries import entries_found
from tournaments.entries.services import entries, notes, teams
from tournaments.entries.services.entries import NewEntry, RefusedEntries
from tournaments.models import Entry, Event
from tournaments.models.events import MAX_ENTRANTS


class NewEntrySerializer(serializers.Serializer):
    name = serializers.CharField(allow_blank=True, help_text="A person's name, or a team's.")
    rating = serializers.FloatField(required=False, allow_null=True)
    club = serializers.CharField(required=False, allow_blank=True)
    country = serializers.CharField(required=False, allow_blank=True)
    members = Strings(required=False)
    namesake = serializers.BooleanField(
        required=False, help_text="True for a different person whose name is already entered."
    )
    checked_in = serializers.BooleanField(required=False)


class EntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="entrant.name")
    rating = Number(allow_null=True)
    club = serializers.CharField(source="entrant.club")
    country = serializers.CharField(source="entrant.country")
    participants = serializers.SerializerMethodField()
    status = serializers.ChoiceField(Entry.Status.choices)
    checked_in = serializers.BooleanField()
    fixed_table = serializers.SerializerMethodField(help_text="Null unless you are an official.")
    revision = serializers.IntegerField()

    def get_participants(self, entry: Extended) -> list[int]:
        return [participant for participant, _name in entry.entrant.members]

    def get_fixed_table(self, entry: Extended) -> int | None:
        return entry.fixed_table if Right.VIEW_ALL in self.context["access"].rights else None


class EntryChangeSerializer(serializers.Serializer):
    rating = serializers.FloatField(required=False, allow_null=True)
    fixed_table = Id(required=False, allow_null=True)
    revision = Revision()


class EntrySearchSerializer(serializers.Serializer):
    search = serializers.CharField(
        required=False, allow_blank=True, help_text="For officials: part of a name or a club."
    )


def with_entrants(listed: Sequence[Entry], access: Access) -> list[Extended]:
    """Adds the `entrant` that `EntrySerializer` reads to each entry, in one query."""
    assert access.event
    entrants = entrants_of(access.event, [entry.pk for entry in listed], access.short_names)
    return [Extended(entry, entrant=entrants[entry.pk]) for entry in listed]


def with_entrant(entry: Entry, access: Access) -> Extended:
    return with_entrants([entry], access)[0]


class Entries(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's entries", EntrySerializer, query=EntrySearchSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        listed = self.row.entries.all()
        if search := self.query().get("search"):
            require(self.actor, Right.VIEW_ALL, self.row)  # a search would reveal hidden surnames
            listed = entries_found(self.row, search)
        return self.paged(listed.order_by("id"), lambda rows: with_entrants(rows, self.access))

    @documented(
        "Enter one player or team, or a list of them",
        EntrySerializer,
        body=NewEntrySerializer,
        bulk=True,
        status=201,
    )
    def post(self, request: Request, pk: int) -> object:
        if not isinstance(request.data, list):
            added = entries.add_entries(self.actor, self.row, [NewEntry(**self.body())])
            return with_entrant(added[0], self.access)
        listed = self.body(many=True, max_length=MAX_ENTRANTS)
        try:
            added = entries.add_entries(self.actor, self.row, [NewEntry(**one) for one in listed])
        except RefusedEntries as refusal:
            faults = {f"{n}.{fault.field}": [fault.message] for n, fault in refusal.faults.items()}
            raise exceptions.ValidationError(faults) from refusal
        return with_entrants(added, self.access)


class OneEntry(Endpoint):
    model = Entry
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read an entry", EntrySerializer)
    def get(self, request: Request, pk: int) -> object:
        return with_entrant(self.row, self.access)

    @documented("Change a rating or a fixed table", EntrySerializer, body=EntryChangeSerializer)
    def patch(self, request: Request, pk: int) -> object:
        values = self.body()
        notes.change_entry(self.actor, self.row, values.pop("revision", None), **values)
        return with_entrant(self.row, self.access)

    @documented("Remove an entry that has not been seated")
    def delete(self, request: Request, pk: int) -> None:
        entries.remove_entry(self.actor, self.row)


class ChosenPeopleSerializer(serializers.Serializer):
    participants = serializers.ListField(child=Id(), max_length=MAX_ENTRANTS)


class TeamSerializer(serializers.Serializer):
    name = serializers.CharField(
        allow_blank=True, help_text="If empty, the members' names are used."
    )
    members = Strings()
    revision = Id(help_text="The entry's revision that you last read.")


class EnterPeople(Endpoint):
    model = Event
    rights = {"POST": Right.RUN}

    @documented(
        "Enter people from the olympiad's list, skipping those already entered",
        EntrySerializer,
        body=ChosenPeopleSerializer,
        many=True,
    )
    def post(self, request: Request, pk: int) -> object:
        chosen = self.body()["participants"]
        added = entries.enter_people(self.actor, self.row, chosen)
        return with_entrants(added, self.access)


class Team(Endpoint):
    model = Entry
    rights = {"PUT": Right.RUN}

    @documented("Change a team's name and members", EntrySerializer, body=TeamSerializer)
    def put(self, request: Request, pk: int) -> object:
        teams.change_team(self.actor, self.row, **self.body())
        return with_entrant(self.row, self.access)
