"""Helpers that make events through the services, and fixtures that any test can use."""

from decimal import Decimal

import pytest
from rest_framework.test import APIClient

from tournaments.accounts.services import accounts
from tournaments.core.entrants import entrants_of
from tournaments.entries.services import entries
from tournaments.events.services import events, olympiads
from tournaments.models import Official, User
from tournaments.results.queries.stage_results import current_stage
from tournaments.results.services import results
from tournaments.rounds.services import rounds
from tournaments.rules.entered_results import EnteredResult
from tournaments.standings.queries.standings import standings_of

NAMES = ("Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")

TWO_TILES = """[Game "Battle Sheep"]
[Player1 "{}"]
[Player2 "{}"]
[Board "a1 b1 c1 d1 a2 b2 c2 d2"]

a1 d2
"""
# By hand: each fills a row, so hexes and herds are level at four.
DRAWN = TWO_TILES + "a1-d1:4 d2-a2:4\na1-c1:3 d2-b2:3\na1-b1:2 d2-c2:2\n"
# By hand: Player1 holds the top row and b2, Player2 holds d2, a2 and c2.
FIVE_THREE = TWO_TILES + "a1-d1:8 d2-a2:15\nd1-b1:4 a2-c2:1\nb1-b2:2\nd1-c1:1\n"
# The fourth action stops short: sheep that leave d2 along the row go on to a2.
STOPS_EARLY = TWO_TILES + "a1-d1:8 d2-b2:8\n"


def make_event(owner, players=4, olympiad=None, **settings):
    """An event with its entries. `players` is a number or a list of names."""
    olympiad = olympiad or olympiads.create_olympiad(owner, name="Club night")
    usual = {"name": "Open", "game": "generic", "seed": 1}
    event = events.create_event(owner, olympiad, **usual | settings)
    if isinstance(players, int):
        players = [NAMES[n] if n < len(NAMES) else f"Player {n + 1}" for n in range(players)]
    if players:
        entries.add_entries(owner, event, [entries.NewEntry(name) for name in players])
    return event


def ids(event):
    """Entry ids by name."""
    return {name: entry for entry, name in entrants_of(event).names().items()}


def seat(event, *tables, **options):
    """Seat and publish a round, by hand if tables of names are given. Return its matches."""
    if tables:
        by_name = ids(event)
        options["tables"] = [[by_name[name] for name in table] for table in tables]
    round_ = rounds.seat_next(event.olympiad.organiser, event, **{"publish": True, **options})
    return list(round_.matches.order_by("id"))


def scores(*values, **more):
    return EnteredResult(
        scores=tuple(None if v is None else Decimal(str(v)) for v in values), **more
    )


def play(match, *values, game=1, revision=None):
    owner = match.round.stage.event.olympiad.organiser
    results.save_game(owner, match, game, scores(*values), revision)


def table(event):
    """The current standings as (rank, name, points)."""
    event.refresh_from_db()
    names = entrants_of(event).names()
    return [(r.rank, names[r.entry], r.points) for r in standings_of(current_stage(event)).rows]


def appoint(olympiad, role, name=None, only=None):
    user = User.objects.create_user(name or f"{role}-{olympiad.pk}")
    official = Official.objects.create(
        olympiad=olympiad, user=user, role=role, all_events=only is None
    )
    official.events.set(only or [])
    return user


def api_as(user):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {accounts.token_for(user.username)}")
    return client


@pytest.fixture
def owner(db):
    return User.objects.create_user("olga")


@pytest.fixture
def web(client, owner):
    """Django's test client, signed in as the owner."""
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def api(owner):
    return api_as(owner)


@pytest.fixture
def checked(django_capture_on_commit_callbacks):
    """`with checked():` runs the checks that are enqueued inside it."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
