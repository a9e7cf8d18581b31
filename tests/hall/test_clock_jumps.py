from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.utils import timezone

from flockmaster.processes.watchers import ClockWatcher
from tests.support.events import make_event, seat
from tournaments.hall import system_clock
from tournaments.hall.services import clock
from tournaments.models import Change, Event, Round

HOUR = 3600


@pytest.fixture(params=["boot-1", ""], ids=["with boot ids", "without"])
def laptop(request, monkeypatch):
    state = SimpleNamespace(time=1_800_000_000, uptime=500, boot=request.param)
    monkeypatch.setattr(system_clock, "offset", lambda: state.time - state.uptime)
    monkeypatch.setattr(system_clock, "boot_id", lambda: state.boot)
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(state.time, UTC))
    return state


@pytest.fixture
def round_(laptop, owner):
    round_ = seat(make_event(owner))[0].round
    clock.start_clock(owner, round_, 40)
    return round_


@pytest.fixture
def watch(round_):
    watcher = ClockWatcher()
    watcher()
    return watcher


def pass_minutes(laptop, minutes):
    laptop.time += 60 * minutes
    laptop.uptime += 60 * minutes


def minutes_left():
    return (Round.objects.get().clock_ends_at - timezone.now()).total_seconds() / 60


@pytest.mark.parametrize("jump", [HOUR, -HOUR, 3, -400 * 24 * HOUR])
def test_a_jump_leaves_the_time_left_as_it_was(laptop, watch, jump):
    pass_minutes(laptop, 10)  # awake or asleep
    version = Event.objects.get().rounds_token
    watch()
    assert (minutes_left(), Event.objects.get().rounds_token) == (30, version)
    before = system_clock.offset()
    laptop.time += jump
    watch()
    clock.undo_jump(before)  # as after a failure half way
    assert minutes_left() == 30
    assert Event.objects.get().rounds_token != version
    assert Change.objects.filter(text__contains="clock jumped").count() == 1


def test_a_clock_that_has_run_out_does_not_come_back(laptop, watch):
    pass_minutes(laptop, 45)
    laptop.time -= HOUR
    watch()
    assert minutes_left() == -5


def test_a_clock_that_is_set_just_after_a_jump_is_not_moved(laptop, watch, owner, round_):
    laptop.time += HOUR
    clock.stop_clock(owner, round_)
    clock.start_clock(owner, round_, 20)
    watch()
    assert minutes_left() == 20


@pytest.mark.parametrize("laptop", ["boot-1"], indirect=True)
def test_a_jump_while_the_site_is_stopped_or_just_before_time_is_added(laptop, round_, owner):
    laptop.time += HOUR
    ClockWatcher()()
    assert minutes_left() == 40
    laptop.time += HOUR
    clock.add_time(owner, round_, 5, Round.objects.get().clock_ends_at)
    assert minutes_left() == 45


def reboot(laptop, minutes):
    laptop.time += 60 * minutes
    laptop.uptime, laptop.boot = 30, laptop.boot and "boot-2"
    watcher = ClockWatcher()
    watcher()
    return watcher


def test_a_reboot_is_no_jump_and_a_later_jump_is_still_undone(laptop, round_):
    watch = reboot(laptop, 4)
    assert minutes_left() == 36
    laptop.time -= HOUR
    watch()
    assert minutes_left() == 36


def test_a_wrong_date_after_a_reboot_may_be_put_right(laptop, round_):
    year = 365 * 24 * 60
    watch = reboot(laptop, 4 - year)
    laptop.time += 60 * year
    watch()
    assert minutes_left() == 36


def test_the_offset_follows_the_time_of_day_alone(monkeypatch):
    before, real = system_clock.offset(), system_clock.time.time
    monkeypatch.setattr("time.time", lambda: real() + HOUR)
    assert system_clock.offset() - before == pytest.approx(HOUR, abs=60)
