"""The models. The names imported here are public, and stay from one release to the next."""
# ruff: noqa: F401

from tournaments.models import (
    analyses,
    announcements,
    awards,
    column_choices,
    custom_fields,
    fees,
    front_desk,
    invitations,
    jobs,
    presets,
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
