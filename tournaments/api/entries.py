from collections.abc import Sequence
from typing import Any

from django.urls import path
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented, number
from tournaments.models import Entry, Event
from tournaments.models.events import MAX_ENTRANTS
from tournaments.queries.entrants import entrants_of
from tournaments.queries.entry_list import entries_found
from tournaments.queries.rights import Access, Right, require
from tournaments.services import entries, entry_notes
from tournaments.services.entries import NewEntry, RefusedEntries


class NewEntrySerializer(serializers.Serializer):
    name = serializers.CharField(allow_blank=True, help_text="A person's name, or a team's.")
    rating = serializers.FloatField(required=False, allow_null=True)
    club = serializers.CharField(required=False, allow_blank=True)
    country = serializers.CharField(required=False, allow_blank=True)
    members = serializers.ListField(child=serializers.CharField(), required=False)
    namesake = serializers.BooleanField(
        required=False, help_text="If the name is already entered, this is somebody else."
    )
    checked_in = serializers.BooleanField(required=False)


class EntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    rating = serializers.FloatField(allow_null=True)
    club = serializers.CharField()
    country = serializers.CharField()
    participants = serializers.ListField(child=serializers.IntegerField())
    status = serializers.ChoiceField(Entry.Status.choices)
    checked_in = serializers.BooleanField()
    fixed_table = serializers.IntegerField(allow_null=True, help_text="Only officials see it.")
    revision = serializers.IntegerField()


class EntryChangeSerializer(serializers.Serializer):
    rating = serializers.FloatField(required=False, allow_null=True)
    fixed_table = Id(required=False, allow_null=True)
    revision = Id(required=False, help_text="A change names the revision that it saw.")


class EntrySearchSerializer(serializers.Serializer):
    search = serializers.CharField(
        required=False, allow_blank=True, help_text="For officials: part of a name or a club."
    )


def shown(listed: Sequence[Entry], access: Access) -> list[dict[str, Any]]:
    assert access.event
    entrants = entrants_of(access.event, [entry.pk for entry in listed], access.short_names)
    return [
        {
            "id": entry.pk,
            "name": entrants[entry.pk].name,
            "rating": number(entry.rating),
            "club": entrants[entry.pk].club,
            "country": entrants[entry.pk].country,
            "participants": [participant for participant, _name in entrants[entry.pk].members],
            "status": entry.status,
            "checked_in": entry.checked_in,
            "fixed_table": entry.fixed_table if Right.INSIDE in access.rights else None,
            "revision": entry.revision,
        }
        for entry in listed
    ]


def _one_or_many(shape: type[serializers.Serializer]) -> PolymorphicProxySerializer:
    name = f"OneOrMany{shape.__name__.removesuffix('Serializer')}"
    return PolymorphicProxySerializer(name, [shape(), shape(many=True)], None, many=False)


class Entries(Door):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's entries", EntrySerializer, query=EntrySearchSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        listed = self.row.entries.all()
        if search := self.query(EntrySearchSerializer).get("search"):
            require(self.actor, Right.INSIDE, self.row)  # it would give away shortened names
            listed = entries_found(self.row, search)
        return self.paged(listed.order_by("id"), lambda rows: shown(rows, self.access))

    @documented(
        "Enter one player or team, or a list of them",
        _one_or_many(EntrySerializer),
        body=_one_or_many(NewEntrySerializer),
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        if not isinstance(request.data, list):
            new = [NewEntry(**self.body(NewEntrySerializer))]
            added = entries.add_entries(self.actor, self.row, new)
            return Response(shown(added, self.access)[0], status=201)
        listed = self.body(NewEntrySerializer, many=True, max_length=MAX_ENTRANTS)
        try:
            added = entries.add_entries(self.actor, self.row, [NewEntry(**one) for one in listed])
        except RefusedEntries as refusal:
            faults = {f"{n}.{fault.field}": [fault.message] for n, fault in refusal.faults.items()}
            raise exceptions.ValidationError(faults) from refusal
        return Response(shown(added, self.access), status=201)


class OneEntry(Door):
    model = Entry
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read an entry", EntrySerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(shown([self.row], self.access)[0])

    @documented("Change a rating or a fixed table", EntrySerializer, body=EntryChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        values = self.body(EntryChangeSerializer)
        entry_notes.change_entry(self.actor, self.row, values.pop("revision", None), **values)
        return self.get(request, pk)

    @documented("Remove an entry that has not been seated", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        entries.remove_entry(self.actor, self.row)
        return Response(status=204)


urlpatterns = [
    path("events/<int:pk>/entries/", Entries.as_view()),
    path("entries/<int:pk>/", OneEntry.as_view()),
]
