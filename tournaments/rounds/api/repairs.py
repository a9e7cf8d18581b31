"""Seating again the matches that a correction has upset."""

from rest_framework.request import Request

from tournaments.core.api.base import documented
from tournaments.rounds.api.rounds import ResultsLostSerializer
from tournaments.rounds.services import repairs
from tournaments.standings.api.bracket import BracketEndpoint, BracketSerializer


class RepairKnockout(BracketEndpoint):
    @documented(
        "Reseat the matches that a corrected result affects, in any format",
        BracketSerializer,
        body=ResultsLostSerializer,
    )
    def post(self, request: Request, pk: int) -> object:
        repairs.repair_stage(self.actor, self.row, **self.body())
        return self.bracket()
