from datetime import date

import pytest
from rest_framework.test import APIClient

from tests.front_desk.week import cancel, choices, names, read, statuses
from tests.support.events import make_event, seat
from tests.support.people import columns_with
from tournaments.awards.services.groups import create_group
from tournaments.entries.services.entries import NewEntry, add_entries, enter_people, remove_entry
from tournaments.fees.queries.accounts import account_of
from tournaments.front_desk.services import bookings
from tournaments.models import Entry, Person
from tournaments.models.fees import Concession
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import Registration
from tournaments.people.services.anonymising import anonymise
from tournaments.people.services.people import add_person
from tournaments.registration.services import remove_registrations

ADA, BEN, CY = "Ada Lovelace", "Ben Okri", "Cy Twombly"


def juniors(week):
    settings = {"name": "Juniors", "max_age": 17, "age_on": date(2026, 3, 1)}
    group = create_group(week.owner, week.olympiad, **settings)
    week.olympiad.groups.filter(pk=group.pk).update(concession=True)
    week.olympiad.events.update(concession_fee=4)


def test_one_person_is_entered_for_several_events_and_sees_the_price_and_clashes(week):
    week.set(fee_cap=28)
    shirt, gift = (
        week.olympiad.extras.create(name="Shirt", price=8),
        week.olympiad.extras.create(name="Gift"),
    )
    extras = [{"extra": shirt.pk, "quantity": 2}, {"extra": gift.pk, "amount": 1.5}]
    events, version = (week.go, week.chess, week.hex), week.olympiad.token
    body = {"name": ADA, "events": choices(events), "extras": extras}
    before = APIClient().post(f"/api/v1{week.path}book/price/", body).json()
    assert week.people() == []

    price = week.book(ADA, *events, extras=extras, contact="ada@example.org").json()["price"]
    assert price == before
    # 10 + 15 + 10 is capped at 28, which is four fifths of each. The extras are outside the cap.
    assert [line["amount"] for line in price["events"]] == [8, 12, 8]
    assert (price["total"], price["capped"]) == (45.5, True)
    assert [clash["events"] for clash in price["clashes"]] == [[week.go.pk, week.chess.pk]]
    assert week.people() == names(week.hex, checked_in=False) == [ADA]
    assert account_of(week.person(ADA)).owed == 45.5
    week.olympiad.refresh_from_db()
    assert week.olympiad.token == version


@pytest.mark.parametrize(
    ("born", "fee"), [("2008-03-02", 4), ("2008-03-01", 10), ("2008-02-29", 10)]
)
def test_the_concession_follows_from_the_date_that_was_typed(week, born, fee):
    juniors(week)
    assert week.book(ADA, week.go, born=born).json()["price"]["total"] == fee
    assert account_of(week.person(ADA)).owed == fee


@pytest.mark.parametrize("short_names", [False, True])
def test_a_known_name_is_shown_exactly_what_a_new_one_is(week, short_names):
    week.set(short_names=short_names)
    juniors(week)
    ada = add_person(week.owner, week.olympiad, ADA, born=date(2015, 1, 1), contact="0123")
    Concession.objects.create(participant=ada, granted=True)
    add_entries(week.owner, week.chess, [NewEntry(ADA)])
    add_entries(week.owner, week.pairs, [NewEntry("", members=[ADA, BEN])])
    Entry.objects.filter(event=week.pairs).update(status="withdrawn")

    def shown(name):
        booked = week.book(name, week.go, week.pairs)
        seen = [booked.json(), week.change(booked, week.go, (week.pairs, CY), week.chess).json()]
        return [{**one, "name": ""} for one in seen], cancel(booked).status_code

    assert shown(ADA) == shown("Zoe Unknown")
    assert week.people() == [ADA, BEN]
    assert (names(week.chess), names(week.pairs)) == ([ADA], [f"{ADA} & {BEN}"])
    assert Person.objects.get(name=ADA).contact == "0123"


def test_a_name_that_is_entered_already(week):
    add_entries(week.owner, week.go, [NewEntry(ADA)])
    refused = week.book(ADA, week.hex, week.go)
    assert refused.json()["detail"] == f"{ADA} is already registered for Go."
    week.set(short_names=True)
    booked = week.book(ADA, week.hex, week.go)
    assert (booked.json()["name"], statuses(booked)) == (ADA, ["entered", "entered"])

    [review] = week.get("reviews")
    answer = {"entry": review["entry"], "answer": review["candidates"][0]["answer"]}
    assert week.post("reviews", answer).status_code == 204
    assert week.people() == names(week.go) == names(week.hex) == [ADA]
    assert statuses(booked) == ["entered", "entered"]
    cancel(booked)
    assert (names(week.go), names(week.hex)) == ([ADA], [])


