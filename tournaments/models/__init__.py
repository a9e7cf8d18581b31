"""The tables and their constraints."""

from tournaments.models import analyses, awards, invitations, reports, schedule  # noqa: F401
from tournaments.models.accounts import User
from tournaments.models.entries import ByeRequest, Entry, KeptApart, Member, Penalty, Starter
from tournaments.models.events import Event, Stage
from tournaments.models.kits import Kit
from tournaments.models.log import Change
from tournaments.models.olympiads import Official, Olympiad, Role
from tournaments.models.people import Participant, Person
from tournaments.models.results import Check, Game, Score
from tournaments.models.rounds import Match, Round, Seat

__all__ = [
    "ByeRequest",
    "Change",
    "Check",
    "Entry",
    "Event",
    "Game",
    "KeptApart",
    "Kit",
    "Match",
    "Member",
    "Official",
    "Olympiad",
    "Participant",
    "Penalty",
    "Person",
    "Role",
    "Round",
    "Score",
    "Seat",
    "Stage",
    "Starter",
    "User",
]
