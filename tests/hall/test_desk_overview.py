"""The desk's grid of tables, its warning about checks, and its clock."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from flockmaster.health import record_heartbeat
from tests.support.events import appoint, make_event, play, scores, seat
from tests.support.pages import text
from tournaments.hall.services import clock, reports
from tournaments.models import Check, Round
from tournaments.models.reports import Report
from tournaments.rounds.queries.current_round import rounds_in_play


def report(match, position, *values):
    entry = match.seats.get(position=position).entry_id
    reports.report_game(match.secret, entry, 1, scores(*values))


def test_each_table_shows_its_state(web, owner):
    event = make_event(owner, 12, format="swiss")
    done, flagged, failed, reported, disputed, _out = seat(event)
    for match, status in ((done, "plausible"), (flagged, "flagged"), (failed, "failed")):
        play(match, 1, 0)
        Check.objects.filter(game__match=match).update(status=status)
    report(reported, 0, 1, 0)
    report(disputed, 0, 1, 0)
    report(disputed, 1, 0, 1)
    page = web.get(reverse("desk", args=[event.pk]))
    (overview,) = page.context["overviews"]
    states = ["done", "flagged", "failed", "reported", "disputed", "out"]
    assert [(t.number, t.state) for t in overview.tables] == list(enumerate(states, 1))
    assert page.context["review_count"] == 3
    assert "1 disputed 1 flagged 1 check failed 1 reported 1 unfinished 1 done" in text(page)

    last = Report.objects.last()
    assert "dismissed" in web.post(reverse("dismiss-reports", args=[last.pk]), follow=True).text
    page = web.post(reverse("accept-report", args=[Report.objects.first().pk]), follow=True)
    assert [t.state for t in page.context["overviews"][0].tables[3:5]] == ["done", "out"]


def test_the_desk_warns_of_pending_checks_only_if_no_worker_takes_them(web, owner):
    event = make_event(owner)
    play(seat(event)[0], 1, 0)
    desk = reverse("desk", args=[event.pk])
    record_heartbeat(["checks"])
    page = web.get(desk)
    headers = {"X-Seen": page.context["page_version"]}
    assert "no worker" not in page.text
    assert web.get(desk, headers=headers).status_code == 204
    cache.clear()
    assert "1 result is waiting to be checked" in web.get(desk, headers=headers).text
    record_heartbeat(["checks"])
    Check.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    assert "no worker" in web.get(desk).text


def minutes_left():
    ends_at = Round.objects.get().clock_ends_at
    return ends_at and round((ends_at - timezone.now()).total_seconds() / 60)


def test_the_clock_starts_and_stops_and_a_second_click_adds_no_time(web, owner):
    url = reverse("clock", args=[seat(make_event(owner))[0].round_id])
    web.post(url, {"minutes": "40"})
    web.post(url, {"minutes": "50"})
    assert minutes_left() == 40
    add = {"action": "add", "minutes": "5", "seen": Round.objects.get().clock_ends_at.isoformat()}
    web.post(url, add)
    assert "has just been set" in web.post(url, add, follow=True).text
    web.post(url, add | {"seen": "2026-01-01"})
    assert minutes_left() == 45
    web.post(url, {"action": "stop"})
    assert minutes_left() is None


def test_time_added_after_the_end_runs_from_now(owner):
    round_ = seat(make_event(owner))[0].round
    ended = timezone.now() - timedelta(minutes=30)
    Round.objects.update(clock_ends_at=ended)
    clock.add_time(owner, round_, 5, ended)
    assert minutes_left() == 5


@pytest.mark.parametrize("minutes", ["", "0", "-5", "1441", "9" * 30, "ten"])
def test_the_clock_refuses_bad_minutes(web, owner, minutes):
    url = reverse("clock", args=[seat(make_event(owner))[0].round_id])
    assert "from 1 to 1440" in web.post(url, {"minutes": minutes}, follow=True).text
    assert minutes_left() is None


def test_the_desk_stops_and_allows_reports_from_phones(web, owner):
    event = make_event(owner)
    url = reverse("close-round", args=[seat(event)[0].round_id])
    assert "Stop reports from phones" in web.get(reverse("desk", args=[event.pk])).text
    assert "Allow reports from phones" in web.post(url, follow=True).text
    assert "Stop reports from phones" in web.post(url, {"reopen": ""}, follow=True).text


def test_a_scorer_sees_the_desk_but_runs_no_clock_and_closes_no_round(client, owner):
    event = make_event(owner)
    match = seat(event)[0]
    client.force_login(
        appoint(event.olympiad, "scorer"), "django.contrib.auth.backends.ModelBackend"
    )
    assert "Start the clock" not in client.get(reverse("desk", args=[event.pk])).text
    for name, pk in (("clock", match.round_id), ("close-round", match.round_id)):
        assert client.post(reverse(name, args=[pk]), {"minutes": 5}).status_code == 403
    assert client.post(reverse("replace-code", args=[match.pk])).status_code == 403


def test_the_current_round_of_an_all_play_all_published_ahead_is_the_one_in_play(owner):
    event = make_event(owner, 6)
    first, second, third = (seat(event) for _ in range(3))

    def current():
        event.refresh_from_db()
        return rounds_in_play(event).current.number

    play(first[0], 1, 0)
    assert current() == 1
    play(first[1], 1, 0)
    assert current() == 2
    clock.start_clock(owner, first[0].round, 10)
    assert current() == 1
    clock.start_clock(owner, third[0].round, 10)
    assert current() == 3
    assert [round_.pk for round_ in rounds_in_play(event).unfinished][1] == second[0].round_id
