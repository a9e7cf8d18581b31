from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.fees.money import offer
from tests.front_desk.week import Week, choices, names, statuses
from tests.support.events import appoint, make_event, play, seat
from tests.support.pages import text, url
from tests.support.rounds import correct
from tournaments.entries.services.attendance import withdraw
from tournaments.entries.services.entries import NewEntry, add_entries
from tournaments.events.services.olympiads import create_olympiad
from tournaments.fees.services.prizes import pay_prize
from tournaments.models import Event, Official, Participant, User
from tournaments.models.schedule import Registration, Session
from tournaments.people.services.people import add_person
from tournaments.registration.services import open_all
from tournaments.rounds.queries.latecomers import Latecomers
from tournaments.standings.queries.progress import progress_of

ADA, BEN = "Ada Lovelace", "Ben Okri"


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def states(response):
    events = Event.objects.in_bulk()
    return {events[e["event"]].name: e["state"] for e in response.json()["entries"] if e["today"]}


def begin(week, event, players=4):
    add_entries(week.owner, event, [NewEntry(f"Player {n}") for n in range(players)])
    return seat(event)


def versions(week):
    week.olympiad.refresh_from_db()
    return [week.olympiad.token, *week.olympiad.events.values_list("token", flat=True)]


def test_a_scan_checks_in_for_today_and_a_second_changes_nothing(week):
    week.book(ADA, week.go, week.chess, week.hex)
    before = versions(week)
    [badge] = week.post("badges").json()
    assert versions(week) == before

    scan = week.post("scan", {"text": badge["url"]})
    assert states(scan) == {"Go": "here", "Chess": "here"}
    assert (scan.json()["owed"], len(scan.json()["clashes"])) == (35, 1)
    after = versions(week)
    assert [old != new for old, new in zip(before, after, strict=True)] == [
        False,
        True,
        True,
        False,
        False,
    ]

    lines = week.olympiad.changes.count()
    assert week.post("scan", {"text": badge["code"]}).json()["checked_in"] == []
    assert (versions(week), week.olympiad.changes.count()) == (after, lines)
    undone = week.do(ADA, "check-out", entries=scan.json()["checked_in"], arrived=True)
    assert states(undone) == {"Go": "expected", "Chess": "expected"}


@pytest.mark.parametrize(
    "layout",
    [
        str.swapcase,
        lambda url: url.translate(str.maketrans("yz:/-", "zyÖ-ß")),
        lambda url: url.translate(str.maketrans("aqzwm:/.1", "qawz,M!:&")).upper(),
    ],
    ids=["Caps Lock", "QWERTZ", "AZERTY with Caps Lock"],
)
def test_a_scanner_may_have_another_keyboard_layout(week, layout):
    week.book(ADA, week.go)
    url = week.do(ADA, "badge").json()["url"]
    page = signed_in(week.receptionist).post(
        f"{week.path}front-desk/", {"q": layout(url)}, follow=True
    )
    assert "Go Checked in." in text(page)
    assert "Owes £10.00" in text(page)


def test_it_says_what_was_not_possible(week):
    cup, done = (
        week.event("Cup", 0, 0, 5, format="knockout"),
        week.event("Done", 0, 0, 8, format="knockout"),
    )
    won = week.event("Won", 0, 0, 11)
    open_all(week.owner, week.olympiad, True)
    Registration.objects.filter(event=week.go).update(cap=1)
    week.book(BEN, week.go)
    week.book(ADA, week.go, week.chess, (week.pairs, BEN), cup, done, won)
    withdraw(week.owner, week.chess.entries.get())
    begin(week, cup)
    play(*begin(week, done, 2), 1, 0)
    Event.objects.filter(pk=won.pk).update(awarded_at=timezone.now())
    answer = week.do(ADA, "check-in")
    assert states(answer) == {
        "Go": "waiting",
        "Chess": "withdrawn",
        "Cup": "begun",
        "Done": "over",
        "Won": "awarded",
        "Pairs": "partner",
    }
    assert answer.json()["checked_in"] == []
    waiting = week.go.entries.get(status="waiting").pk
    assert week.do(ADA, "check-in", entries=[waiting]).status_code == 400
    assert states(week.do(BEN, "check-in")) == {"Go": "here", "Pairs": "here"}


def test_a_partner_counts_only_if_they_came_today_and_that_was_not_undone(week):
    week.book(ADA, (week.pairs, BEN))
    week.do(BEN, "check-in")
    week.do(BEN, "check-out", entries=[], arrived=True)
    week.person(BEN).arrivals.create(day=timezone.localdate() - timedelta(days=2))
    assert states(week.do(ADA, "check-in")) == {"Pairs": "partner"}
    both_here = week.do(ADA, "check-in", entries=[week.pairs.entries.get().pk])
    assert states(both_here) == {"Pairs": "here"}


