from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.awards.queries.groups import members_of, undated, without_value
from tournaments.awards.services import groups
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Revision, Strings
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, Participant
from tournaments.models.awards import Group
from tournaments.models.custom_fields import CustomField


class GroupSerializer(serializers.ModelSerializer):
    revision = Revision()
    field = serializers.PrimaryKeyRelatedField(
        queryset=CustomField.objects.all(),
        pk_field=Id(),
        required=False,
        allow_null=True,
        help_text="A custom field. Only owners are shown a private one, and its values.",
    )
    field_values = Strings(required=False, help_text="A member has one of these in `field`.")

    class Meta:
        model = Group
        fields = ["id", "revision", *groups.SETTINGS, "field", "field_values"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        private = instance.field and not instance.field.public
        if private and Right.OWN not in self.context["access"].rights:
            shown |= {"field": None, "field_values": []}
        return shown


class GroupMemberSerializer(serializers.Serializer):
    participant = Id(source="pk")
    name = serializers.CharField(source="*")


class PicksSerializer(serializers.Serializer):
    add = serializers.ListField(child=Id(), required=False, help_text="Participants' ids.")
    remove = serializers.ListField(child=Id(), required=False)


class Groups(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.OWN}

    @documented("List the groups", GroupSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.groups.select_related("field"))

    @documented("Create a group", GroupSerializer, body=GroupSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return groups.create_group(self.actor, self.row, **self.new_values())


class OneGroup(Endpoint):
    model = Group
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a group", GroupSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change a group", GroupSerializer, body=GroupSerializer)
    def patch(self, request: Request, pk: int) -> object:
        groups.change_group(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Delete a group")
    def delete(self, request: Request, pk: int) -> None:
        groups.delete_group(self.actor, self.row)


class GroupPeopleEndpoint(Endpoint):
    model = Group
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    def people(self, people: QuerySet[Participant]) -> object:
        return self.paged(people.select_related("person").order_by("person__key"))


class GroupMembers(GroupPeopleEndpoint):
    @documented("List a group's members", GroupMemberSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.people(members_of(self.row))


class GroupUndated(GroupPeopleEndpoint):
    @documented("List those left out for having no birth date", GroupMemberSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.people(undated(self.row))


class GroupWithoutValue(GroupPeopleEndpoint):
    @documented(
        "List those left out for having no value in its field", GroupMemberSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        return self.people(without_value(self.row))


class GroupPicks(GroupPeopleEndpoint):
    @documented("List a group's picks, whatever their age", GroupMemberSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.people(Participant.objects.filter(picks__group=self.row).distinct())

    @documented("Add people to a group's picks, or remove them", body=PicksSerializer)
    def post(self, request: Request, pk: int) -> None:
        groups.pick(self.actor, self.row, **self.body())
