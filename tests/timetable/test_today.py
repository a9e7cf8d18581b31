"""The chief arbiter's board."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import FIVE_THREE, api_as, appoint, play, scores, seat
from tests.support.pages import text, url
from tests.support.rounds import correct, draft, first_name_wins
from tournaments.awards.services.awards import award_event
from tournaments.events.services.stages import add_stage
from tournaments.hall.services import clock, reports
from tournaments.models import Check
from tournaments.models.schedule import SignUp
from tournaments.results.services.results import save_game
from tournaments.timetable.services import add_room


def board(week, api):
    return api.get(f"/api/v1/olympiads/{week.olympiad.pk}/today/").json()["events"]


def summary(week, api):
    return [
        " ".join([line["name"], line["phase"], *(need["need"] for need in line["needs"])])
        for line in board(week, api)
    ]


def own_players(name, count=4):
    return [f"{name} {letter}" for letter in "ABCD"[:count]]


def test_an_event_through_its_day(week, api):
    chess = week.event("Chess", hours="11:00-13:00", rounds_planned=2)
    week.session(chess, "14:00-17:00")

    def at(time):
        week.set_time(time)
        return summary(week, api)

    assert at("10:00") == ["Chess next"]
    assert at("10:50") == ["Chess next seat"]
    assert at("11:10") == ["Chess late late seat"]
    matches = seat(chess)
    clock.start_clock(week.owner, matches[0].round, 30)
    play(matches[0], 1, 0)
    (line,) = board(week, api)
    keys = ("room", "round_name", "unfinished", "checked_in", "entered", "clock_ends_at")
    assert [line[key] for key in keys] == [
        "Studio",
        "Round 1 of 2",
        1,
        4,
        4,
        "2030-08-19T11:40:00Z",
    ]
    assert at("11:39") == ["Chess on"]
    assert at("11:40") == ["Chess on time_up"]
    assert at("13:10") == ["Chess overrunning time_up overrun"]
    assert at("13:50") == ["Chess overrunning time_up overrun"]
    play(matches[1], 1, 0)
    assert at("13:15") == ["Chess next"]
    assert at("14:00") == ["Chess on seat"]
    for match in seat(chess):
        play(match, 1, 1)
    week.set_time("09:00", day=3)
    assert summary(week, api) == ["Chess finished medal_tie award"]
    Check.objects.update(status=Check.Status.PLAUSIBLE)
    award_event(week.owner, chess)
    assert summary(week, api) == []


def test_an_event_with_tables_out_is_under_way_before_its_session(week, api):
    seat(week.event("Chess", hours="11:00-13:00"))
    go = week.event("Go", own_players("Go"), hours="07:00-08:00")
    week.session(go, "10:30-13:00")
    seat(go)
    assert summary(week, api) == ["Go on", "Chess on"]


def test_a_latecomer_without_a_seat_needs_someone(week, api, web):
    matches = seat(chess := week.event("Chess"))
    assert summary(week, api) == ["Chess on"]
    api.post(f"/api/v1/events/{chess.pk}/entries/", [{"name": "Zed Late", "checked_in": True}])
    [need] = board(week, api)[0]["needs"]
    assert need["text"] == "1 player has no seat"
    assert need["url"] == url("change-round", matches[0].round)
    assert "1 player is checked in and has no seat" in text(web.get(url("desk", chess)))


def test_the_clock_makes_way_for_its_need(week, web):
    clock.start_clock(week.owner, seat(week.event("Chess"))[0].round, 30)
    assert 'role="timer"' in web.get(url("today", week.olympiad)).text
    week.set_time("10:30")
    assert web.get(url("today", week.olympiad)).text.count("Time is up") == 1


def test_what_needs_a_person_comes_first_and_links_to_its_page(week, api, checked):
    seat(week.event("Calm", own_players("Calm")))
    sheep = week.event("Sheep", own_players("Sheep"), game="battle-sheep", games_per_match=1)
    flagged, reported = seat(sheep)
    with checked():
        save_game(week.owner, flagged, 1, scores(16, 2, record=FIVE_THREE))
    reports.report_game(reported.secret, reported.seats.first().entry_id, 1, scores(9, 8))
    drafted = draft(week.event("Draft"))
    (disputed,) = seat(week.event("Dispute", own_players("Dispute", 2), hours=""))
    for place, result in zip(disputed.seats.all(), (scores(1, 0), scores(0, 1)), strict=True):
        reports.report_game(disputed.secret, place.entry_id, 1, result)
    cup = week.event("Cup", format="knockout")
    first_name_wins(semis := seat(cup))
    seat(cup)
    correct(semis[1], Ben=0, Cy=1)
    cut = week.event("Cut", rounds_planned=1)
    add_stage(week.owner, cut, qualifiers=2, format="knockout")
    for match in seat(cut):
        play(match, 1, 1)
    week.event("Empty", 0)
    evening = week.event("Evening", hours="19:00-22:00")
    SignUp.objects.create(entry=evening.entries.first(), review="who")
    week.event("Tomorrow", day=1)
    assert summary(week, api) == [
        "Dispute on dispute",
        "Cup on correction",
        "Sheep on flag report",
        "Draft next publish",
        "Cut on tie",
        "Empty next players",
        "Evening next registration",
        "Calm on",
    ]
    links = {line["name"]: line["needs"][0]["url"] for line in board(week, api) if line["needs"]}
    assert links["Draft"] == url("round", drafted)
    assert links["Cut"] == url("ties", cut.stages.first())
    assert links["Evening"] == url("registration", evening)

    limited = api_as(appoint(week.olympiad, "scorer", only=[sheep, cut]))
    linked = [line["name"] for line in board(week, limited) if any(n["url"] for n in line["needs"])]
    assert linked == ["Sheep"]


def test_the_next_day_comes_once_the_last_session_has_begun(week, api):
    week.event("Unentered", 0)
    week.event("Wednesday", day=2)
    week.event("Thursday", day=3)
    week.set_time("13:00")
    assert summary(week, api) == ["Wednesday next"]


def test_a_poll_changes_with_the_time_and_costs_the_same_for_any_number_of_events(week, web):
    add_room(week.owner, week.olympiad, "Studio", range(1, 30))
    page = url("today", week.olympiad)

    def version():
        return re.search(r'data-seen="(.*?)"', web.get(page).text)[1]

    def queries_of_a_poll():
        headers = {"X-Seen": version()}
        with CaptureQueriesContext(connection) as queries:
            assert web.get(page, headers=headers).status_code == 204
        return len(queries)

    (match,) = seat(week.event("Chess", 2))
    clock.start_clock(week.owner, match.round, 30)
    few = queries_of_a_poll()
    for number in range(4):
        seat(week.event(f"Go {number}", 2))
        week.event(f"Hex {number}", 0, hours="14:00-17:00")
    assert queries_of_a_poll() == few <= 10
    before = version()
    week.set_time("10:29")
    assert version() == before
    week.set_time("10:31")
    assert "Time is up" in text(web.get(page, headers={"X-Seen": before}))
