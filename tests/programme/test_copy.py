from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.files.archives import document_of, full_olympiad
from tests.programme.programmes import WEEKEND, blank_olympiad, imported, timetable
from tests.support.events import api_as, appoint, make_event, seat
from tournaments.awards.services import groups
from tournaments.entries.services import entries
from tournaments.events.services import stages
from tournaments.models import Olympiad
from tournaments.models.schedule import Session

# The archive's tables that a copy has in full.
KEPT = {
    *("logos", "rooms", "extras", "kits", "custom_fields", "groups", "events", "stages"),
    *("olympiad", "sessions", "registrations", "prize_lists", "titles", "title_events"),
}


def send(api, olympiad, first_day, name="Next time"):
    body = {"name": name, "first_day": first_day}
    return api.post(f"/api/v1/olympiads/{olympiad.pk}/copy/", body, format="json")


def copied(api, olympiad, first_day, name="Next time"):
    response = send(api, olympiad, first_day, name)
    assert response.status_code == 201, response.content
    return Olympiad.objects.get(pk=response.json()["id"]), response.json()["warnings"]


@pytest.fixture
def olympiad(api, owner):
    imported(api, olympiad := blank_olympiad(owner, "Games 2027"), WEEKEND)
    return olympiad


def test_the_set_up_is_copied_and_nothing_that_happened(api, owner):
    old = full_olympiad(owner)
    Olympiad.objects.update(description="Welcome", logo_hash="abc", concession_cap=5)
    old.titles.update(repeats=True)
    old.events.get(name="Cup").prize_lists.create(group=old.groups.first(), amounts=["5.00"])
    old.events.filter(name="Sheep").update(kit=old.kits.get())
    old.kits.update(frozen=True)
    stages.add_stage(owner, make_event(owner, 0, old, name="Two"), qualifiers=4)
    old.refresh_from_db()
    before = document_of(old)["tables"]
    new, warnings = copied(api, old, "2027-01-01")

    assert document_of(old)["tables"] == before
    rows = {name: len(table["rows"]) for name, table in document_of(new)["tables"].items()}
    kept = {name for name, count in rows.items() if count and count == len(before[name]["rows"])}
    assert kept == KEPT
    assert {name for name, count in rows.items() if count} - kept == {"log"}
    same = ("description", "logo_hash", "currency", "fee_cap", "concession_cap", "time_zone")
    assert [getattr(new, name) for name in same] == [getattr(old, name) for name in same]
    assert set(new.events.values_list("awarded_at", "elsewhere", "fee")) == {
        (None, False, 10),
        (None, False, 0),
    }
    sheep, cup = new.events.get(name="Sheep"), new.events.get(name="Cup")
    title, league = (new.titles.get(kind=kind) for kind in ("pentamind", "league"))
    assert (league.kind, league.best, league.place_points) == ("league", None, ["3", "1.5"])
    assert (sheep.kit, sheep.kit.frozen) == (new.kits.get(), False)
    assert (sheep.registration.open, sheep.registration.cap) == (False, 9)
    juniors = new.groups.get(name="Juniors")
    assert (title.awarded_at, title.repeats, title.group) == (None, True, juniors)
    assert list(title.events.all()) == [cup]
    assert [prizes.group for prizes in cup.prize_lists.all()] == [None, juniors]
    assert new.groups.get(name="Medium").field == new.custom_fields.get()
    assert warnings == [
        "Ages are taken on: 1 Jan 2027 (Juniors).",
        "These were external events, and are now ordinary empty ones: Go.",
    ]
    entries.add_entries(owner, cup, [entries.NewEntry("Ada"), entries.NewEntry("Ben")])
    assert len(seat(cup)) == 1


def test_sessions_keep_their_clock_times_across_daylight_saving(api, olympiad):
    new, warnings = copied(api, olympiad, "2027-10-30")  # the clocks go back that night
    assert timetable(new) == [
        "Hex 2027-10-30 10:15-13:30 Hall",
        "Hex 2027-10-30 14:15-18:00 Hall",
        "Café Games 2027-10-31 19:00-22:30 Bar",
    ]
    assert warnings == []
    assert len(set(Session.objects.values_list("uuid"))) == 6


def test_other_weekdays_and_skipped_times_are_told(api, owner):
    imported(api, old := blank_olympiad(owner), "Event,Date,Time\nOwl,2027-08-21,01:30-02:15")
    new, (weekdays, clocks) = copied(api, old, "2028-03-26")
    assert "was a Saturday, and is a Sunday" in weekdays
    assert "check the times of: Owl" in clocks
    assert timetable(new) == ["Owl 2028-03-26 02:30-03:15"]


def test_an_age_date_moves_with_the_olympiad_or_by_whole_years(api, olympiad, owner):
    for day in (date(2027, 8, 21), date(2027, 1, 1), date(2024, 2, 29)):
        groups.create_group(owner, olympiad, name=str(day), max_age=17, age_on=day)
    new, _warnings = copied(api, olympiad, "2028-08-19")
    moved = [group.age_on for group in new.groups.all()]
    assert moved == [date(2028, 8, 19), date(2028, 1, 1), date(2025, 2, 28)]


def test_a_request_that_is_sent_twice_makes_one_copy(api, olympiad):
    new, _warnings = copied(api, olympiad, "2028-08-19")
    again = send(api, olympiad, "2028-08-19")
    assert (again.status_code, again.json()["current"]) == (409, {"id": new.pk})
    for day in ("2099-12-31", "9999-12-31", "0001-01-01"):
        assert "first_day" in send(api, olympiad, day, "Another").json()["fields"]
    assert Olympiad.objects.count() == 2


def test_a_second_owners_copy_is_their_own(web, olympiad):
    second = appoint(olympiad, "owner")
    new, _warnings = copied(api_as(second), olympiad, "2028-08-19")
    assert (new.organiser, new.officials.get().user) == (second, second)
    path = f"/olympiads/{olympiad.pk}/copy/"
    assert "your own list of people" not in web.get(path).text
    web.force_login(second, "django.contrib.auth.backends.ModelBackend")
    assert "your own list of people" in web.get(path).text


def test_the_page_offers_the_same_weekday_next_year(web, api, owner):
    imported(api, old := blank_olympiad(owner, "Games 2077"), WEEKEND.replace("2027", "2077"))
    path = f"/olympiads/{old.pk}/copy/"
    page = web.get(path)
    offered = page.context["form"].initial
    assert offered == {"name": "Games 2078", "first_day": date(2078, 8, 20)}
    form = {**offered, "csrfmiddlewaretoken": str(page.context["csrf_token"])}
    first, second = web.post(path, form), web.post(path, form)
    assert first.url == second.url == Olympiad.objects.get(name="Games 2078").get_absolute_url()
    assert "You already have one named" in web.post(path, offered).text


def test_the_queries_do_not_grow_with_the_events(api, olympiad):
    def queries(name):
        with CaptureQueriesContext(connection) as seen:
            copied(api, olympiad, "2028-08-19", name)
        return len(seen)

    few = queries("Few")
    imported(api, olympiad, "Event,Date,Time" + "".join(f"\nE{n},21 Aug,10-12" for n in range(15)))
    assert queries("Many") == few
