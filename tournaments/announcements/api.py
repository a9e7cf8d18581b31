from rest_framework import serializers
from rest_framework.request import Request

from tournaments.announcements import services
from tournaments.announcements.queries import not_ended, showing
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad
from tournaments.models.announcements import MAX_LENGTH, Announcement

A_YEAR = 365 * 24 * 60


class AnnouncementSerializer(serializers.Serializer):
    id = Id()
    event = Id(source="event_id", allow_null=True, help_text="Null if it is to everyone.")
    text = serializers.CharField()
    at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(allow_null=True)


class NewAnnouncementSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_LENGTH)
    minutes = serializers.IntegerField(
        min_value=1,
        max_value=A_YEAR,
        default=60,
        allow_null=True,
        help_text="How long it shows. Null means until it is removed.",
    )


class OlympiadAnnouncements(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List all the announcements that are showing", AnnouncementSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(not_ended(self.row))

    @documented(
        "Announce to everyone", AnnouncementSerializer, body=NewAnnouncementSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        return services.announce(self.actor, self.row, **self.body())


class EventAnnouncements(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List the announcements that its players see", AnnouncementSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(showing(self.access.olympiad, [pk]))

    @documented(
        "Announce to one event", AnnouncementSerializer, body=NewAnnouncementSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        return services.announce(self.actor, self.row, **self.body())


class OneAnnouncement(Endpoint):
    model = Announcement
    rights = {"DELETE": Right.RUN}

    @documented("Remove an announcement")
    def delete(self, request: Request, pk: int) -> None:
        services.remove_announcement(self.actor, self.row)
