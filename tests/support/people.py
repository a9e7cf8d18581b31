import pytest
from django.test import Client

from tournaments.events.services import olympiads
from tournaments.models import Participant


@pytest.fixture
def olympiad(owner):
    return olympiads.create_olympiad(owner, name="Spring games", time_zone="Europe/London")


@pytest.fixture
def secret(owner):
    """Another olympiad of the same organiser's, which is private."""
    return olympiads.create_olympiad(owner, name="Hidden retreat", public=False)


@pytest.fixture
def who(olympiad):
    """A participant by the name that they go by."""

    def find(label, at=olympiad):
        return next(p for p in Participant.objects.filter(olympiad=at) if str(p) == label)

    return find


@pytest.fixture
def visitor():
    return Client()
