"""The data of certificates, for organisers who design their own."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.awards.api.titles import TitleEndpoint
from tournaments.awards.queries import certificates
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id
from tournaments.core.permissions import Right
from tournaments.models import Event


class CertificateSerializer(serializers.Serializer):
    participant = Id()
    name = serializers.CharField()
    medal = serializers.CharField(help_text="gold, silver, bronze, or empty for taking part.")
    shared = serializers.BooleanField()
    group = serializers.CharField()
    team = serializers.CharField()
    place = serializers.IntegerField(allow_null=True)
    field = serializers.IntegerField(allow_null=True)
    total = serializers.FloatField(allow_null=True)
    final = serializers.BooleanField()


class CertificateQuerySerializer(serializers.Serializer):
    everyone = serializers.BooleanField(default=False, help_text="Include those without a medal.")


described = documented(
    "List the data for certificates",
    CertificateSerializer,
    query=CertificateQuerySerializer,
    pages=True,
)


def _rows(batch: certificates.Batch) -> list[Extended]:
    return [Extended(one, final=batch.final) for one in batch.certificates]


class EventCertificates(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW_ALL}

    @described
    def get(self, request: Request, pk: int) -> object:
        return self.paged(_rows(certificates.for_event(self.row, **self.query())))


class TitleCertificates(TitleEndpoint):
    rights = {"GET": Right.VIEW_ALL}

    @described
    def get(self, request: Request, pk: int) -> object:
        return self.paged(_rows(certificates.for_title(self.title, **self.query())))
