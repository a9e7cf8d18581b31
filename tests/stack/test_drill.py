"""The short drill in both set-ups, and a check that its audit detects each kind of damage."""

from copy import deepcopy
from dataclasses import replace

import pytest

from benchmarks.drill.audit import audit
from benchmarks.drill.run import SHORT, drill
from benchmarks.drill.setups import Laptop, Server
from tests.support.servers import NotInstalled
from tests.support.stack import skip_unless_ci

pytestmark = pytest.mark.xdist_group("drill")


@pytest.fixture(scope="module")
def laptop():
    return drill(Laptop, SHORT, seed=1)


def test_the_laptop_loses_nothing(laptop):
    assert laptop.broken == []
    assert {attempt.response for attempt in laptop.attempts} == {"saved", "conflict", "refused"}
    assert any(attempt.in_doubt for attempt in laptop.attempts)


def test_the_server_loses_nothing():
    try:
        server = drill(Server, SHORT, seed=1)
    except NotInstalled as missing:
        skip_unless_ci(str(missing))
    assert server.broken == []
    assert any(attempt.in_doubt for attempt in server.attempts)


def lose_the_result(attempts, shown, last):
    del shown.games[last.entered.game]


def undo_the_correction(attempts, shown, last):
    shown.games[last.entered.game] |= shown.logs[last.entered.game][0]


def lose_its_log_line(attempts, shown, last):
    shown.logs[last.entered.game].pop()


def repeat_its_log_line(attempts, shown, last):
    shown.logs[last.entered.game].append(shown.logs[last.entered.game][-1])


def invent_a_log_line(attempts, shown, last):
    shown.logs[last.entered.game].append({"scores": ["9", "9"], "record": ""})


def acknowledge_two_edits_of_one_revision(attempts, shown, last):
    attempts.append(replace(last, entered=replace(last.entered, serial=0, scores=(9, 9))))


def keep_a_refused_result(attempts, shown, last):
    for attempt in attempts:
        if attempt.entered == last.entered:
            attempt.response, attempt.in_doubt = "conflict", False


def leave_the_check_pending(attempts, shown, last):
    shown.games[last.entered.game]["check"]["status"] = "pending"


def add_a_point(attempts, shown, last):
    shown.standings[last.entered.game.event]["rows"][0]["points"] += 1


def demote_the_leader(attempts, shown, last):
    shown.standings[last.entered.game.event]["rows"][0]["rank"] += 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lose_the_result, "it does not hold result"),
        (undo_the_correction, "it does not hold result"),
        (lose_its_log_line, "was acknowledged but not logged"),
        (repeat_its_log_line, "is in the log 2 times"),
        (invent_a_log_line, "that nobody sent"),
        (acknowledge_two_edits_of_one_revision, "were all acknowledged as revision"),
        (keep_a_refused_result, "though it was refused"),
        (leave_the_check_pending, "its verdict is pending"),
        (add_a_point, "the rank and points of"),
        (demote_the_leader, "the rank and points of"),
    ],
)
def test_the_audit_can_fail(laptop, damage, message):
    attempts, shown = deepcopy((laptop.attempts, laptop.shown))
    last = max(
        (each for each in attempts if each.response == "saved"), key=lambda each: each.revision
    )
    damage(attempts, shown, last)
    assert any(message in problem for problem in audit(attempts, shown))
