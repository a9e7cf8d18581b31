from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from tournaments.about import services
from tournaments.about.queries import facts_about
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Revision
from tournaments.core.permissions import Right
from tournaments.models import Olympiad


class AboutSerializer(serializers.Serializer):
    description = serializers.CharField(allow_blank=True)
    logo = serializers.CharField(source="logo_url", read_only=True, help_text="Empty without one.")
    first_day = serializers.DateField(read_only=True, allow_null=True)
    last_day = serializers.DateField(read_only=True, allow_null=True)
    events = serializers.IntegerField(read_only=True)
    revision = Revision()

    def to_representation(self, instance: Olympiad) -> dict:
        return super().to_representation(Extended(instance, **facts_about(instance)._asdict()))


class LogoSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="A PNG, JPEG, WebP or GIF.")


class AboutOlympiad(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN}

    @documented("Read an olympiad's description, logo and dates", AboutSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an olympiad's description", AboutSerializer, body=AboutSerializer)
    def patch(self, request: Request, pk: int) -> object:
        services.change_about(self.actor, self.row, **self.edited_values())
        return self.row


class OlympiadLogo(Endpoint):
    model = Olympiad
    rights = {"POST": Right.OWN, "DELETE": Right.OWN}
    parser_classes = [MultiPartParser]

    @documented("Set an olympiad's logo", AboutSerializer, body=LogoSerializer)
    def post(self, request: Request, pk: int) -> object:
        services.change_about(self.actor, self.row, picture=self.body()["file"].read())
        return self.row

    @documented("Remove an olympiad's logo")
    def delete(self, request: Request, pk: int) -> None:
        services.remove_logo(self.actor, self.row)
