from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.models import Olympiad
from tournaments.queries.rights import Right, visible_olympiads
from tournaments.services import olympiads


class OlympiadSerializer(serializers.ModelSerializer):
    revision = Id(required=False, help_text="A change names the revision that it saw.")

    class Meta:
        model = Olympiad
        fields = ["id", "revision", *olympiads.SETTINGS]


class Olympiads(Door):
    @documented("List the olympiads that you may see", OlympiadSerializer, pages=True)
    def get(self, request: Request) -> Response:
        visible = visible_olympiads(request.user)
        return self.paged(visible, lambda rows: OlympiadSerializer(rows, many=True).data)

    @documented("Create an olympiad", OlympiadSerializer, body=OlympiadSerializer, status=201)
    def post(self, request: Request) -> Response:
        settings = self.body(OlympiadSerializer)
        settings.pop("revision", None)
        olympiad = olympiads.create_olympiad(self.actor, **settings)
        return Response(OlympiadSerializer(olympiad).data, status=201)


class OneOlympiad(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read an olympiad", OlympiadSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(OlympiadSerializer(self.row).data)

    @documented("Change an olympiad's settings", OlympiadSerializer, body=OlympiadSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        settings = self.body(OlympiadSerializer, partial=True)
        olympiads.change_olympiad(self.actor, self.row, settings.pop("revision", None), **settings)
        return self.get(request, pk)

    @documented("Delete an olympiad that has no rounds", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        olympiads.delete_olympiad(self.actor, self.row)
        return Response(status=204)


urlpatterns = [
    path("olympiads/", Olympiads.as_view()),
    path("olympiads/<int:pk>/", OneOlympiad.as_view()),
]
