"""A live page's version changes whenever the page does, and the web server reads the same one."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.events import FIVE_THREE, ids, make_event, play, scores, seat
from tests.support.my_page import page_of
from tests.support.pages import url
from tests.support.rounds import entry
from tournaments.announcements.services import announce
from tournaments.core.live import current_versions
from tournaments.entries.services import attendance
from tournaments.events.services import events, olympiads
from tournaments.hall.services import clock, reports
from tournaments.hall.services.slip_codes import close_round
from tournaments.models import Check, Event, Match, Olympiad, Participant
from tournaments.people.services import people
from tournaments.results.services import checks, results, tables
from tournaments.rounds.services import changes, undoing

NAMES = ["Ada King", "Ben Okri", "Cy Fox", "Di Hart", "Ed Lear", "Flo Ray"]


@pytest.fixture
def event(owner):
    """With two sets, one of the three matches waits for a table."""
    return make_event(owner, NAMES, game="battle-sheep", format="swiss", games_per_match=1, sets=2)


def seat_page(name):
    who = Participant.objects.get(person__name=name)
    return f"{url('find-seat', who.olympiad)}?person={who.pk}"


def slip_page(match):
    return reverse("slip-seat", args=[match.secret, match.seats.first().entry_id])


def read(path):
    """Return the version and the live part of a visitor's page, or None if it is refused."""
    polling = {"HX-Request": "true"} if path.startswith("/me/") else {}
    page = Client().get(path, headers=polling)
    if page.status_code != 200:
        return None
    version = re.search(r'data-seen="(.*?)"', page.text)[1]
    poll = Client().get(path, headers={"X-Seen": version, **polling})
    kind, pk, marked, _age = poll["X-Live"].split()
    assert (poll.status_code, marked) == (204, version)
    assert current_versions([(kind, int(pk))]) == {(kind, int(pk)): version}
    shown = page.text.partition(version)[2]
    return version, re.sub(r'data-now="\d+"|name="csrfmiddlewaretoken" value=".*?"', "", shown)


def test_no_page_changes_under_the_same_version(owner, event):
    first, second, third = seat(event, NAMES[:2], NAMES[2:4], NAMES[4:])
    paths = [*map(seat_page, NAMES[::2]), *map(slip_page, (first, second, third))]
    paths += [page_of(event, name) + "now/" for name in NAMES]
    paths.append(reverse("slip", args=[first.secret]))
    paths += [url("tables", event), url("event", event), url("medals", event.olympiad)]
    flo, ed = Participant.objects.get(person__name="Flo Ray"), ids(event)["Ed Lear"]

    wrong = scores(16, 2, record=FIVE_THREE)

    def now(model):
        return (row := model.objects.get()), row.revision

    steps = {
        "a result, which frees a table": lambda: play(first, 16, 14),
        "a wrong record": lambda: results.save_game(owner, second, 1, wrong),
        "its check": lambda: [checks.run_check(check.pk) for check in Check.objects.all()],
        "a report": lambda: reports.report_game(third.secret, ed, 1, scores(9, 8)),
        "a dispute": lambda: reports.dispute_game(first.secret, ids(event)["Ben Okri"], 1, 1),
        "clearing": lambda: results.clear_game(owner, second, 1, 1),
        "a forfeit": lambda: results.set_absent(owner, second, {ids(event)["Di Hart"]}),
        "moving a match": lambda: tables.move_match(owner, third, 9),
        "the clock": lambda: clock.start_clock(owner, first.round, 30),
        "an announcement": lambda: announce(owner, event, "Quiet, please", 5),
        "closing the round": lambda: close_round(owner, first.round),
        "a new name": lambda: people.change_person(owner, flo, flo.revision, name="Flo Roe"),
        "short names": lambda: olympiads.change_olympiad(owner, *now(Olympiad), short_names=True),
        "the event's name": lambda: events.change_event(owner, *now(Event), name="Cup"),
        "a swap": lambda: changes.swap(owner, second.round, *(ids(event)[n] for n in NAMES[2:4])),
        "the last result": lambda: play(Match.objects.get(pk=third.pk), 9, 8),
        "a new round": lambda: seat(event),
        "taking it back": lambda: undoing.take_back(owner, Match.objects.last().round),
        "a withdrawal": lambda: attendance.withdraw(owner, entry(event, "Ada King")),
    }
    before = dict(zip(paths, map(read, paths), strict=True))
    for step, take in steps.items():
        take()
        after = dict(zip(paths, map(read, paths), strict=True))
        assert after != before, step
        for path in paths:
            if before[path] and after[path] and before[path][0] == after[path][0]:
                assert before[path][1] == after[path][1], (step, path)
        before = after


def test_a_result_outdates_only_the_seats_and_the_slip_at_its_table(owner, event):
    other = make_event(owner, NAMES[:4], event.olympiad, name="Go")
    first, second = seat(other, NAMES[:2], NAMES[2:4])
    paths = [*map(seat_page, NAMES), slip_page(first), slip_page(second), url("tables", event)]
    paths += [page_of(event, name) + "now/" for name in NAMES[1:]]
    before = list(map(read, paths))
    play(first, 1, 0)
    changed = [path for path, was in zip(paths, before, strict=True) if read(path)[0] != was[0]]
    bens_page = page_of(event, "Ben Okri") + "now/"
    assert changed == [seat_page("Ada King"), seat_page("Ben Okri"), slip_page(first), bens_page]


def test_the_versions_of_many_pages_take_no_more_queries_than_one(event, django_assert_num_queries):
    matches = seat(event)
    subjects = [("seats", one.pk) for one in Participant.objects.all()]
    subjects += [("match", match.pk) for match in matches]
    current_versions(subjects)
    with django_assert_num_queries(3 + 5):
        assert len(current_versions(subjects)) == 6 + 3


def test_an_officials_page_is_never_marked_for_sharing(web, event):
    assert "X-Live" not in web.get(url("tables", event))


def test_a_slips_page_sets_its_cookie_each_time_so_that_no_other_phone_is_given_it(client, event):
    path = slip_page(seat(event)[0])
    assert all("phone" in client.get(path).cookies for _visit in range(2))
