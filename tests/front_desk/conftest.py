import pytest

from tests.front_desk.week import Week


@pytest.fixture
def week(owner):
    return Week(owner)
