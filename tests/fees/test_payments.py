"""Recording payments and refunds, through the API and the pages."""

import re
from decimal import Decimal

import pytest
from django.template import RequestContext, Template

from tests.fees.money import books, pay, priced_event, priced_olympiad
from tests.support.awards import person, ranked_event
from tests.support.events import api_as, appoint
from tests.support.forms import Browser, Form
from tests.support.pages import text, url
from tournaments.awards.services.awards import award_event
from tournaments.core.log import log_lines
from tournaments.fees.queries.accounts import account_of
from tournaments.models import Event, Olympiad


@pytest.fixture
def olympiad(owner):
    olympiad = priced_olympiad(owner)
    priced_event(olympiad, 25, ["Ada", "Ben"])
    return olympiad


@pytest.fixture
def ada(olympiad):
    return person(olympiad, "Ada")


@pytest.fixture
def desk(olympiad):
    return Browser(appoint(olympiad, "reception", "rita"))


def payments_of(participant):
    return f"/api/v1/people/{participant.pk}/payments/"


def submit(desk, form, **typed):
    sent = desk.send(form, **typed)
    return desk.get(sent.url) if sent.status_code == 302 else sent


def test_the_same_key_is_one_payment_for_each_person(api, olympiad, ada):
    body = {"amount": 10.1, "method": "card", "key": "k"}
    first, again = api.post(payments_of(ada), body), api.post(payments_of(ada), body)
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    for other in ({"amount": 11}, {"method": "cash"}, {"note": "Mum"}):
        assert api.post(payments_of(ada), body | other).status_code == 409
    assert api.post(payments_of(person(olympiad, "Ben")), body).json()["number"] == 2
    api.post(payments_of(ada), body | {"amount": 0.2, "key": "l"})
    assert books(olympiad, "Ada") == (25, Decimal("10.30"), Decimal("14.70"))


def test_bad_payments_are_refused(api, olympiad, ada):
    pay(olympiad, "Ada", 10)
    body = {"amount": 5, "method": "cash", "key": "k"}
    amounts = [{"amount": one} for one in (0, -10.01, 0.001, "NaN", 1e30, None, True)]
    for wrong in (*amounts, {"method": "goats"}, {"key": ""}):
        answer = api.post(payments_of(ada), body | wrong)
        assert (answer.status_code, answer.json()["fields"].keys()) == (400, wrong.keys())
    refund = body | {"amount": -10}
    assert [api.post(payments_of(ada), refund).status_code for _ in range(2)] == [201, 200]
    assert books(olympiad, "Ada") == (25, 0, 25)


def test_a_payment_renews_no_version_and_is_logged_where_no_scorer_reads(owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben"], "Go", fee=Decimal(5))
    award_event(owner, event)

    def versions():
        return [list(model.objects.values_list("token")) for model in (Olympiad, Event)]

    before = versions()
    pay(olympiad, "Ada", 30)
    assert versions() == before
    [line] = log_lines(olympiad.changes.all()[:1])
    assert (line.text, line.change.event) == ("Ada paid £30.00 (cash), on receipt 1.", None)
    arbiter = api_as(appoint(olympiad, "arbiter"))
    assert arbiter.get(f"/api/v1/olympiads/{olympiad.pk}/log/").status_code == 403


def test_a_form_that_is_sent_again_counts_once(desk, olympiad, ada):
    form = desk.form(url("person-account", ada), "/account/")
    done = text(submit(desk, form, amount="£25", method="card"))
    assert "Recorded £25.00 from Ada, on receipt 1. Nothing is owed." in done
    submit(desk, form, amount="£25", method="card")
    assert "recorded already, as receipt 1" in text(submit(desk, form, amount="25", method="card"))
    assert "with other values" in text(submit(desk, form, amount="5", method="cash"))
    assert books(olympiad, "Ada") == (25, 25, 0)


def test_a_stale_tab_is_told_of_the_payment_that_came_in(desk, olympiad, ada):
    stale = desk.form(url("person-account", ada), "/account/")
    pay(olympiad, "Ada", 20)
    page = submit(desk, stale, amount="25", method="cash")
    assert (
        "Your £25.00 was not recorded. A payment came in meanwhile: receipt 1, for £20.00 (Cash), "
        "recorded by olga. They owe £5.00."
    ) in text(page)
    assert page.context["pay_form"]["amount"].value() == "5"
    submit(desk, Form(page, "/account/"), amount="5", method="cash")
    assert books(olympiad, "Ada") == (25, 25, 0)


def test_a_refused_refund_keeps_what_was_typed_and_a_good_one_has_a_receipt(web, olympiad, ada):
    pay(olympiad, "Ada", 30)
    here = url("person-account", ada)
    assert web.get(here).context["refund_form"]["amount"].value() == "5"
    typed = {"key": "k", "seen": 1, "amount": "31", "method": "cash", "note": "Sorry"}
    sent = {f"refund-{name}": value for name, value in typed.items()} | {"action": "refund"}
    refused = web.post(here, sent)
    assert "They have paid £30.00" in text(refused)
    assert 'value="Sorry"' in refused.text
    web.post(here, sent | {"refund-amount": "5"})
    receipt = text(web.get(url("receipt", ada.payments.last())))
    assert "Receipt 2 Refunded to Ada Amount £5.00 Method Cash" in receipt
    assert "Open £25.00 Charged £25.00 Paid so far £25.00 Still owed £0.00" in receipt


def test_an_unlikely_amount_needs_a_tick_for_that_amount(web, olympiad, ada):
    here = url("person-account", ada)
    typed = {"key": "k", "seen": 0, "amount": "250", "method": "cash"}
    asked = web.post(here, typed)
    assert "more than the £25.00 that they owe" in text(asked)
    tick = {"sure": re.search(r'name="sure" value="(.*?)"', asked.text)[1]}
    web.post(here, typed | tick | {"amount": "2500"})
    assert books(olympiad, "Ada") == (25, 0, 25)
    web.post(here, typed | tick)
    assert books(olympiad, "Ada") == (25, 250, -225)

    refund = {"key": "r", "seen": 1, "amount": "225", "method": "card"}
    sent = {f"refund-{name}": value for name, value in refund.items()} | {"action": "refund"}
    assert "paid only £0.00 by that method" in text(web.post(here, sent))
    web.post(here, sent | {"refund-method": "cash"})
    assert books(olympiad, "Ada") == (25, 25, 0)


def test_the_partial_needs_only_the_person_and_their_account(rf, ada):
    context = RequestContext(
        rf.get("/desk/?q=ad"), {"participant": ada, "account": account_of(ada)}
    )
    html = Template('{% include "fees/_pay.html" %}').render(context)
    assert 'name="next" value="/desk/?q=ad"' in html
    assert 'name="amount" value="25"' in html


def test_a_payment_returns_only_to_a_page_of_this_site(web, ada):
    here = url("person-account", ada)
    asked = ["/desk/?q=ad", "//example.org/", "https://example.org/", "home", "/a\nb"]
    form = {"amount": "1", "method": "cash"}
    sent = [form | {"key": n, "seen": n, "next": to} for n, to in enumerate(asked)]
    assert [web.post(here, one).url for one in sent] == ["/desk/?q=ad", here, here, here, here]
