"""Groups and their members."""

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.models import Olympiad, Participant
from tournaments.models.awards import Group
from tournaments.queries.groups import members_of, undated
from tournaments.queries.rights import Right
from tournaments.services import groups


class GroupSerializer(serializers.ModelSerializer):
    revision = Id(required=False, help_text="A change names the revision that it saw.")

    class Meta:
        model = Group
        fields = ["id", "revision", *groups.SETTINGS]


class GroupMemberSerializer(serializers.Serializer):
    participant = Id()
    name = serializers.CharField()


class PicksSerializer(serializers.Serializer):
    add = serializers.ListField(child=Id(), required=False, help_text="Participants' ids.")
    remove = serializers.ListField(child=Id(), required=False)


class Groups(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.OWN}

    @documented("List the groups", GroupSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(self.row.groups.all(), lambda rows: GroupSerializer(rows, many=True).data)

    @documented("Create a group", GroupSerializer, body=GroupSerializer, status=201)
    def post(self, request: Request, pk: int) -> Response:
        settings = self.body(GroupSerializer)
        settings.pop("revision", None)
        group = groups.create_group(self.actor, self.row, **settings)
        return Response(GroupSerializer(group).data, status=201)


class OneGroup(Door):
    model = Group
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a group", GroupSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(GroupSerializer(self.row).data)

    @documented("Change a group", GroupSerializer, body=GroupSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        settings = self.body(GroupSerializer, partial=True)
        groups.change_group(self.actor, self.row, settings.pop("revision", None), **settings)
        return self.get(request, pk)

    @documented("Delete a group", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        groups.delete_group(self.actor, self.row)
        return Response(status=204)


listing_people = documented("List some people of a group", GroupMemberSerializer, pages=True)


class GroupPeopleDoor(Door):
    model = Group
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    def people(self, people: QuerySet[Participant]) -> Response:
        return self.paged(
            people.select_related("person").order_by("person__key"),
            lambda rows: [{"participant": row.pk, "name": str(row)} for row in rows],
        )


class GroupMembers(GroupPeopleDoor):
    @listing_people
    def get(self, request: Request, pk: int) -> Response:
        """Those who belong."""
        return self.people(members_of(self.row))


class GroupUndated(GroupPeopleDoor):
    @listing_people
    def get(self, request: Request, pk: int) -> Response:
        """Those who are left out for want of a date of birth."""
        return self.people(undated(self.row))


class GroupPicks(GroupPeopleDoor):
    @listing_people
    def get(self, request: Request, pk: int) -> Response:
        """Those who are picked, whatever their age."""
        return self.people(Participant.objects.filter(picks__group=self.row).distinct())

    @documented("Pick people for a group, or take them out", body=PicksSerializer, status=204)
    def post(self, request: Request, pk: int) -> Response:
        groups.pick(self.actor, self.row, **self.body(PicksSerializer))
        return Response(status=204)


urlpatterns = [
    path("olympiads/<int:pk>/groups/", Groups.as_view()),
    path("groups/<int:pk>/", OneGroup.as_view()),
    path("groups/<int:pk>/members/", GroupMembers.as_view()),
    path("groups/<int:pk>/undated/", GroupUndated.as_view()),
    path("groups/<int:pk>/picks/", GroupPicks.as_view()),
]
