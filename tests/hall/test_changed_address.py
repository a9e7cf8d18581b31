import pytest
from django.urls import reverse

from flockmaster.processes import network
from flockmaster.processes.watchers import AddressWatcher
from tests.support.events import make_event, play, seat
from tests.support.pages import text
from tournaments.core.cache import clear_all

OLD, NEW = "http://192.168.1.5:8000", "http://192.168.1.77:8000"
CHANGED = "the address has changed since the slips were printed"
LOST = "Phones cannot reach this laptop"


@pytest.fixture
def matches(web, owner, settings, tmp_path):
    settings.PUBLIC_URL, settings.DATA_DIR, settings.PROGRAM = OLD, tmp_path, "./serve"
    return seat(make_event(owner))


def slips(web, matches, **query):
    return web.get(reverse("print-slips", args=[matches[0].round_id]), query)


def desk(web, matches, shown=None):
    """With `shown`, it polls as that open page does."""
    headers = {"Host": "localhost", "X-Seen": shown.context["page_version"] if shown else ""}
    return web.get(reverse("desk", args=[matches[0].round.stage.event_id]), headers=headers)


def test_the_desk_warns_until_every_slip_is_printed_again(web, matches, settings):
    slips(web, matches)
    before = desk(web, matches)
    assert CHANGED not in before.text
    settings.PUBLIC_URL = NEW
    warned = desk(web, matches, before)
    assert f"lead to {OLD}, but the site is now at {NEW}. Print the slips again" in text(warned)
    slips(web, matches, table=1)
    assert CHANGED in desk(web, matches).text
    slips(web, matches)
    after = desk(web, matches, warned)
    assert after.status_code == 200 and CHANGED not in after.text


def test_a_restart_without_hall_gets_the_command(web, matches, settings):
    slips(web, matches)
    settings.PUBLIC_URL = ""
    assert "start it with ./serve --hall" in text(desk(web, matches))


def test_no_warning_for_slips_never_printed_or_no_longer_needed(web, matches, settings):
    settings.PUBLIC_URL = NEW
    assert CHANGED not in desk(web, matches).text
    slips(web, matches)
    settings.PUBLIC_URL = OLD
    for match in matches:
        assert CHANGED in desk(web, matches).text
        play(match, 1, 0)
    assert CHANGED not in desk(web, matches).text


def test_the_desk_and_the_slips_warn_while_the_laptop_lacks_its_address(web, matches, monkeypatch):
    own = ["192.168.1.5"]
    monkeypatch.setattr(network, "hall_addresses", lambda: own)
    watch = AddressWatcher(OLD)
    watch()
    before = desk(web, matches)
    assert LOST not in before.text
    own[:] = ["192.168.1.77"]
    watch()
    assert LOST in desk(web, matches, before).text
    assert LOST in slips(web, matches).text

    clear_all()  # started again with the old --url
    watch = AddressWatcher(OLD)
    watch()
    assert LOST in desk(web, matches).text
    own.append("192.168.1.5")
    watch()
    assert LOST not in desk(web, matches).text


@pytest.mark.parametrize("url", ["", "http://laptop.example:8000", "http://192.0.2.1:8000"])
def test_an_address_that_was_never_the_laptops_own_is_not_lost(web, matches, monkeypatch, url):
    monkeypatch.setattr(network, "hall_addresses", lambda: ["192.168.1.5"])
    AddressWatcher(url)()
    assert LOST not in desk(web, matches).text
