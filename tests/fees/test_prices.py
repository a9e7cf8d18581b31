"""Setting the currency, the caps and the fees."""

from decimal import Decimal

import pytest

from tests.fees.money import offer, pay, priced_event, priced_olympiad
from tests.support.awards import juniors, ranked_event
from tests.support.events import api_as, appoint
from tests.support.pages import as_shown, text, url
from tournaments.awards.services.awards import award_event
from tournaments.core.ledger import uses_money
from tournaments.fees.services.prices import change_prices


@pytest.fixture
def olympiad(owner):
    olympiad = priced_olympiad(owner)
    for name in ("Chess", "Go"):
        priced_event(olympiad, 10, ["Ada"], name)
    return olympiad


def untouched(page):
    form = page.context["form"]
    return as_shown(form) | form.shown()


def fees(olympiad):
    return list(olympiad.events.values_list("fee", "concession_fee"))


def test_only_the_cells_that_were_edited_are_saved(web, owner, olympiad):
    (chess, go), group = olympiad.events.all(), juniors(olympiad)
    shown = untouched(web.get(url("prices", olympiad)))
    change_prices(owner, olympiad, {f"fee_{go.pk}": Decimal(15), "fee_cap": Decimal(130)}, {})
    priced_event(olympiad, 7, [], "Added meanwhile")
    edits = {
        f"concession_fee_{go.pk}": "7,50",
        f"fee_{chess.pk}": "",
        f"concession_{group.pk}": "on",
    }
    saved = web.post(url("prices", olympiad), shown | edits, follow=True)
    assert "3 changes are saved." in text(saved)
    assert fees(olympiad) == [(0, None), (15, Decimal("7.50")), (7, None)]
    olympiad.refresh_from_db()
    assert (olympiad.fee_cap, olympiad.groups.get().concession) == (130, True)
    unticked = untouched(saved)
    del unticked[f"concession_{group.pk}"]
    web.post(url("prices", olympiad), unticked)
    assert not olympiad.groups.get().concession


def test_a_stale_cell_is_a_conflict_and_saving_again_replaces_it(web, owner, olympiad):
    chess, go = olympiad.events.all()
    shown = untouched(web.get(url("prices", olympiad)))
    change_prices(owner, olympiad, {f"fee_{go.pk}": Decimal(15)}, {})
    edits = {f"fee_{chess.pk}": "11", f"fee_{go.pk}": "12"}
    refused = web.post(url("prices", olympiad), shown | edits)
    assert "They are now Go, fee: 15.00." in text(refused)
    assert fees(olympiad) == [(10, None), (15, None)]
    web.post(url("prices", olympiad), untouched(refused))
    assert fees(olympiad) == [(11, None), (12, None)]


@pytest.mark.parametrize(
    ("typed", "currency", "error"),
    [
        ("ten", "GBP", "“ten” is not an amount"),
        ("-1", "GBP", "cannot be negative"),
        ("9.50", "jpy", "JPY has no decimals, but Go has an amount of 9.50"),
        ("9", "XYZ", "such as GBP, EUR or USD"),
    ],
)
def test_a_bad_cell_saves_nothing_and_keeps_what_was_typed(web, olympiad, typed, currency, error):
    chess, go = olympiad.events.all()
    edits = {f"fee_{chess.pk}": "11", f"fee_{go.pk}": typed, "currency": currency}
    page = url("prices", olympiad)
    refused = web.post(page, untouched(web.get(page)) | edits)
    assert error in text(refused)
    assert untouched(refused).items() >= edits.items()
    assert fees(olympiad) == [(10, None), (10, None)]


def test_reception_sets_prices_by_the_api_even_after_the_medals(owner, olympiad):
    done = ranked_event(olympiad, ["Ada", "Ben"], "Done")
    award_event(owner, done)
    api, prices = api_as(appoint(olympiad, "reception")), f"/api/v1/olympiads/{olympiad.pk}/prices/"
    seen = api.get(prices).json()
    body = {"events": [{"id": done.pk, "fee": 4.5}], "concession_cap": 50, "seen": seen}
    now = api.patch(prices, body).json()
    assert (now["concession_cap"], [one["fee"] for one in now["events"]]) == (50, [10, 10, 4.5])
    assert api.patch(prices, body).status_code == 200
    assert api.patch(prices, body | {"concession_cap": 60}).status_code == 409
    foreign = priced_event(priced_olympiad(owner), 1, [])
    assert api.patch(prices, {"events": [{"id": foreign.pk, "fee": 2}]}).status_code == 400


def test_the_currency_and_caps_need_no_revision_and_no_owner(api, olympiad):
    path, desk = f"/api/v1/olympiads/{olympiad.pk}/", api_as(appoint(olympiad, "reception"))
    answer = desk.patch(path, {"currency": "eur", "fee_cap": 130}).json()
    assert (answer["currency"], answer["fee_cap"]) == ("EUR", 130)
    assert api.patch(path, {"fee_cap": 100, "revision": 1}).status_code == 409
    assert api.patch(path, {"fee_cap": 100, "name": "New"}).status_code == 409
    assert desk.patch(path, {"fee_cap": 100, "name": "New", "revision": 2}).status_code == 403
    assert api.patch(path, {"currency": "JPY", "fee_cap": 0.5}).status_code == 400


def test_a_currency_cannot_change_once_money_is_recorded_in_it(api, owner):
    olympiad = priced_olympiad(owner, currency="")
    priced_event(olympiad, 10, ["Ada"])
    pay(olympiad, "Ada", 10)
    path = f"/api/v1/olympiads/{olympiad.pk}/"
    statuses = [api.patch(path, {"currency": one}).status_code for one in ("GBP", "GBP", "EUR", "")]
    assert statuses == [200, 200, 400, 400]


def test_money_is_out_of_sight_until_it_is_used(owner, olympiad, django_assert_num_queries):
    free = priced_olympiad(owner, currency="")
    event = priced_event(free, 0, ["Ada"])
    with django_assert_num_queries(1):
        assert (uses_money(olympiad), uses_money(free)) == (True, False)
    offer(event, 5)
    assert uses_money(free)


def test_a_visitor_sees_the_fee_before_registering_for_one_event(client, olympiad):
    event = priced_event(olympiad, 15, [], "Hex", concession_fee=Decimal(8))
    for page in ("about", "register"):
        shown = text(client.get(url(page, event)))
        assert "The fee is £15.00 a person. With a concession it is £8.00." in shown
