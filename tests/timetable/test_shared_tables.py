"""Events in one room at one time get different tables. The studio has tables 1 to 8."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import ids, play, seat
from tests.support.pages import text, url
from tests.support.rounds import correct, draft, entry, first_name_wins, fresh
from tournaments.core.errors import Refused
from tournaments.entries.services import entries, notes
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.models import Match, Round
from tournaments.results.services import results
from tournaments.results.services.tables import move_match
from tournaments.rounds.queries.room_warnings import room_warnings
from tournaments.rounds.services import changes, poker, repairs, rounds
from tournaments.schedule.services import change_session
from tournaments.timetable.services import add_room, change_room


@pytest.fixture(autouse=True)
def studio(week):
    return add_room(week.owner, week.olympiad, "STUDIO", range(1, 9))


def tables(matches):
    return [Match.objects.get(pk=match.pk).table for match in matches]


def warnings(event):
    event.refresh_from_db()
    return room_warnings(event)


def fix(event, name, table):
    notes.change_entry(event.olympiad.organiser, entry(event, name), 1, fixed_table=table)


@pytest.mark.parametrize(
    "settings",
    [
        *({"format": key} for key in ("swiss", "round-robin", "knockout", "double-elimination")),
        {"format": "drop-in"},
        {"format": "poker", "table_size": 4, "players": 8},
        {"sets": 2},
    ],
)
def test_every_format_takes_the_tables_that_are_left(week, settings):
    assert tables(seat(week.event("Chess", 6))) == [1, 2, 3]
    assert tables(seat(week.event("Go", **settings))) == [4, 5]
    assert tables(seat(week.event("Hex"), ["Ada", "Di"], ["Ben", "Cy"])) == [6, 7]


def test_an_event_keeps_its_tables_between_rounds_and_when_lower_ones_come_free(week):
    chess, go = week.event("Chess", rounds_planned=2), week.event("Go", rounds_planned=3)
    first_name_wins(seat(chess))
    first_name_wins(matches := seat(go))
    assert tables(matches) == [3, 4]
    first_name_wins(matches := seat(chess))
    assert tables(matches) == [1, 2]
    assert tables(seat(go)) == [3, 4]
    assert tables(seat(week.event("Hex", 6))) == [1, 2, 5]  # the chess is over


def test_other_rooms_other_days_and_rooms_without_tables_share_nothing(week):
    add_room(week.owner, week.olympiad, "Hall", [1, 2, 3])
    seat(week.event("Chess"))
    for where in ({"room": "Hall"}, {"day": 1}, {"room": "Bar"}, {"room": "Bar"}, {"hours": ""}):
        assert tables(seat(week.event("Go", **where))) == [1, 2]


@pytest.mark.parametrize(
    ("last_change", "finished", "at", "expected"),
    [
        ("12:00", 2, "14:00", [1, 2]),  # its session is over, and it has stopped
        ("13:50", 2, "14:00", [3, 4]),  # it overruns, and is between rounds
        ("12:00", 1, "14:00", [3, 4]),  # it overruns, and a table is out
        ("12:00", 1, "19:30", [1, 2]),  # that result was forgotten
    ],
)
def test_tables_are_free_after_a_session_unless_it_overruns(
    week, last_change, finished, at, expected
):
    chess, go = week.event("Chess", rounds_planned=3), week.event("Go", hours="14:00-22:00")
    matches = seat(chess)
    week.set_time(last_change)
    first_name_wins(matches[:finished])
    week.set_time(at)
    assert tables(seat(go)) == expected


def test_an_event_keeps_its_tables_over_lunch_but_not_over_the_evening(week):
    chess = week.event("Chess", rounds_planned=3)
    week.session(chess, "14:00-17:00")
    week.session(chess, "10:00-13:00", day=1)
    first_name_wins(seat(chess))
    week.set_time("13:45")
    first_name_wins(matches := seat(week.event("Go", hours="14:00-17:00", rounds_planned=1)))
    assert tables(matches) == [3, 4]
    week.set_time("19:00")
    assert tables(seat(week.event("Hex", hours="19:00-22:00"))) == [1, 2]


def test_a_round_seated_early_takes_tables_in_play_last_and_hears_of_an_overrun(week):
    seat(chess := week.event("Chess", 8))
    week.set_time("12:20")
    go = week.event("Go", 10, hours="13:30-17:00")
    assert (tables(seat(go)), warnings(go)) == ([5, 6, 7, 8, 1], [])
    week.set_time("13:20")
    assert warnings(go) == ["Chess also has a match at table 1 in STUDIO. Move one of the two."]
    assert warnings(chess) == ["Go also has a match at table 1 in STUDIO. Move one of the two."]


def test_a_round_stays_in_the_room_that_it_was_seated_for(week, client, web):
    add_room(week.owner, week.olympiad, "Hall", [21, 22])
    chess = week.event("Chess", rounds_planned=2)
    week.session(chess, "14:00-17:00", "Hall")
    morning = seat(chess)
    first_name_wins(morning)
    week.set_time("13:05")
    assert tables(seat(chess)) == [21, 22]
    assert tables(seat(week.event("Hex", hours="14:00-17:00"))) == [1, 2]
    assert "Room: Studio" in text(client.get(url("round", morning[0].round)))
    assert "Room: Hall" in text(client.get(url("tables", chess)))
    assert "Chess Room: Hall" in text(client.get(url("find-seat", week.olympiad), {"name": "Ada"}))
    for paper in ("slips", "tables"):
        assert "Round 1 · Studio" in text(web.get(f"/rounds/{morning[0].round_id}/print/{paper}/"))
    copy = import_archive(week.owner, archive_of(week.owner, week.olympiad).content, again=True)
    first = Round.objects.get(stage__event__olympiad=copy, stage__event__name="Chess", number=1)
    assert "Room: Studio" in text(client.get(url("round", first)))


def test_a_room_that_is_too_small_gets_spare_numbers_and_a_warning(week, web, api):
    add_room(week.owner, week.olympiad, "Hall", [9, 10])
    chess = week.event("Chess", 12, rounds_planned=1)
    matches, go = seat(chess), week.event("Go", 8, rounds_planned=2)
    round_ = draft(go)
    assert tables(round_.matches.order_by("id")) == [7, 8, 11, 12]
    warning = "STUDIO has too few free tables. Set up tables 11–12, or move those matches."
    warning += " The numbers in between belong to other rooms."
    for page in (url("round", round_), url("desk", go), url("today", week.olympiad)):
        assert warning in text(web.get(page))
    assert api.get(f"/api/v1/rounds/{round_.pk}/").json()["warnings"] == [warning]
    assert not rounds.publish_round(week.owner, round_)
    first_name_wins(matches)
    assert warnings(go) == ["STUDIO has no tables 11–12. You can move those matches to 1–6."]
    first_name_wins(round_.matches.all())
    assert (tables(seat(go)), warnings(go)) == ([7, 8, 1, 2], [])


def test_a_draft_holds_its_tables_and_is_numbered_again_only_if_it_lost_them(week, web):
    chess, go = week.event("Chess"), week.event("Go", hours="14:00-17:00")
    drafted = draft(chess)
    assert tables(seat(week.event("Hex", 2, rounds_planned=1))) == [3]
    week.set_time("14:00")
    assert tables(seat(go)) == [1, 2]
    assert "numbers have changed" in text(web.post(url("publish", drafted), follow=True))
    assert tables(drafted.matches.order_by("id")) == [4, 5]


def test_first_skipped_and_fixed_tables(week):
    chess = week.event("Chess", 8, first_table=6, skipped_tables=[7])
    fix(go := week.event("Go"), "Ada", 1)
    assert tables(seat(chess)) == [6, 8, 2, 3]
    assert tables(seat(go, ["Ben", "Cy"], ["Ada", "Di"])) == [4, 1]
    fix(hex_ := week.event("Hex", 2, sets=1), "Ada", 6)
    assert tables(seat(hex_)) == [5]
    assert warnings(hex_) == ["Table 6 is a player's fixed table, but Chess has it."]


def test_a_set_passes_on_at_its_own_table(week):
    chess, go = week.event("Chess", rounds_planned=1), week.event("Go", 6, sets=1)
    others, matches = seat(chess), seat(go)
    first_name_wins(others)
    first_name_wins(matches[:1])
    assert tables(matches) == [3, 3, None]


def test_an_all_play_all_published_ahead_stays_at_its_tables(week):
    seat(week.event("Chess"))
    go = week.event("Go", format="round-robin")
    assert [sorted(tables(seat(go))) for _round in range(3)] == [[3, 4]] * 3


def test_a_drop_in_keeps_the_tables_of_its_earlier_rounds(week):
    go = week.event("Go", format="drop-in")
    matches = seat(go)
    first_name_wins(matches[:1])
    assert tables(seat(go)) == [1]
    first_name_wins(matches[1:])
    assert tables(seat(week.event("Chess"))) == [3, 4]


def test_changes_to_a_published_round(week):
    chess = week.event("Chess")
    first, second = seat(chess, ["Ada", "Ben"], ["Cy", "Di"])
    (other, _second) = seat(week.event("Go"))
    entries.add_entries(week.owner, chess, [entries.NewEntry(name) for name in ("Eve", "Flo")])
    who = ids(chess)
    added = changes.add_table(week.owner, fresh(first.round), [who["Eve"], who["Flo"]])
    assert tables(added.matches) == [5]
    with pytest.raises(Refused, match="Go has a match at table 3 in STUDIO"):
        move_match(week.owner, second, 3)
    swapped = changes.swap(week.owner, fresh(first.round), who["Ada"], who["Cy"])
    assert (sorted(tables(swapped.matches)), tables([other])) == ([1, 2], [3])


def test_a_repair_does_not_take_back_a_table_that_another_event_has_now(week):
    cup = week.event("Cup", format="knockout")
    first_name_wins(semis := seat(cup))
    first_name_wins(seat(cup))
    assert tables(seat(week.event("Go"))) == [1, 2]
    correct(semis[1], Ben=0, Cy=1)
    repairs.repair_stage(week.owner, cup.stages.get(), results=1)
    assert Match.objects.get(round__stage__event=cup, round__number=2).table == 3


def test_poker_gives_up_a_broken_table_and_opens_only_free_ones(week):
    game = week.event("Poker", 5, format="poker", table_size=4)
    round_ = seat(game)[0].round
    poker.put_out(week.owner, entry(game, "Ada"))
    (left,) = tables(round_.matches.all())
    assert tables(seat(week.event("Go"))) == [3 - left, 3]
    poker.bring_back_in(week.owner, entry(game, "Ada"))
    assert sorted(tables(round_.matches.all())) == [left, 4]
    late = [entries.NewEntry(f"Late {number}") for number in range(4)]
    entries.add_entries(week.owner, game, late)
    seat(game)
    assert sorted(tables(round_.matches.all())) == [left, 4, 5]


def test_published_numbers_stay_when_the_room_or_the_session_changes(week, studio):
    chess, go = week.event("Chess"), week.event("Go", room="Bar")
    matches = [*seat(chess), *seat(go)]
    change_session(week.owner, go.sessions.get(), 1, room="Studio")
    change_room(week.owner, studio, 1, tables=range(1, 7))
    assert tables(matches) == [1, 2, 1, 2]
    assert "Chess also has matches at tables 1–2" in warnings(go)[0]
    first_name_wins(matches[2:])
    assert tables(seat(go)) == [3, 4]


def test_a_match_that_is_reopened_after_its_table_was_taken_is_warned_of(week):
    chess = week.event("Chess", 2, rounds_planned=1)
    (match,) = seat(chess)
    play(match, 1, 0)
    seat(week.event("Go"))
    results.clear_game(week.owner, match, 1, 1)
    assert tables([match]) == [1]
    assert "Go also has a match at table 1" in warnings(chess)[0]


def test_without_rooms_seating_asks_once_for_them_and_a_result_not_at_all(week, studio):
    studio.delete()
    chess = week.event("Chess")
    with CaptureQueriesContext(connection) as queries:
        first_name_wins(seat(chess))
    about = [q for q in queries if "tournaments_room" in q["sql"] or "_session" in q["sql"]]
    assert len(about) == 2  # the rooms, and the event's sessions
