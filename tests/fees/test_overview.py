"""Takings, balances, income and their spreadsheets."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.fees.money import offer, pay, priced_event, priced_olympiad
from tests.support.awards import juniors, person, ranked_event
from tests.support.events import appoint
from tests.support.pages import text, url
from tournaments.core.cache import clear_all
from tournaments.entries.services import entries
from tournaments.fees.services import extras
from tournaments.fees.services.prices import change_prices
from tournaments.fees.services.prizes import pay_prize
from tournaments.models.fees import Payment, Payout


@pytest.fixture
def olympiad(owner):
    """Ada is charged 9 + 6, Ben 12, and Cy 8 + 3 for a pen. They pay 15, 20 - 5 and 2."""
    olympiad = priced_olympiad(owner, fee_cap=Decimal(15))
    chess = ranked_event(olympiad, ["Ada", "Ben"], "Chess", fee=Decimal(12))
    priced_event(olympiad, 8, ["Ada", "Cy"], "Go")
    pen = extras.create_extra(owner, olympiad, name="Pen", price=Decimal(3))
    extras.buy(owner, person(olympiad, "Cy"), pen.pk)
    rita = appoint(olympiad, "reception", "rita")
    pay(olympiad, "Ada", 15, "card", note="=1+1")
    pay(olympiad, "Ben", 20, actor=rita)
    pay(olympiad, "Ben", -5)
    pay_prize(rita, offer(chess, 7), person(olympiad, "Ada").pk, Decimal(7), "cash")
    for model in (Payment, Payout):  # which is half past midnight in London
        model.objects.update(at=datetime(2026, 8, 20, 23, 30, tzinfo=UTC))
    pay(olympiad, "Cy", 2)
    return olympiad


def test_a_day_is_the_olympiads_own_and_prizes_are_apart(api, web, olympiad):
    def figures(row):
        return row["taken"], row["refunded"], row["net"], row["prizes"]

    path = f"/api/v1/olympiads/{olympiad.pk}/money/"
    assert figures(api.get(path, {"day": "2026-08-20"}).json()) == (0, 0, 0, 0)
    assert figures(api.get(path).json()) == (2, 0, 2, 0)
    day = api.get(path, {"day": "2026-08-21"}).json()
    assert figures(day) == (35, 5, 30, 7)
    assert list(map(figures, day["methods"])) == [(20, 5, 15, 7), (15, 0, 15, 0), (0, 0, 0, 0)]
    assert [(one["recorded_by"], one["method"], one["net"]) for one in day["officials"]] == [
        ("olga", "card", 15),
        ("olga", "cash", -5),
        ("rita", "cash", 20),
    ]
    lines = api.get(f"{path}ledger/", {"day": "2026-08-21"}).json()["results"]
    assert [line["kind"] for line in lines] == ["payment", "payment", "refund", "prize"]
    page = text(web.get(url("money", olympiad), {"day": "2026-08-21"}))
    assert "Cash £20.00 £5.00 £15.00 £7.00 leaves £8.00" in page
    assert "Ben 00:30 · Cash · rita · Receipt 2 £20.00" in page


def test_earlier_days_are_chosen_from_a_list(web, olympiad):
    assert "<select" not in web.get(url("money", olympiad)).text
    for day in range(1, 11):
        paid = Payment.objects.filter(pk=pay(olympiad, "Cy", 1).pk)
        paid.update(at=datetime(2026, 7, day, 12, tzinfo=UTC))
    assert '<option value="2026-07-01"' in web.get(url("money", olympiad)).text


def test_balances_and_income(api, web, olympiad):
    def listed(**query):
        page = web.get(url("balances", olympiad), query).context["listed"]
        return {one.name: one.account.owed for one in page}

    assert listed() == {"Ben": -3, "Cy": 9}
    assert (listed(show="refund"), listed(q="ADA")) == ({"Ben": -3}, {"Ada": 0})
    path = f"/api/v1/olympiads/{olympiad.pk}/money/"
    assert [one["owed"] for one in api.get(f"{path}balances/?show=owing").json()["results"]] == [9]
    income = api.get(f"{path}income/").json()
    assert [income[key] for key in ("charged", "paid", "owed", "refunds_due")] == [38, 32, 9, 3]
    assert [one["charged"] for one in income["events"] + income["extras"]] == [21, 14, 3]


def test_spreadsheets(api, web, olympiad):
    first_rows = {
        "takings": '"2026-08-21","olga","card",15.00,0,15.00,0',
        "ledger": '"2026-08-21","00:30",1,"Ada","payment","card",15.00,"","","olga","\'=1+1"',
        "balances": '"Ada","","no",15.00,15.00,0.00',
        "income": '"Chess","event",2,21.00',
        "prizes": '"Chess","","yes",1,"Ada",7.00,7.00,0.00',
    }
    for sheet, row in first_rows.items():
        assert web.get(url("money-file", olympiad), {"sheet": sheet}).text.splitlines()[1] == row
    book = api.get(f"/api/v1/olympiads/{olympiad.pk}/money/export/?type=xlsx")
    assert book.content.startswith(b"PK")


def test_the_queries_do_not_grow_with_a_thousand_people(web, owner, olympiad):
    change_prices(owner, olympiad, {f"concession_{juniors(olympiad).pk}": True}, {})
    pages = [url(name, olympiad) for name in ("money", "balances", "income", "prizes", "prices")]
    pages += [f"{url('money-file', olympiad)}?sheet={sheet}" for sheet in ("ledger", "balances")]
    pages += [url("person-account", person(olympiad, "Ada"))]

    def queries(page):
        clear_all()
        with CaptureQueriesContext(connection) as captured:
            assert web.get(page).status_code == 200
        return len(captured)

    list(map(queries, pages))  # the first visit also fills caches that last
    few = list(map(queries, pages))
    go = olympiad.events.get(name="Go")
    entries.add_entries(owner, go, [entries.NewEntry(f"Player {n}") for n in range(1000)])
    line = {"olympiad": olympiad, "amount": 1, "method": "cash", "recorded_by": owner}
    people = enumerate(olympiad.participants.all(), 10)
    Payment.objects.bulk_create(Payment(participant=one, number=n, **line) for n, one in people)
    assert list(map(queries, pages)) == few
