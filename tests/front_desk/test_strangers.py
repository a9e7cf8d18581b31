"""Someone registers in another person's name."""

from datetime import date

import pytest

from tests.front_desk.week import cancel, names, statuses
from tests.support.events import seat
from tests.support.pages import text, url
from tournaments.entries.services.entries import NewEntry, add_entries
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.services.custom_fields import create_field
from tournaments.people.services.merging import merge_people
from tournaments.people.services.people import add_person

ADA, BEN, CY = "Ada Lovelace", "Ben Okri", "Cy Twombly"


def bookings(week):
    return [one["id"] for one in week.do(ADA, "check-in").json()["booked"]]


def decide_it_is_ada(week):
    [review] = week.get("reviews")
    week.post("reviews", {"entry": review["entry"], "answer": review["candidates"][0]["answer"]})


def test_the_desk_cancels_a_booking_that_the_scan_has_checked_in(week, web):
    extras = [{"extra": week.olympiad.extras.create(name="Shirt", price=8).pk}]
    week.book(ADA, week.go)
    stranger = week.book(ADA, week.chess, (week.pairs, BEN), extras=extras)
    own, other = bookings(week)
    assert week.do(ADA, "cancel-booking", booking=other).json()["owed"] == 10
    assert (week.people(), names(week.chess), names(week.pairs)) == ([ADA], [], [])
    assert week.desk.get(stranger.link).status_code == 404
    again = web.post(url("desk-cancel-booking", week.person(ADA)), {"booking": other}, follow=True)
    assert "cancelled already" in text(again)

    add_entries(week.owner, week.go, [NewEntry(CY)])
    seat(week.go)
    refused = week.do(ADA, "cancel-booking", booking=own)
    assert refused.json()["detail"].startswith("Go: They have been seated")


@pytest.mark.parametrize("how", ["desk", "cancel", "drop", "rename"])
def test_an_event_that_they_booked_themselves_stays_theirs(week, how):
    stranger = week.book(ADA, week.go, week.hex, born="2014-01-01")
    own = week.book(ADA, week.go, week.chess, born="1970-02-02")
    decide_it_is_ada(week)
    if how == "desk":
        week.do(ADA, "cancel-booking", booking=bookings(week)[0])
    elif how == "cancel":
        assert cancel(stranger).status_code == 204
    elif how == "drop":
        assert week.change(stranger, week.hex).status_code == 200
    else:
        assert week.change(stranger, week.go, name=CY).status_code == 200
    assert statuses(own) == ["entered", "entered"]
    assert names(week.go) == ([ADA, CY] if how == "rename" else [ADA])
    week.do(ADA, "cancel-booking", booking=bookings(week)[-1])
    assert ADA not in names(week.go)


def test_the_entry_then_has_the_partner_whom_they_named(week):
    week.book(ADA, (week.pairs, CY))
    week.book(ADA, (week.pairs, BEN))
    week.do(ADA, "cancel-booking", booking=bookings(week)[0])
    assert (names(week.pairs), week.people()) == ([f"{ADA} & {BEN}"], [ADA, BEN])
    assert week.get("partners") == []


def test_a_partner_whom_the_desk_added_stays_entered(week):
    week.book(ADA, week.pairs)
    week.do(ADA, "enter", events=[{"event": week.pairs.pk, "partner": BEN}])
    week.do(ADA, "cancel-booking", booking=bookings(week)[0])
    assert names(week.pairs) == [BEN]


def test_a_merge_does_not_give_a_link_the_entry_that_an_official_made(week):
    stranger = week.book(ADA, week.go)
    add_entries(week.owner, week.go, [NewEntry(CY, checked_in=False)])
    merge_people(week.owner, week.person(ADA), week.person(CY))
    assert cancel(stranger).status_code == 204
    assert names(week.go) == [ADA]


def test_a_strangers_details_make_way_for_their_own(week, web):
    school = create_field(week.owner, week.olympiad, name="School", kind="text", asked=True)
    bogus = {"club": "Bogus", "contact": "0123", "custom": {"School": "Hill"}}
    week.book(ADA, week.hex, born="2014-01-01", **bogus)
    week.book(ADA, week.go, born="1970-02-02")
    decide_it_is_ada(week)
    page = url("desk-person", week.person(ADA))
    assert "another date of birth" in text(web.get(page))
    assert values_of([week.person(ADA)])[week.person(ADA).pk] == {school: "Hill"}

    week.do(ADA, "cancel-booking", booking=bookings(week)[0], not_theirs=True)
    ada = week.person(ADA)
    assert (ada.person.born, ada.person.contact, ada.club) == (date(1970, 2, 2), "", "")
    assert not ada.custom_values.exists()
    assert "another date of birth" not in text(web.get(page))


@pytest.mark.parametrize("how", ["cancel", "rename"])
def test_a_link_that_gives_up_the_name_takes_its_details_along(week, how):
    stranger = week.book(ADA, week.hex, born="2014-01-01", club="Bogus")
    week.book(ADA, week.go)
    done = cancel(stranger) if how == "cancel" else week.change(stranger, week.hex, name=CY)
    assert done.status_code in (200, 204)
    assert (week.person(ADA).person.born, week.person(ADA).club) == (None, "")


def test_details_stay_if_they_were_known_before_or_the_booking_was_theirs(week):
    add_person(week.owner, week.olympiad, ADA, club="Leeds", born=date(1970, 2, 2))
    week.book(ADA, week.go, club="York")
    week.book(ADA, week.hex, born="1970-02-02")
    strangers, own = bookings(week)
    week.do(ADA, "cancel-booking", booking=strangers, not_theirs=True)
    week.do(ADA, "cancel-booking", booking=own)
    assert (week.person(ADA).club, week.person(ADA).person.born) == ("Leeds", date(1970, 2, 2))


def test_the_desk_is_told_which_events_a_cancelled_booking_took_away(week, web):
    week.book(ADA, week.go)
    week.book(ADA, week.chess)
    page = web.get(url("desk-person", week.person(ADA))).text
    assert 'data-confirm="Cancel their registration for Chess, with its extras?"' in page
    last = {"booking": bookings(week)[-1]}
    done = web.post(url("desk-cancel-booking", week.person(ADA)), last, follow=True)
    assert "They are out of Chess." in text(done)


@pytest.mark.parametrize(("wrong_years", "told"), [([1, 2, 1, 2], True), ([1, 2, 3], False)])
def test_a_date_of_birth_cannot_be_found_by_trying(week, wrong_years, told):
    week.book(ADA, week.go, born="1970-02-02")
    for year in wrong_years:
        assert cancel(week.book(ADA, week.go, born=f"197{year}-02-02")).status_code == 204
    right = week.book(ADA, week.go, born="1970-02-02")
    assert ("already registered" in right.text) == told
    if not told:
        assert names(week.go) == [ADA, f"{ADA} (2)"]
        decide_it_is_ada(week)
        assert names(week.go) == week.people() == [ADA]
    assert week.book(ADA, week.hex).status_code == 201
    assert names(week.hex) == [ADA]
