"""Seating again the matches that a correction has upset."""

from django.urls import path
from rest_framework.request import Request

from tournaments.api.doors import documented
from tournaments.api.outcome import BracketDoor, BracketSerializer
from tournaments.api.rounds import ResultsLostSerializer
from tournaments.services import repairs


class RepairKnockout(BracketDoor):
    @documented(
        "Reseat the matches that a corrected result affects, in any format",
        BracketSerializer,
        body=ResultsLostSerializer,
    )
    def post(self, request: Request, pk: int) -> object:
        repairs.repair_stage(self.actor, self.row, **self.body())
        return self.bracket()


urlpatterns = [
    path("stages/<int:pk>/repair/", RepairKnockout.as_view()),
]
