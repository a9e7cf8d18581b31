from datetime import UTC, datetime

import icalendar
import pytest

from tests.support.events import api_as, appoint, make_event
from tournaments.models import Entry, Olympiad
from tournaments.schedule.services import keep_clock_times


def add(api, event, start, end, day="2031-07-01", **more):
    body = {"day": day, "start": start, "end": end, **more}
    return api.post(f"/api/v1/events/{event.pk}/sessions/", body)


@pytest.mark.parametrize(
    ("day", "start", "end", "starts_at", "ends_at"),
    [
        ("2031-01-10", "10:00", "12:00", "2031-01-10T10:00:00Z", "2031-01-10T12:00:00Z"),
        ("2031-07-10", "10:00", "12:00", "2031-07-10T09:00:00Z", "2031-07-10T11:00:00Z"),
        # London's clocks go forward on 30 March 2031, and back on 26 October.
        ("2031-03-29", "23:00", "03:00", "2031-03-29T23:00:00Z", "2031-03-30T02:00:00Z"),
        ("2031-10-26", "01:30", "02:30", "2031-10-26T00:30:00Z", "2031-10-26T02:30:00Z"),
    ],
)
def test_times_are_in_the_olympiads_time_zone(
    api, owner, olympiad, day, start, end, starts_at, ends_at
):
    session = add(api, make_event(owner, 0, olympiad), start, end, day).json()
    assert (session["starts_at"], session["ends_at"]) == (starts_at, ends_at)
    assert (session["day"], session["start"], session["end"]) == (day, f"{start}:00", f"{end}:00")


@pytest.mark.parametrize(
    ("day", "start", "end", "field"),
    [
        ("2031-03-30", "01:30", "04:00", "start"),
        ("2031-03-29", "22:00", "01:00", "end"),
        ("2031-05-01", "10:00", "10:00:30", "end"),
        ("9999-12-31", "23:00", "01:00", "day"),
    ],
)
def test_impossible_times_are_refused(api, owner, olympiad, day, start, end, field):
    event = make_event(owner, 0, olympiad)
    assert list(add(api, event, start, end, day).json()["fields"]) == [field]
    assert not event.sessions.exists()


def test_changing_and_removing_a_session(api, web, owner, olympiad):
    event = make_event(owner, 0, olympiad)
    (pk,) = {add(api, event, "10:00", "12:00").json()["id"] for _ in range(2)}
    url = f"/api/v1/sessions/{pk}/"
    assert api.patch(url, {"room": "Hall", "revision": 1}).json()["start"] == "10:00:00"
    form = {"day": "2031-07-01", "start": "09:00", "end": "12:00", "revision": 1}
    assert "from 10:00 to 12:00. Room: Hall" in web.post(f"/sessions/{pk}/", form).text
    assert "Tue 1 Jul, 10:00" in web.get(f"/events/{event.pk}/about/").text
    assert api_as(appoint(olympiad, "arbiter", only=[])).delete(url).status_code == 403
    assert api.delete(url).status_code == 204


def test_only_overlapping_entries_clash(api, web, visitor, owner, olympiad, who):
    go = make_event(owner, ["Ada", "Ben", "Cy"], olympiad, name="Go")
    chess = make_event(owner, ["Ada", "Cy"], olympiad, name="Chess")
    later = make_event(owner, ["Ben"], olympiad)
    add(api, go, "10:00", "14:00")
    add(api, go, "10:30", "11:00")
    add(api, chess, "13:00", "15:00")
    add(api, later, "14:00", "16:00")
    chess.entries.filter(members__participant=who("Cy")).update(status=Entry.Status.WITHDRAWN)
    assert api.get(f"/api/v1/olympiads/{olympiad.pk}/clashes/").json()["results"] == [
        {"participant": who("Ada").pk, "events": [go.pk, chess.pk], "at": "2031-07-01T12:00:00Z"}
    ]
    for page in ("schedule", "people"):
        assert "Go and Chess, Tue 1 Jul, 13:00" in web.get(f"/olympiads/{olympiad.pk}/{page}/").text
    assert "Ada" not in visitor.get(f"/olympiads/{olympiad.pk}/schedule/").text


def test_calendar_feeds(api, visitor, owner, olympiad, who):
    go = make_event(owner, ["Ada Lovelace"], olympiad, name="Go; 9×9, fast")
    session = add(api, go, "10:00", "12:00", room="Hall\nEND:VEVENT").json()
    add(api, make_event(owner, ["Ben"], olympiad), "13:00", "14:00")

    def events(url):
        return icalendar.Calendar.from_ical(visitor.get(url).content).walk("VEVENT")

    first, _second = events(f"/olympiads/{olympiad.pk}/schedule.ics")
    assert (first["summary"], first["location"]) == ("Go; 9×9, fast", "Hall END:VEVENT")
    assert first["dtstart"].dt == datetime(2031, 7, 1, 9, tzinfo=UTC)
    api.patch(f"/api/v1/sessions/{session['id']}/", {"start": "11:00", "revision": 1})
    own = f"/people/{who('Ada Lovelace').pk}/schedule.ics"
    (moved,) = events("/api/v1" + own)
    assert (moved["uid"], moved["sequence"]) == (first["uid"], 1)
    Olympiad.objects.update(short_names=True)
    assert "Ada L." in visitor.get(own).text and "Lovelace" not in visitor.get(own).text
    Olympiad.objects.update(public=False)
    assert visitor.get(own).status_code == 404


def test_a_feed_without_sessions_still_has_a_component(api, visitor, owner, olympiad, who):
    # RFC 5545: a calendar needs a component (3.6), and a time zone these four properties (3.6.5).
    only_a_time_zone = (
        "BEGIN:VTIMEZONE TZID:UTC BEGIN:STANDARD DTSTART:19700101T000000 TZOFFSETFROM:+0000 "
        "TZOFFSETTO:+0000 END:STANDARD END:VTIMEZONE END:VCALENDAR"
    )

    def is_empty(path):
        texts = [visitor.get(root + path).text.replace("\r\n", " ") for root in ("", "/api/v1")]
        return all(only_a_time_zone in text and "VEVENT" not in text for text in texts)

    whole = f"/olympiads/{olympiad.pk}/schedule.ics"
    assert is_empty(whole)
    make_event(owner, ["Ada"], olympiad)
    assert is_empty(whole)
    scheduled = make_event(owner, ["Ben", "Cy"], olympiad)
    add(api, scheduled, "10:00", "12:00")
    scheduled.entries.filter(members__participant=who("Cy")).update(status=Entry.Status.WITHDRAWN)
    feeds = {name: f"/people/{who(name).pk}/schedule.ics" for name in ("Ada", "Ben", "Cy")}
    assert [name for name, path in feeds.items() if is_empty(path)] == ["Ada", "Cy"]
    assert not is_empty(whole)


def test_local_times_are_kept_when_the_time_zone_changes(api, owner, olympiad):
    pk = add(api, make_event(owner, 0, olympiad), "23:00", "01:00").json()["id"]
    olympiad.time_zone = "Asia/Tokyo"
    olympiad.save()
    keep_clock_times(olympiad, "Europe/London")
    session = api.get(f"/api/v1/sessions/{pk}/").json()
    assert (session["starts_at"], session["end"]) == ("2031-07-01T14:00:00Z", "01:00:00")
