"""One person in two events: their times, and a warning if they have two matches at once."""

import pytest

from tests.support.events import play, seat
from tests.support.pages import text, url
from tests.support.rounds import entry
from tournaments.entries.services.entries import NewEntry, add_entries
from tournaments.hall.queries.double_seats import double_seat_warnings
from tournaments.rounds.services import poker


def with_ada(week, name, hours, **settings):
    event = week.event(name, 0, hours, **settings)
    add_entries(week.owner, event, [NewEntry("Ada"), NewEntry(f"Rival in {name}")])
    return event


def test_the_desk_and_today_warn_until_one_match_is_over(week, web, api):
    chess, go = week.event("Chess", 2), with_ada(week, "Go", "10:00-13:00", first_table=7)
    [match] = seat(chess)
    seen = web.get(url("desk", chess)).context["page_version"]
    seat(go)
    polled = web.get(url("desk", chess), headers={"X-Seen": seen})
    assert "Also playing in Go: Ada (table 7)." in text(polled)
    for line in api.get(f"/api/v1/olympiads/{week.olympiad.pk}/today/").json()["events"]:
        assert [need["text"] for need in line["needs"]] == ["1 player is in another event too"]
    play(match, 1, 0)
    assert double_seat_warnings(go) == double_seat_warnings(chess) == []


@pytest.mark.parametrize(
    ("hours", "day", "now", "warned"),
    [
        ("10:00-13:00", 1, "10:00", False),  # tomorrow's round, published early
        ("14:00-17:00", 0, "12:00", False),
        ("14:00-17:00", 0, "13:45", True),  # chess overruns
        ("19:00-22:00", 0, "19:30", False),  # a result that was forgotten
        (None, 0, "10:00", True),
    ],
)
def test_only_matches_at_one_time_clash(week, hours, day, now, warned):
    seat(week.event("Chess", 2, "10:00-13:00"))
    seat(go := with_ada(week, "Go", hours, day=day))
    week.set_time(now)
    assert bool(double_seat_warnings(go)) == warned


def test_someone_who_is_out_of_the_poker_is_free(week):
    seat(cards := week.event("Cards", 4, format="poker", table_size=4))
    seat(go := with_ada(week, "Go", "10:00-13:00"))
    assert double_seat_warnings(go)
    poker.put_out(week.owner, entry(cards, "Ada"))
    assert double_seat_warnings(go) == []


def test_a_long_list_is_counted(week):
    seat(week.event("Chess", 8))
    seat(go := week.event("Go", 8))
    [warning] = double_seat_warnings(go)
    assert (warning.count("(table"), warning.endswith(" and 3 more.")) == (5, True)


def test_where_do_i_sit_lists_events_by_time_and_follows_a_moved_session(week, client):
    with_ada(week, "Hex", "09:00-11:00", day=2)
    go = with_ada(week, "Go", "15:00-17:00", day=1)
    page = client.get(url("find-seat", week.olympiad), {"name": "Ada"})
    shown = text(page)
    assert shown.index("Tue 20 Aug, 15:00") < shown.index("Wed 21 Aug, 09:00")
    week.session(go, "19:00-21:00", day=1)
    seen = {"X-Seen": page.context["page_version"]}
    polled = client.get(url("find-seat", week.olympiad), {"name": "Ada"}, headers=seen)
    assert "Tue 20 Aug, 19:00" in text(polled)
