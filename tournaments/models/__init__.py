"""The tables and their constraints."""

from tournaments.models import (  # noqa: F401
    analyses,
    awards,
    invitations,
    reports,
    schedule,
    submissions,
)
from tournaments.models.accounts import User
from tournaments.models.entries import (
    ByeRequest,
    Entry,
    KeptApart,
    Member,
    Penalty,
    StageEntry,
    Starter,
)
from tournaments.models.events import Event, Stage
from tournaments.models.kits import Equipment, Kit
from tournaments.models.log import Change
from tournaments.models.olympiads import Official, Olympiad, Role
from tournaments.models.people import Participant, Person
from tournaments.models.results import Check, Game, Score
from tournaments.models.rounds import Match, Override, Round, Seat

__all__ = [
    "ByeRequest",
    "Change",
    "Check",
    "Entry",
    "Equipment",
    "Event",
    "Game",
    "KeptApart",
    "Kit",
    "Match",
    "Member",
    "Official",
    "Olympiad",
    "Override",
    "Participant",
    "Penalty",
    "Person",
    "Role",
    "Round",
    "Score",
    "Seat",
    "Stage",
    "StageEntry",
    "Starter",
    "User",
]