def test_a_known_persons_details_are_one_decision_and_then_out_of_the_links_reach(week, api):
    add_person(week.owner, week.olympiad, ADA)
    booked = week.book(ADA, week.go, week.hex, born="2001-02-03")
    assert week.person(ADA).person.born is None
    [review] = week.get("reviews")
    assert "2001-02-03" in review["details"]
    api.post(f"/api/v1/entries/{week.hex.entries.get().pk}/review/", {"answer": "accept"})
    assert week.get("reviews") == []
    assert week.change(booked, week.go, born="2015-01-01").json()["born"] == "2015-01-01"
    assert week.person(ADA).person.born == date(2001, 2, 3)


def test_a_resend_makes_one_booking(week):
    first, again = (week.book(ADA, week.go, key="k" * 20) for _ in range(2))
    assert first.json() == again.json()
    assert week.book(BEN, week.go, key="k" * 20).status_code == 409
    assert week.book(BEN, week.go, key="short").status_code == 400
    assert names(week.go) == [ADA]


def test_it_is_all_or_nothing(week):
    Registration.objects.filter(event=week.hex).update(open=False)
    assert week.book(ADA, week.go, week.hex).json()["detail"].startswith("Hex: Registration for")
    assert week.book(ADA, week.go, make_event(week.owner, 0)).status_code == 400
    assert week.book(ADA, week.go, (week.pairs, "ada lovelace")).status_code == 400
    assert week.book(ADA).status_code == 400
    assert week.people() == []


def test_a_flood_is_refused_even_if_it_cancels_its_bookings(week, monkeypatch):
    monkeypatch.setattr(bookings, "MAX_PER_MINUTE", 2)
    for name in (ADA, BEN):
        cancel(week.book(name, week.go))
    assert week.book(CY, week.go).status_code == 429


def test_a_newcomer_corrects_their_name_and_details_and_keeps_their_place(week):
    Registration.objects.filter(event=week.go).update(cap=1)
    booked = week.book("Ada Lovelce", week.go, week.chess, club="Leeds", born="2001-02-03")
    waiting = week.book(BEN, week.go)
    assert (statuses(waiting), waiting.json()["price"]["total"]) == (["waiting"], 0)

    week.change(booked, week.go, week.hex, name=ADA)
    week.change(booked, week.go, week.hex, club="York", born=None)
    assert names(week.go, status="playing") == names(week.hex) == [ADA]
    assert (names(week.chess), week.get("reviews"), Person.objects.count()) == ([], [], 2)
    assert (week.person(ADA).club, week.person(ADA).person.born) == ("York", None)
    assert week.change(booked, week.go, revision=1).status_code == 409


def test_a_link_cannot_part_a_person_from_their_badge_or_paid_extras(week):
    extras = [{"extra": week.olympiad.extras.create(name="Shirt", price=8).pk}]
    booked = week.book("Ada Lovelce", week.go, extras=extras)
    week.post("badges")
    assert week.change(booked, week.go, name=ADA, extras=extras).status_code == 400
    assert week.people() == ["Ada Lovelce"]

    payment = {"amount": 18, "method": "cash", "key": "k"}
    week.desk.post(f"/api/v1/people/{week.person('Ada Lovelce').pk}/payments/", payment)
    assert (week.change(booked, week.go).status_code, cancel(booked).status_code) == (400, 400)
    assert week.change(booked, week.hex, extras=extras).status_code == 200


def test_a_partner_who_registers_too_keeps_their_paid_extras(week):
    extras = [{"extra": week.olympiad.extras.create(name="Shirt", price=8).pk}]
    week.book(ADA, (week.pairs, BEN))
    booked = week.book(BEN, (week.pairs, ADA), extras=extras)
    payment = {"amount": 18, "method": "cash", "key": "k"}
    week.desk.post(f"/api/v1/people/{week.person(BEN).pk}/payments/", payment)
    assert week.change(booked, (week.pairs, ADA)).status_code == 400


def test_a_link_cannot_change_what_is_checked_in_or_seated(week):
    shirt = week.olympiad.extras.create(name="Shirt", price=8)
    extras = [{"extra": shirt.pk}]
    booked = week.book(ADA, week.go, week.hex, extras=extras)
    week.do(ADA, "check-in")
    for events, more in [
        ([week.hex], {"extras": extras}),
        ([(week.go, BEN)], {"extras": extras}),
        ([week.go], {"extras": extras, "name": BEN}),
        ([week.go], {}),
    ]:
        assert "only at the desk" in week.change(booked, *events, **more).json()["detail"]
    assert cancel(booked).status_code == 400

    add_entries(week.owner, week.go, [NewEntry(BEN)])
    seat(week.go)
    week.go.entries.update(checked_in=False)
    assert week.change(booked, week.hex, extras=extras).status_code == 400
    assert week.change(booked, week.go, extras=extras, born="2015-01-01").status_code == 200
    assert (names(week.hex), week.person(ADA).person.born) == ([], None)


