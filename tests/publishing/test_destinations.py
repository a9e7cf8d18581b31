"""Keeping a copy current at the host's destination. Tasks run at once, inside the sweep."""

import time
from io import StringIO
from unittest.mock import patch

import fsspec
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.publishing.copies import files_in, pages_in, publish, reachable, text_of
from tests.support.events import play
from tournaments.core.cache import clear_all, worker_heartbeats
from tournaments.models import Olympiad
from tournaments.publishing import services
from tournaments.publishing.copying import lock_on
from tournaments.publishing.destinations import Destination, configured
from tournaments.publishing.problems import NotPublished
from tournaments.publishing.queries import status_of
from tournaments.publishing.stores.remote import RemoteStore
from tournaments.publishing.stores.sftp import SftpStore
from tournaments.publishing.visitor import Visitor


def destination(olympiad, *arguments):
    out = StringIO()
    call_command("destination", olympiad.pk, *map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


@pytest.fixture
def sweep(event):
    """Each call is a minute after the last, so no pause is left. It returns the status."""
    clock = [time.time()]

    def sweep(seconds=60):
        clock[0] += seconds
        with patch.object(services, "time", wraps=time) as patched:
            patched.time = lambda: clock[0]
            services.sweep()
        worker_heartbeats.set("publishing")
        return status_of(Olympiad.objects.get(pk=event.olympiad_id))

    return sweep


def test_a_copy_on_an_sftp_server_catches_up_after_an_outage(
    event, sftp, sweep, web, api, folder, caplog
):
    olympiad, there = event.olympiad, sftp.root / "www/games"
    said = destination(olympiad, sftp.address("www/games"))
    first = sweep()
    assert first.state == "current"
    assert "entries" in " ".join(reachable(files_in(there)))

    with sftp.stopped(), patch.object(Visitor, "get") as get:
        play(event.matches[1], 1, 2)
        for _attempt in range(3):
            status = sweep()
        assert (status.state, status.current_at) == ("behind", first.current_at)
        assert not get.called
        assert caplog.text.count("is behind") == 1
        said += web.get(f"/olympiads/{olympiad.pk}/public-copy/").text
        said += api.get(f"/api/v1/olympiads/{olympiad.pk}/public-copy/").text
        assert said.count("The internet may be down") == 2
        clear_all()  # as a restart does
        assert abs(sweep().current_at - first.current_at).total_seconds() < 3600
    before = files_in(there)
    with patch.object(RemoteStore, "write", autospec=True, side_effect=RemoteStore.write) as write:
        assert sweep().state == "current"
    changed = {name for name, data in files_in(there).items() if data != before[name]}
    assert {call.args[1] for call in write.call_args_list} - {"updated.txt"} == changed - {
        "updated.txt"
    }
    assert 0 < len(changed) < len(before)
    publish(olympiad, folder)
    assert pages_in(there) == pages_in(folder)
    assert "lamb" not in said + destination(olympiad) + caplog.text

    assert "Removed" in destination(olympiad, "--remove")
    assert list(there.iterdir()) == []
    assert sweep().state == "off"


def test_a_server_that_hangs_refuses_or_is_another(event, sftp, sweep):
    olympiad = event.olympiad
    with pytest.raises(CommandError, match="refused the name, password or key"):
        destination(olympiad, sftp.address("www", "wrong"))
    assert configured() == {}
    store = SftpStore(Destination(sftp.address("www")))
    store.timeout = 0.1
    with sftp.frozen(), pytest.raises(NotPublished, match="does not answer"):
        store.read("index.html")
    store.close()
    destination(olympiad, sftp.address("www"))
    with sftp.stopped():
        (sftp.folder / "key").unlink()
    assert "not the one that answered before" in sweep().reason
    assert files_in(sftp.root) == {}


def test_another_file_system_of_fsspec(event, settings, sweep):
    settings.PUBLIC_COPIES = {event.olympiad_id: "memory://games"}
    assert sweep().state == "current"
    memory = fsspec.filesystem("memory")
    assert b"Ada Lovelace" in memory.cat_file(f"/games/events/{event.pk}.html")
    memory.rm("/games", recursive=True)  # the next update notices
    play(event.matches[1], 1, 2)
    sweep()
    assert memory.exists("/games/static/css/site.css")
    memory.rm("/games", recursive=True)
    with pytest.raises(CommandError, match="FLOCKMASTER_PUBLISH_"):
        destination(event.olympiad, "--stop")


@pytest.mark.parametrize("password", ["a/b", "12/b", "a?b", "12?b", "a#b"])
def test_a_password_that_breaks_the_address_is_never_repeated(event, settings, sweep, password):
    address = f"sftp://shepherd:{password}@127.0.0.1/www"
    with pytest.raises(CommandError, match="%2F") as failure:
        destination(event.olympiad, address)
    assert password not in str(failure.value)
    settings.PUBLIC_COPIES = {event.olympiad_id: address}
    assert sweep().reason == "The destination's address cannot be used."


@pytest.mark.sqlite_only  # on PostgreSQL, a connection can take its own lock again
def test_updates_are_gathered_wait_their_turn_and_write_no_row(event, folder, sweep):
    destination(event.olympiad, folder)
    with lock_on(Destination(str(folder))):
        assert sweep().state == "updating"
    with CaptureQueriesContext(connection) as queries:
        assert sweep().state == "current"
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    with patch.object(services, "update_copy", wraps=services.update_copy) as update:
        sweep()
        assert update.call_count == 0
        play(event.matches[1], 1, 2)
        play(event.matches[1], 2, 1, revision=1)
        sweep()
        assert update.call_count == 1
        play(event.matches[1], 3, 1, revision=2)
        assert sweep(seconds=0).state == "updating"  # it rests
        assert sweep(seconds=-3600).state == "current"  # the clock was set back


def test_the_sweep_is_free_without_a_destination(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        services.sweep()
    assert not services.worker_wanted()


def test_another_olympiad_with_the_same_number_is_not_published(event, folder, sweep):
    """As after restoring a backup from before the olympiad, and making a new one."""
    destination(event.olympiad, folder)
    sweep()
    assert "Lovelace" in text_of(folder)
    Olympiad.objects.update(created_at="2030-01-01T00:00Z")
    assert sweep().state == "off"
    assert files_in(folder) == {}