def test_without_any_session_the_events_that_are_not_over_count(week):
    week.book(ADA, week.go, week.hex, week.chess)
    week.hex.sessions.all().delete()
    Event.objects.filter(pk=week.chess.pk).update(awarded_at=timezone.now())
    assert "Hex" not in states(week.do(ADA, "check-in"))
    Session.objects.all().delete()
    assert states(week.do(ADA, "check-in")) == {"Go": "here", "Hex": "here"}


def test_a_latecomer_shows_up_for_the_arbiter(week):
    drop_in = week.event("Drop-in", 0, 0, 5, format="drop-in")
    open_all(week.owner, week.olympiad, True)
    week.book(ADA, week.go, drop_in)
    round_ = begin(week, week.go)[0].round
    begin(week, drop_in)
    entries = week.do(ADA, "check-in").json()["entries"]
    assert "send them to the arbiter" in entries[0]["message"]
    week.go.refresh_from_db()
    assert progress_of(week.go).entrants == 5
    assert [(one.name, one.note) for one in Latecomers(round_).unseated] == [(ADA, "")]
    assert drop_in.entries.get(pk=entries[1]["entry"]).waiting_since


def test_reception_changes_nothing_for_someone_who_is_seated(week):
    begin(week, week.go, 2)
    entry = week.person("Player 0").memberships.get().entry_id
    assert week.do("Player 0", "check-out", entries=[entry]).status_code == 400
    assert week.do("Player 0", "take-out", event=week.go.pk).status_code == 400
    assert week.do("Player 0", "enter", events=choices([(week.go, ADA)])).status_code == 400
    assert week.people() == names(week.go, checked_in=True) == ["Player 0", "Player 1"]


def test_a_walk_in_is_entered_while_registration_is_closed(week):
    open_all(week.owner, week.olympiad, False)
    form = {"name": ADA, "contact": "0123", "here": "on", f"partner_{week.pairs.pk}": BEN}
    form |= {f"event_{event.pk}": "on" for event in (week.go, week.pairs)}
    desk = signed_in(week.receptionist)
    page = text(desk.post(f"{week.path}front-desk/walk-in/", form, follow=True))
    assert "Go Checked in." in page
    assert f"Not checked in until {BEN} has come too." in page
    assert "is already in the list" in text(desk.post(f"{week.path}front-desk/walk-in/", form))
    assert "0123" in text(desk.get(f"/people/{week.person(ADA).pk}/front-desk/"))

    Event.objects.filter(pk=week.hex.pk).update(awarded_at=timezone.now())
    refused = week.post("people", {"name": "Cy", "events": choices([week.go, week.hex])})
    assert (refused.json()["detail"], week.people()) == ("Hex: It is over.", [ADA, BEN])


def test_taking_one_of_a_pair_out_leaves_the_other(week):
    booked = week.book(ADA, (week.pairs, BEN))
    week.do(ADA, "take-out", event=week.pairs.pk)
    assert (names(week.pairs), statuses(booked)) == ([BEN], ["removed"])


def test_reception_sees_only_the_contact_details_given_at_this_olympiad(week):
    add_person(week.owner, create_olympiad(week.owner, name="Last year"), ADA, contact="old")
    week.book(ADA, week.go, contact="new")
    assert week.do(ADA, "check-in").json()["contacts"] == ["new"]


def test_a_second_scan_takes_few_queries_however_many_events(week):
    week.book(ADA, week.go)
    week.book(BEN, week.go, week.chess, week.pairs, week.hex)
    counts = []
    for badge in week.post("badges").json():
        week.post("scan", {"text": badge["code"]})
        with CaptureQueriesContext(connection) as made:
            week.post("scan", {"text": badge["code"]})
        counts.append(len(made))
    assert counts[0] == counts[1] <= 40


def badge_path(week, name):
    return f"/b/{week.do(name, 'badge').json()['code']}/"


def test_a_badge_gives_nothing_to_anyone_else(week):
    week.book(ADA, week.go)
    real, made_up = badge_path(week, ADA), f"/b/{'b' * 24}/"
    rival = User.objects.create_user("rival")
    make_event(rival, 0)
    for client in (Client(), signed_in(rival), signed_in(appoint(week.olympiad, "scorer"))):
        for send in (client.get, client.post):
            one, other = (send(path, {"person": week.person(ADA).pk}) for path in (real, made_up))
            assert one.text.replace(real[3:-1], made_up[3:-1]) == other.text
            assert one.status_code == other.status_code
    assert names(week.go, checked_in=True) == []