@pytest.mark.parametrize("more", ["nothing", "entered once", "paid", "badge", "another booking"])
def test_cancelling_removes_only_someone_who_is_no_more_than_the_booking(week, more):
    booked = week.book(ADA, week.go, week.hex, (week.pairs, BEN))
    ada = week.person(ADA)
    if more == "entered once":
        remove_entry(week.owner, *enter_people(week.owner, week.chess, [ada.pk]))
    elif more == "paid":
        line = {"number": 1, "amount": 5, "method": "cash", "recorded_by": week.owner}
        ada.payments.create(olympiad=week.olympiad, **line)
    elif more == "badge":
        week.do(ADA, "badge")
    elif more == "another booking":
        week.book(ADA, week.chess)
    assert cancel(booked).status_code == 204
    assert (ADA in week.people()) == (more != "nothing")
    assert APIClient().get(booked.link).status_code == 404


def test_an_arbiter_removing_a_registration_spares_a_known_partner(week):
    add_person(week.owner, week.olympiad, BEN)
    booked = week.book(ADA, week.go, (week.pairs, BEN))
    remove_registrations(week.owner, week.go, [week.go.entries.get().pk])
    assert statuses(booked) == ["removed", "entered"]
    remove_registrations(week.owner, week.pairs, [week.pairs.entries.get().pk])
    assert (week.people(), Booking.objects.count()) == ([BEN], 0)


@pytest.mark.parametrize("short_names", [False, True])
def test_two_partners_who_name_each_other_are_one_pair(week, short_names):
    week.set(short_names=short_names)
    Registration.objects.filter(event=week.pairs).update(cap=1)
    ada = week.book(ADA, (week.pairs, BEN))
    ben = week.book(BEN, week.go, (week.pairs, "ada lovelace"), born="2001-02-03")
    assert (names(week.pairs), week.people()) == ([f"{ADA} & {BEN}"], [ADA, BEN])
    assert (statuses(ben), read(ben)["price"]["total"]) == (["entered", "entered"], 20)
    assert week.person(BEN).person.born == date(2001, 2, 3)
    assert week.get("reviews") == week.get("partners") == []

    week.change(ada, (week.pairs, CY))
    assert (names(week.pairs), statuses(ben)) == ([f"{ADA} & {CY}"], ["entered", "removed"])
    assert [one["entered_as"] for one in week.get("partners")] == [""]
    week.change(ada, (week.pairs, BEN))
    assert (week.people(), week.get("partners")) == ([ADA, BEN], [])
    cancel(ben)
    assert names(week.pairs) == [f"{ADA} & {BEN}"]


def test_a_partner_who_is_entered_already_keeps_their_entry_until_the_desk_decides(week):
    ben = week.book(BEN, week.pairs)
    ada = week.book(ADA, (week.pairs, BEN))
    assert (names(week.pairs), statuses(ada)) == ([ADA, BEN], ["entered"])
    [question] = week.get("partners")
    assert week.post("partners", {"id": question["id"], "answer": "enter"}).status_code == 204
    assert (names(week.pairs), statuses(ada)) == ([f"{BEN} & {ADA}"], ["entered"])
    assert cancel(ben).status_code == 400  # it would take away Ada's place too

    week.book(CY, (week.pairs, ADA))
    [question] = week.get("partners")
    refused = week.post("partners", {"id": question["id"], "answer": "enter"})
    assert f"{ADA} has another partner" in refused.json()["detail"]
    week.post("partners", {"id": question["id"], "answer": "leave"})
    assert (names(week.pairs), week.get("partners")) == ([f"{BEN} & {ADA}", CY], [])


def test_a_partner_with_a_slip_in_their_name_is_one_decision(week):
    week.book(ADA, (week.pairs, "Benjamin Okry"))
    week.book("Benjamin Okri", (week.pairs, ADA))
    [review] = week.get("reviews")
    week.post("reviews", {"entry": review["entry"], "answer": review["candidates"][0]["answer"]})
    assert (week.pairs.entries.count(), len(week.people()), week.get("partners")) == (1, 2, [])


def test_reception_opens_and_closes_every_event_that_has_not_begun(week):
    add_entries(week.owner, week.go, [NewEntry(ADA), NewEntry(BEN)])
    seat(week.go)
    for wanted, changed, offered in [(False, 3, 0), (False, 0, 0), (True, 3, 3)]:
        assert week.post("registration", {"open": wanted}).json()["changed"] == changed
        assert len(APIClient().get(f"/api/v1{week.path}book/").json()["events"]) == offered


@pytest.mark.parametrize("name", [BEN, "Okri"])
def test_anonymising_a_partner_reaches_what_was_typed(week, name):
    booked = week.book(ADA, (week.pairs, name), contact="ada@example.org")
    anonymise(week.owner, week.person(name))
    assert columns_with("okri") == set()
    assert read(booked)["contact"] == "ada@example.org"


def test_reception_cannot_merge_away_an_entry_that_is_in_a_round(week):
    week.set(short_names=True)
    add_entries(week.owner, week.go, [NewEntry(ADA), NewEntry(BEN)])
    week.book(ADA, week.go)
    week.go.entries.update(checked_in=True)
    seat(week.go, publish=False)
    [review] = week.get("reviews")
    answer = {"entry": review["entry"], "answer": review["candidates"][0]["answer"]}
    assert "Ask an owner" in week.post("reviews", answer).json()["detail"]
    assert (week.go.entries.count(), len(week.get("reviews"))) == (3, 1)
