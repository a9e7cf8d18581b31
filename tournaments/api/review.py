"""Flagged results and failed checks, and the arbiter's decisions on them."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api.doors import Door, documented
from tournaments.api.fields import Extended
from tournaments.api.slips import GameSerializer, saved_game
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
        "List the games that are flagged, or whose check failed", GameSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        return self.paged(checks_to_review(self.row), self._games)

    def _games(self, listed: list[Check]) -> list[Extended]:
        found = with_cards(self.row, listed)
        return [saved_game(played, card.names, self.access) for _check, card, played in found]


class Accept(Door):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Accept a flagged result", body=ReasonSerializer)
    def post(self, request: Request, pk: int) -> None:
        checks.accept_check(self.actor, self.row, **self.body())


class Retry(Door):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Retry a failed check")
    def post(self, request: Request, pk: int) -> None:
        checks.retry_check(self.actor, self.row)


urlpatterns = [
    path("events/<int:pk>/review/", ToReview.as_view()),
    path("checks/<int:pk>/accept/", Accept.as_view()),
    path("checks/<int:pk>/retry/", Retry.as_view()),
]
