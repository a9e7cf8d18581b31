"""Officials and their invitations."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.accounts.queries import link_for, officials_of, open_invitations, revision_of
from tournaments.accounts.services import invitations, officials
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.event_choice import EventIds
from tournaments.core.api.fields import Extended, Id, Revision
from tournaments.core.choices import own_events
from tournaments.core.permissions import Right
from tournaments.models import Official, Olympiad, Role
from tournaments.models.invitations import Invitation


class OfficialSerializer(serializers.Serializer):
    id = Id(read_only=True)
    olympiad = Id(source="olympiad_id", read_only=True)
    name = serializers.CharField(source="user.username", read_only=True)
    role = serializers.ChoiceField(Role.choices)
    events = EventIds()
    revision = Revision()

    def to_representation(self, instance: Official) -> dict[str, Any]:
        return super().to_representation(Extended(instance, revision=revision_of(instance)))


class InvitationSerializer(serializers.Serializer):
    id = Id(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    events = EventIds()
    note = serializers.CharField(required=False, allow_blank=True, max_length=60)
    days = serializers.IntegerField(
        write_only=True, min_value=1, max_value=invitations.MAX_DAYS, default=invitations.USUAL_DAYS
    )
    expires_at = serializers.DateTimeField(read_only=True)


class NewInvitationSerializer(InvitationSerializer):
    key = serializers.CharField(help_text="It is shown only this once.")
    link = serializers.URLField()


class InvitationKeySerializer(serializers.Serializer):
    key = serializers.CharField(max_length=100)


class Officials(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @documented("List the officials", OfficialSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(officials_of(self.row))


class OneOfficial(Endpoint):
    model = Official
    rights = {"GET": Right.OWN, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read an official", OfficialSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an official's role or events", OfficialSerializer, body=OfficialSerializer)
    def patch(self, request: Request, pk: int) -> object:
        current = {"revision": None, "role": self.row.role, "events": own_events(self.row)}
        asked = current | self.body(partial=True)
        officials.change_official(self.actor, self.row, **asked)
        return self.row

    @documented("Remove an official")
    def delete(self, request: Request, pk: int) -> None:
        officials.remove_official(self.actor, self.row)


class Invitations(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented("List the invitations that are still open", InvitationSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(open_invitations(self.row))

    @documented(
        "Create an invitation link for one official",
        NewInvitationSerializer,
        body=InvitationSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> object:
        made, key = invitations.invite(self.actor, self.row, **self.body())
        return Extended(made, key=key, link=link_for(request, key))


class OneInvitation(Endpoint):
    model = Invitation
    rights = {"DELETE": Right.OWN}

    @documented("Revoke an invitation")
    def delete(self, request: Request, pk: int) -> None:
        invitations.revoke(self.actor, self.row)


class AcceptInvitation(Endpoint):
    @documented(
        "Accept an invitation as the token's user", OfficialSerializer, body=InvitationKeySerializer
    )
    def post(self, request: Request) -> object:
        return invitations.accept(self.actor, **self.body())
