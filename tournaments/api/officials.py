"""Officials, and the invitations that make them."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.api.event_choice import EventIds
from tournaments.models import Official, Olympiad, Role
from tournaments.models.invitations import Invitation
from tournaments.queries.event_sets import own_events
from tournaments.queries.officials import link_for, officials_of, open_invitations, revision_of
from tournaments.queries.rights import Right
from tournaments.services import invitations, officials


class OfficialSerializer(serializers.Serializer):
    id = Id(read_only=True)
    olympiad = Id(read_only=True)
    name = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    events = EventIds()
    revision = Id(required=False, help_text="A change names the revision that it saw.")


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
    key = serializers.CharField(help_text="It cannot be read again.")
    link = serializers.URLField()


class InvitationKeySerializer(serializers.Serializer):
    key = serializers.CharField(max_length=100)


def _official(official: Official) -> dict[str, Any]:
    return {
        "id": official.pk,
        "olympiad": official.olympiad_id,
        "name": official.user.username,
        "role": official.role,
        "events": own_events(official),
        "revision": revision_of(official),
    }


def _invitation(invitation: Invitation) -> dict[str, Any]:
    plain = {name: getattr(invitation, name) for name in ("id", "role", "note", "expires_at")}
    return {**plain, "events": own_events(invitation)}


class Officials(Door):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @documented("List the officials", OfficialSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(officials_of(self.row), lambda rows: list(map(_official, rows)))


class OneOfficial(Door):
    model = Official
    rights = {"GET": Right.OWN, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read an official", OfficialSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_official(self.row))

    @documented("Change an official's role or events", OfficialSerializer, body=OfficialSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        standing = {"revision": None, "role": self.row.role, "events": own_events(self.row)}
        asked = standing | self.body(OfficialSerializer, partial=True)
        officials.change_official(self.actor, self.row, **asked)
        return self.get(request, pk)

    @documented("Remove an official", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        officials.remove_official(self.actor, self.row)
        return Response(status=204)


class Invitations(Door):
    model = Olympiad
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented("List the invitations that are still open", InvitationSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(open_invitations(self.row), lambda rows: list(map(_invitation, rows)))

    @documented(
        "Make a link that invites one official",
        NewInvitationSerializer,
        body=InvitationSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        made, key = invitations.invite(self.actor, self.row, **self.body(InvitationSerializer))
        return Response({**_invitation(made), "key": key, "link": link_for(request, key)}, 201)


class OneInvitation(Door):
    model = Invitation
    rights = {"DELETE": Right.OWN}

    @documented("Revoke an invitation", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        invitations.revoke(self.actor, self.row)
        return Response(status=204)


class AcceptInvitation(Door):
    @documented("Accept an invitation", OfficialSerializer, body=InvitationKeySerializer)
    def post(self, request: Request) -> Response:
        official = invitations.accept(self.actor, **self.body(InvitationKeySerializer))
        return Response(_official(official))


urlpatterns = [
    path("olympiads/<int:pk>/officials/", Officials.as_view()),
    path("officials/<int:pk>/", OneOfficial.as_view()),
    path("olympiads/<int:pk>/invitations/", Invitations.as_view()),
    path("invitations/<int:pk>/", OneInvitation.as_view()),
    path("invitations/accept/", AcceptInvitation.as_view()),
]
