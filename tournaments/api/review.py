"""The arbiter's list, and their decisions."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented
from tournaments.api.results import SavedGameSerializer, saved_game_shown
from tournaments.models import Check, Event
from tournaments.queries.review import checks_to_review, with_cards
from tournaments.queries.rights import Right
from tournaments.services import checks


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=300)


class ToReview(Door):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented(
        "List the games that are flagged, or whose check failed", SavedGameSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(checks_to_review(self.row), self._shown)

    def _shown(self, listed: list[Check]) -> list[dict[str, Any]]:
        found = with_cards(self.row, listed)
        return [saved_game_shown(played, card.names, self.access) for _check, card, played in found]


class Accept(Door):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Let a flagged result stand", body=ReasonSerializer, status=204)
    def post(self, request: Request, pk: int) -> Response:
        checks.accept_check(self.actor, self.row, **self.body(ReasonSerializer))
        return Response(status=204)


class Retry(Door):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Send a failed check again", status=204)
    def post(self, request: Request, pk: int) -> Response:
        checks.retry_check(self.actor, self.row)
        return Response(status=204)


urlpatterns = [
    path("events/<int:pk>/review/", ToReview.as_view()),
    path("checks/<int:pk>/accept/", Accept.as_view()),
    path("checks/<int:pk>/retry/", Retry.as_view()),
]