def test_an_arbiters_phone_checks_in_only_for_their_events_and_shows_no_money(week):
    week.book(ADA, week.go, week.chess)
    path, form = badge_path(week, ADA), {"person": week.person(ADA).pk}
    phone = signed_in(appoint(week.olympiad, "arbiter", only=[week.go]))
    assert "data-send-at-once" in phone.get(path).text
    phone.get(path, form)
    assert names(week.go, checked_in=True) == []

    page = text(phone.post(path, form, follow=True))
    assert "Go Checked in." in page
    assert "£" not in page
    phone.post(path, {**form, "entries": week.chess.entries.get().pk})
    assert names(week.chess, checked_in=True) == []
    assert "Owes £25.00" in text(signed_in(week.receptionist).post(path, form, follow=True))


def test_a_code_that_is_in_two_olympiads(week):
    week.book(ADA, week.go)
    path, copy = badge_path(week, ADA), create_olympiad(week.owner, name="Copy")
    twin = Participant.objects.create(olympiad=copy, person=week.person(ADA).person)
    twin.badges.create(olympiad=copy, code=path.split("/")[2])
    phone = signed_in(week.receptionist)
    assert "Copy" not in phone.get(path).text
    Official.objects.create(olympiad=copy, user=week.receptionist, role="reception")
    page = phone.get(path).text
    assert ("Copy" in page, "data-send-at-once" in page) == (True, False)


def test_printing_new_badges_and_replacing_a_lost_one(week):
    week.set(short_names=True)
    week.book(ADA, week.go)
    old, desk = week.do(ADA, "badge").json()["code"], signed_in(week.receptionist)
    week.book(BEN, week.go, club="Leeds")
    new = text(desk.post(f"{week.path}front-desk/badges/", {"new": "1"}, follow=True))
    assert ("Ben O. Leeds" in new, "Ada" in new, "Okri" in new) == (True, False, False)
    assert "Ada L." in text(desk.post(f"{week.path}front-desk/badges/", follow=True))
    assert week.post("scan", {"text": old}).status_code == 200

    replaced = week.do(ADA, "badge", replace=True).json()["code"]
    assert [week.post("scan", {"text": c}).status_code for c in (old, replaced)] == [400, 200]


def test_the_desk_corrects_a_name_unless_another_olympiad_has_it(week):
    week.book("Ada Lovelce", week.go)
    revision = week.person("Ada Lovelce").revision
    assert week.do("Ada Lovelce", "name", name=ADA, revision=revision).status_code == 200
    assert names(week.go) == [ADA]
    assert week.do(ADA, "name", name="Ada King", revision=revision).status_code == 409

    Week(week.owner).olympiad.participants.create(person=week.person(ADA).person)
    assert week.do(ADA, "name", name="Ada King", revision=revision + 1).status_code == 400
    assert week.people() == [ADA]


def test_the_desk_sees_each_booking_in_a_name(week, web):
    shirt = week.olympiad.extras.create(name="Shirt", price=8)
    week.book(ADA, week.go, born="2012-02-03")
    week.book(ADA, week.hex, extras=[{"extra": shirt.pk, "quantity": 3}])
    shown = text(web.get(url("desk-person", week.person(ADA))))
    assert "registered more than once" in shown
    assert "Hex · 3 × Shirt" in shown
    assert "Go · born" in shown


def test_a_walk_in_with_a_slip_in_their_name_is_asked_about(week):
    week.book(ADA, week.go)
    asked = signed_in(week.receptionist).post(
        url("walk-in", week.olympiad), {"name": "Ada Lovelce"}
    )
    assert f"{ADA} is already in the list." in text(asked)
    assert url("desk-person", week.person(ADA)) in asked.text
    assert week.post("people", {"name": "Ada Lovelce", "namesake": True}).status_code == 201


def test_a_scan_shows_a_prize_once_the_event_is_over(week):
    short = week.event("Short", 0, 0, 1, format="round-robin")
    add_entries(week.owner, short, [NewEntry(ADA), NewEntry(BEN)])
    prizes = offer(short, 25)
    [match], desk = seat(short), signed_in(week.receptionist)
    assert "Prize money" not in text(desk.get(url("desk-person", week.person(ADA))))
    play(match, 1, 1)
    assert "to collect: £12.50" in text(desk.get(url("desk-person", week.person(ADA))))
    pay_prize(week.owner, prizes, week.person(ADA).pk, Decimal("12.50"), "cash")
    correct(match, **{ADA: 0, BEN: 1})
    page = text(desk.get(url("desk-person", week.person(ADA))))
    assert "overpaid: £12.50" in page and "to collect" not in page
