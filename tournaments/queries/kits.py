"""What each game of an event is to be played with."""

from games.base import Setup
from tournaments.models import Match


def setup_for(match: Match, number: int, players: int) -> Setup:
    event = match.round.stage.event
    return Setup(players, event.options, event.kit.text if event.kit else "")
