import pytest
from django.apps import apps
from django.test import Client

from tournaments.events.services import olympiads
from tournaments.models import Participant
from tournaments.rules.names import fold


def columns_with(*words):
    """Returns each database column that holds one of the words."""
    return {
        f"{model.__name__}.{column}: {word}"
        for model in apps.get_models()
        for row in model._base_manager.values()
        for column, value in row.items()
        if not any(random in column for random in ("token", "secret", "password", "key"))
        or model.__name__ == "Person"
        for word in words
        if word in fold(str(value))
    }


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
