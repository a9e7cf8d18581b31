from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules.fees import Price, charges
from tournaments.rules.money import PENNY, read_amount, shared_out, smallest_unit, written_amount


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("10", "10"),
        ("£10", "10"),
        ("£ 7.5", "7.50"),
        ("10.05", "10.05"),
        ("10,50 €", "10.50"),
        ("EUR 1.250,5", "1250.50"),
        ("1,250.00", "1250"),
        ("1,250", "1250"),
        ("1 250,00\N{NO-BREAK SPACE}zł", "1250"),
        ("CHF 1'250", "1250"),
        ("1.250.000", "1250000"),
        ("15,-", "15"),
        ("kr. 15", "15"),
        ("15 pounds", "15"),
        ("US$.50", "0.50"),
        ("Free", "0"),
        ("-£2.50", "-2.50"),
        ("£−2.50", "-2.50"),
        ("１５", "15"),
    ],
)
def test_amounts_are_read_as_people_write_them(text, amount):
    assert read_amount(text) == Decimal(amount)


@pytest.mark.parametrize(
    "text",
    [
        *("", "ten", "10/5", "10 or 5", "50p", "1.500", "10.1234", "1,25,0", "1,250,00", "1e3"),
        *("NaN", "--5", "5-", "10%", "9" * 10),
    ],
)
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(ValueError, match="“"):
        read_amount(text)


def test_an_amount_is_written_in_its_currency():
    assert written_amount(Decimal("1250.5"), "GBP") == "£1,250.50"
    assert written_amount(Decimal("-3"), "") == "-3.00"
    assert written_amount(Decimal(1500), "JPY") == "JP¥1,500"


def test_a_capped_total_is_spread_in_proportion_and_adds_up():
    """130 of 145 is 13.448... for each fee of 15, and 8.965... for the fee of 10."""
    fees = {event: Price(Decimal(15)) for event in range(9)} | {9: Price(Decimal(10))}
    amounts = charges(fees, Price(Decimal(130)), concession=False)
    assert list(map(str, amounts.values())) == ["13.45"] * 8 + ["13.44", "8.96"]


def test_a_concession_has_its_own_fees_and_cap():
    fees = {1: Price(Decimal(15), Decimal(8)), 2: Price(Decimal(10)), 3: Price(Decimal(0))}
    assert charges(fees, Price(Decimal(25), Decimal(20)), False) == {1: 15, 2: 10, 3: 0}
    assert charges(fees, Price(Decimal(25), Decimal(20)), True) == {1: 8, 2: 10, 3: 0}
    assert charges(fees, Price(None, Decimal(9)), True) == {1: 4, 2: 5, 3: 0}
    assert charges(fees, Price(Decimal(9), Decimal(99)), True) == {1: 4, 2: 5, 3: 0}


def test_yen_are_shared_out_whole():
    assert shared_out(Decimal(1000), [1, 1, 1], smallest_unit("JPY")) == [334, 333, 333]


@given(st.integers(0, 10**7), st.lists(st.integers(0, 5000), min_size=1).filter(any))
def test_shares_add_up_and_none_is_a_penny_off(pennies, weights):
    shares = shared_out(total := pennies * PENNY, weights, PENNY)
    assert sum(shares) == total
    for share, weight in zip(shares, weights, strict=True):
        assert abs(share * sum(weights) - total * weight) < PENNY * sum(weights)
