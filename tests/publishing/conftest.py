import pytest

from tests.publishing.sftp_server import Sftp
from tests.support.events import make_event, play, seat


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    """Or one test's destination would be another's."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "copy"


@pytest.fixture
def event(owner):
    """Ada has beaten Ben at table 1, and Cy and Di are still playing."""
    names = ["Ada Lovelace", "Ben Okri", "Cy Twombly", "Di Botcher"]
    event = make_event(owner, names, format="swiss", rounds_planned=2, games_per_match=1)
    event.matches = seat(event, names[:2], names[2:])
    play(event.matches[0], 7, 3)
    return event


@pytest.fixture
def sftp():
    with Sftp() as server:
        yield server
