"""Flagged results and failed checks, and the arbiter's decisions on them."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended
from tournaments.core.permissions import Right
from tournaments.models import Check, Event
from tournaments.results.api.games import GameSerializer, saved_game
from tournaments.results.queries.review import checks_to_review, with_match_details
from tournaments.results.services import checks


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=300)


class ToReview(Endpoint):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented(
        "List the games that are flagged, or whose check failed", GameSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        return self.paged(checks_to_review(self.row), self._games)

    def _games(self, listed: list[Check]) -> list[Extended]:
        found = with_match_details(self.row, listed)
        return [saved_game(played, detail.names, self.access) for _check, detail, played in found]


class Accept(Endpoint):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Accept a flagged result", body=ReasonSerializer)
    def post(self, request: Request, pk: int) -> None:
        checks.accept_check(self.actor, self.row, **self.body())


class Retry(Endpoint):
    model = Check
    rights = {"POST": Right.RUN}

    @documented("Retry a failed check")
    def post(self, request: Request, pk: int) -> None:
        checks.retry_check(self.actor, self.row)
