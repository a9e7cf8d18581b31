import pytest

from tests.support.timetable import Week


@pytest.fixture
def week(owner, monkeypatch):
    return Week(owner, monkeypatch)


@pytest.fixture
def web(week, web):
    """Signed in by the week's clock, so that the sign-in has not expired."""
    return web
