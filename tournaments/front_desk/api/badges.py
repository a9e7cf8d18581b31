"""The codes of badges, for those who print their own."""

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.addresses import site_address
from tournaments.core.api.base import Endpoint, documented
from tournaments.core.permissions import Right
from tournaments.front_desk.queries.badges import badges_to_print
from tournaments.front_desk.services import badges
from tournaments.models import Olympiad, Participant
from tournaments.models.front_desk import Badge


class BadgeSerializer(serializers.Serializer):
    person = serializers.IntegerField(source="participant_id")
    code = serializers.CharField()
    url = serializers.SerializerMethodField(help_text="What its QR code holds.")

    def get_url(self, badge: Badge) -> str:
        return site_address(self.context["request"]) + reverse("badge", args=[badge.code])


class NewBadgeSerializer(serializers.Serializer):
    replace = serializers.BooleanField(default=False, help_text="Stops their old code working.")


class Badges(Endpoint):
    model = Olympiad
    rights = {"GET": Right.FRONT_DESK, "POST": Right.FRONT_DESK}

    @documented("List the badges", BadgeSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(badges_to_print(self.row))

    @documented("Make a badge for everyone who has none", BadgeSerializer, many=True)
    def post(self, request: Request, pk: int) -> object:
        return badges.issue_badges(self.actor, self.row)


class OneBadge(Endpoint):
    model = Participant
    rights = {"POST": Right.FRONT_DESK}

    @documented("Make or replace a person's badge", BadgeSerializer, body=NewBadgeSerializer)
    def post(self, request: Request, pk: int) -> object:
        return badges.issue_badge(self.actor, self.row, self.body()["replace"])
