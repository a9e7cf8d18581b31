from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.rules import written_times as times
from tournaments.rules.written_days import Days, YearHints, written_day

# 21 August is a Sunday in 2016 and 2022, a Friday in 2026, and a Saturday in 2027.
TODAY = YearHints(None, None, None, date(2027, 3, 1))


def dates(*texts, hints=TODAY, order=""):
    written = [written_day(text) for text in texts]
    days = Days(written, hints, order)
    return None if days.ambiguous else [str(days.date_of(day)) for day in written]


ONE_DAY = (
    "2016-08-21|2016/8/21|20160821|21/08/2016|8/21/16|21.08.16|21-Aug-16|Sun 21 Aug|21AUG2016"
    "|August 21st|Sunday, August 21, 2016|Sunday the 21st of August|21 Aug (Sun)|42603|So., 21.8."
    "|dimanche 21 août|domingo, 21 de agosto de 2016|2016年8月21日 星期日|8月21日|Day 1: 21 Aug"
)


@pytest.mark.parametrize("text", ONE_DAY.split("|"))
def test_a_day_is_read_as_it_is_written(text):
    assert dates(text, hints=TODAY._replace(in_name=2016)) == ["2016-08-21"]


@pytest.mark.parametrize(
    "text",
    [
        "Sunday",
        "21",
        "August 2016",
        "21-22 Aug",
        "Aug 21-22",
        "31/02/2016",
        "13/13/16",
        "May Cup 3",
    ],
)
def test_what_is_not_one_day_is_not_read(text):
    assert written_day(text) is None


def test_mar_is_a_month_or_a_weekday():
    assert dates("mar 24 ago 2027", "Mar 2 2027", "mar. 2 mars 2027") == [
        "2027-08-24",
        "2027-03-02",
        "2027-03-02",
    ]


def test_the_order_of_day_and_month_comes_from_the_whole_file():
    assert dates("01/02/2027", "02/02/2027") is None
    assert dates("02/02/2027") == ["2027-02-02"]
    assert dates("01/02/2027", order="mdy") == ["2027-01-02"]
    assert dates("01/02/2027", "13/02/2027")[0] == "2027-02-01"
    assert dates("01/02/2027", "01/13/2027")[0] == "2027-01-02"
    # 1 February 2027 is a Monday, and 2 January a Saturday.
    assert dates("Mon 01/02/2027", "03/02/2027") == ["2027-02-01", "2027-02-03"]
    assert dates("Sat 01/02/2027") == ["2027-01-02"]
    # 8 July 2027 is a Thursday, and 7 August a Saturday.
    assert dates("Sat 07/08") == ["2027-08-07"]


def test_days_that_disagree_are_refused():
    with pytest.raises(ValueError, match="other way round"):
        dates("13/02/2027", "14/02/2027", "02/15/2027")
    with pytest.raises(ValueError, match="other way round"):
        dates("13/02/2027", "02/15/2027")
    with pytest.raises(ValueError, match="wrong weekday for 2027-08-21"):
        dates("Sun 21 Aug 2027")
    with pytest.raises(ValueError, match="no “29 Feb” in that year"):
        dates("28 Feb 2027", "29 Feb")


def test_a_missing_year():
    assert dates("21 Aug") == ["2027-08-21"]
    assert dates("21 Feb") == ["2027-02-21"]  # last week
    assert dates("21 Aug", hints=TODAY._replace(today=date(2027, 12, 1))) == ["2028-08-21"]
    assert dates("Fri 21 Aug") == ["2026-08-21"]
    assert dates("21 Aug", hints=TODAY._replace(near=date(2019, 8, 25))) == ["2019-08-21"]
    assert dates("22 Aug", "21 Aug 2016") == ["2016-08-22", "2016-08-21"]
    assert dates("22 Aug", "21 Aug") == ["2027-08-22", "2027-08-21"]


def test_a_programme_can_run_over_new_year():
    assert dates("2 Jan", "30 Dec") == ["2028-01-02", "2027-12-30"]
    assert dates("30 Dec 2030", "2 Jan") == ["2030-12-30", "2031-01-02"]
    season = dates("1 Sep", "1 Nov", "1 Jan", "1 Mar", "1 May")
    assert (season[0], season[-1]) == ("2026-09-01", "2027-05-01")  # the one under way


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("10:15", "10:15|10.15|10h15|1015|10:15:00|10.15 Uhr|10:15 a.m.|0.4270833|10点15分"),
        ("14:00", "2pm|2 PM|14|14h|14.00|2:00:00 PM|下午2点|13:59:59.999"),
        ("10:30", "10.3|10,30"),
        ("09:30", "930|9.30am"),
        ("12:00", "noon|12pm|0.5"),
        ("00:00", "midnight|12am|24:00|1 day, 0:00:00"),
    ],
)
def test_a_time_is_read_as_it_is_written(expected, texts):
    read = {times.clock_text(times.read_clock(text).minutes) for text in texts.split("|")}
    assert read == {expected}


@pytest.mark.parametrize(
    "text", ["morning", "10:75", "31:00", "10.5", "10:1", "14am", "2016-08-21"]
)
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        times.read_clocks(text)


def period(text):
    [(start, end)] = times.read_clocks(text)
    found = times.period_of(start, end, times.uses_24_hours([start, end]))
    return times.clock_text(found.start), found.end - found.start


@pytest.mark.parametrize(
    ("text", "start", "minutes"),
    [
        ("10:15-13:30", "10:15", 195),
        ("10.15 – 1.30", "10:15", 195),
        ("de 10h15 à 13h30", "10:15", 195),
        ("2.15 to 6", "14:15", 225),
        ("2-6pm", "14:00", 240),
        ("10-1pm", "10:00", 180),
        ("7-11am", "07:00", 240),
        ("7pm-10.30", "19:00", 210),
        ("9pm-1", "21:00", 240),
        ("22:00-01:30", "22:00", 210),
        ("19:00-midnight", "19:00", 300),
        ("14:00-10:00 +1", "14:00", 1200),
    ],
)
def test_a_period_in_one_cell(text, start, minutes):
    assert period(text) == (start, minutes)


@pytest.mark.parametrize("text", ["13:30-10:15", "10:15-10:15", "11:00-10:00", "18:00-14:15"])
def test_an_end_before_the_start_is_not_taken_for_the_next_day(text):
    with pytest.raises(ValueError, match="is not after the start"):
        period(text)


def test_a_duration():
    same = ["3h15", "3:15", "3:15:00", "195", "195 min", "3.25", "3.25 hours", "3 hours 15 mins"]
    assert {times.read_duration(text) for text in same} == {195}
    assert [times.read_duration(text) for text in ("3", "1,5", "0.125", "1.30")] == [
        180,
        90,
        180,
        90,
    ]
    with pytest.raises(ValueError, match="under a day"):
        times.read_duration("25h")


@given(
    st.lists(st.sampled_from([*"0129:./- ,h٣", "20", "29", "Feb", "pm", "Sun", "月"])).map("".join)
)
def test_any_text_is_read_or_refused(text):
    for read in (times.read_clocks, times.read_duration):
        try:
            read(text)
        except ValueError as error:
            assert "Write it like" in str(error)
    if day := written_day(text):
        Days([day], TODAY)
