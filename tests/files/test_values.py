import datetime
from decimal import Decimal

import pytest

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.workbooks import Figure
from tournaments.files.imports.values import Birthdays, Numbers


@pytest.mark.parametrize(
    "text",
    [
        "-1234.5",
        "-1234,5",
        "−1,234.5",
        "-1.234,5",
        "-1 234,5",
        "(1234.5)",
        "1234.5-",
        "-1.2345e3",
        "-１２３４½",
    ],
)
def test_spellings_of_a_number(text):
    assert Numbers([text]).read(text) == Decimal("-1234.5")


@pytest.mark.parametrize(
    "text", ["NaN", "inf", "about 5", "1.2.3", "12,34,5", "#DIV/0!", "1e999", "."]
)
def test_invalid_numbers_are_refused(text):
    with pytest.raises(Refused, match="is not a number"):
        Numbers([text]).read(text)


def test_an_ambiguous_number_follows_its_column_or_the_chosen_mark():
    with pytest.raises(Refused, match="could have a decimal mark"):
        Numbers(["1,850", "900"]).read("1,850")
    assert Numbers(["1,850", "9.5"]).read("1,850") == 1850
    assert Numbers(["1,850", "9,5"]).read("1,850") == Decimal("1.85")
    assert Numbers(["1.850"], "comma").read("1.850") == 1850
    assert Numbers(["9,5"]).read(Figure("1.855")) == Decimal("1.855")


@pytest.mark.parametrize(
    "text",
    [
        *("2011-03-25", "2011/3/25", "20110325", "25/03/2011", "3/25/11", "25.3.2011", "40627"),
        *("25 March 2011", "Mar 25th, 2011", "25-Mar-11", "25. März 2011", "2011-03-25T00:00:00Z"),
        "Friday, 25 March 2011",
    ],
)
def test_spellings_of_a_date(text):
    assert Birthdays([text]).read(text) == datetime.date(2011, 3, 25)


def test_an_ambiguous_date_follows_its_column_or_the_chosen_order():
    assert Birthdays(["01/02/2011", "25/03/2011"]).read("01/02/2011").month == 2
    assert Birthdays(["01/02/2011", "03/25/2011"]).read("01/02/2011").month == 1
    assert Birthdays([], "mdy").read("01/02/2011").month == 1
    for cells in (["01/02/2011"], ["25/03/2011", "03/25/2011"]):
        with pytest.raises(Refused, match="day or the month first"):
            Birthdays(cells).read("01/02/2011")


@pytest.mark.parametrize("text", ["2011", "31/02/2011", "soon", "1850-01-01", "2999-01-01"])
def test_invalid_dates_of_birth_are_refused(text):
    with pytest.raises(Refused, match=text):
        Birthdays([text]).read(text)
