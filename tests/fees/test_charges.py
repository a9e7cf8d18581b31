"""What a person is charged."""

from decimal import Decimal

import pytest

from tests.fees.money import books, pay, priced_event, priced_olympiad
from tests.support.awards import juniors, person, set_birth_dates
from tests.support.events import ids, play, seat
from tests.support.pages import text, url
from tournaments.entries.services import attendance, entries, notes
from tournaments.fees.services.prices import change_prices
from tournaments.models import Entry
from tournaments.rounds.services import poker, rounds, undoing


@pytest.fixture
def olympiad(owner):
    return priced_olympiad(owner)


def entry(event, name):
    return event.entries.get(pk=ids(event)[name])


def test_a_capped_total_is_spread_in_pennies_and_extras_are_outside_it(api, owner):
    olympiad = priced_olympiad(owner, fee_cap=Decimal(25))
    events = [priced_event(olympiad, 10, ["Ada"], name) for name in "ABC"]
    ada = f"/api/v1/people/{person(olympiad, 'Ada').pk}"
    extras = f"/api/v1/olympiads/{olympiad.pk}/extras/"
    shirt = api.post(extras, {"name": "T-shirt", "price": 8}).json()["id"]
    gift = api.post(extras, {"name": "Donation"}).json()["id"]
    assert api.post(f"{ada}/purchases/", {"extra": shirt, "quantity": 2}).json()["amount"] == 16
    for wrong in ({"extra": gift}, {"extra": shirt, "price": 1}, {"extra": gift + 1}):
        assert api.post(f"{ada}/purchases/", wrong).status_code == 400
    given = api.post(f"{ada}/purchases/", {"extra": gift, "price": "2.50"}).json()
    assert api.patch(f"/api/v1/extras/{shirt}/", {"price": 9, "revision": 1}).status_code == 200
    account = api.get(f"{ada}/account/").json()
    assert [(one["event"], one["amount"]) for one in account["events"]] == list(
        zip([event.pk for event in events], [8.34, 8.33, 8.33], strict=True)
    )
    assert (account["charged"], account["paid"], account["owed"]) == (43.5, 0, 43.5)
    assert "take it off sale" in api.delete(f"/api/v1/extras/{gift}/").json()["detail"]
    assert api.delete(f"/api/v1/purchases/{given['id']}/").status_code == 204
    assert api.delete(f"/api/v1/extras/{gift}/").status_code == 204
    assert books(olympiad, "Ada") == (41, 0, 41)


def test_a_concession_comes_from_a_group_unless_it_is_decided_by_hand(api, web, owner, olympiad):
    priced_event(olympiad, 10, ["Ada", "Ben"], concession_fee=Decimal(6))
    set_birth_dates(Ada="2015-01-01")
    change_prices(owner, olympiad, {f"concession_{juniors(olympiad).pk}": True}, {})
    ada, ben = person(olympiad, "Ada"), person(olympiad, "Ben")
    assert "Concession: yes, by group" in text(web.get(url("person-account", ada)))
    for granted, charged in (("False", 10), ("", 6)):
        web.post(url("concession", ada), {"granted": granted})
        assert books(olympiad, "Ada")[0] == charged
    for granted, charged in ((True, 6), (None, 10)):
        answer = api.put(f"/api/v1/people/{ben.pk}/concession/", {"granted": granted}).json()
        assert (answer["granted"], answer["charged"]) == (granted, charged)


def test_each_member_of_a_team_pays_and_a_waiting_list_is_free(web, owner, olympiad):
    event = priced_event(olympiad, 10, ["Cy"])
    entries.add_entries(owner, event, [entries.NewEntry("Owls", members=["Ada", "Ben"])])
    event.entries.filter(pk=ids(event)["Cy"]).update(status=Entry.Status.WAITING)
    assert [books(olympiad, name)[0] for name in ("Ada", "Ben", "Cy")] == [10, 10, 0]
    assert "On the waiting list" in text(web.get(url("person-account", person(olympiad, "Cy"))))


def test_a_withdrawal_is_free_until_a_round_is_published_and_once_it_is_taken_back(owner, olympiad):
    event = priced_event(olympiad, 10, 5, format="swiss")
    pay(olympiad, "Ada", 10)
    attendance.withdraw(owner, entry(event, "Eve"))
    first = seat(event)[0].round
    attendance.withdraw(owner, entry(event, "Ada"), forfeit=False)
    assert (books(olympiad, "Eve"), books(olympiad, "Ada")) == ((0, 0, 0), (10, 10, 0))
    undoing.take_back(owner, first)
    assert books(olympiad, "Ada") == (0, 10, -10)
    attendance.bring_back(owner, entry(event, "Ada"))
    assert books(olympiad, "Ada") == (10, 10, 0)


def test_a_round_missed_on_request_is_not_their_first_but_a_given_bye_is(owner, olympiad):
    event = priced_event(olympiad, 10, 4, format="swiss")
    notes.request_bye(owner, entry(event, "Di"), 1, "half")
    (match,) = seat(event)
    play(match, 1, 0)
    odd_one = match.round.seats.get(match=None, requested=False).entry
    attendance.withdraw(owner, entry(event, "Di"))
    attendance.withdraw(owner, odd_one)
    assert books(olympiad, "Di")[0] == 0
    assert books(olympiad, str(odd_one.members.get().participant))[0] == 10


def test_a_poker_player_who_has_gone_out_still_pays(owner, olympiad):
    event = priced_event(olympiad, 10, 3, format="poker")
    seat(event)
    poker.put_out(owner, entry(event, "Ada"))
    attendance.withdraw(owner, entry(event, "Ada"))
    assert books(olympiad, "Ada")[0] == 10


def test_withdrawing_from_a_draft_is_free_even_if_it_is_published_as_it_was(owner, olympiad):
    event = priced_event(olympiad, 10, 4, format="swiss")
    draft = rounds.seat_next(owner, event, publish=False)
    attendance.withdraw(owner, entry(event, "Ada"))
    rounds.publish_round(owner, draft)
    attendance.withdraw(owner, entry(event, "Ben"))
    assert [books(olympiad, name)[0] for name in ("Ada", "Ben")] == [0, 10]
