import datetime
from collections import Counter
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.files.sheets import submit, xlsx
from tests.programme.programmes import WEEKEND, blank_olympiad, imported, refused, send, timetable
from tests.support.cases import case_file
from tests.support.events import make_event, play, seat
from tournaments.awards.services.awards import award_event
from tournaments.entries.services import entries
from tournaments.events.services import events, presets
from tournaments.models import Event, Stage
from tournaments.models.schedule import Session
from tournaments.registration.services import set_registration
from tournaments.schedule.services import add_session, change_session

THREE = ["Hex 2027-08-21 10:15-13:30", "Oware 2027-08-21 14:15-18:00", "Uno 2027-08-22 19:00-00:30"]


@pytest.fixture
def olympiad(owner):
    return blank_olympiad(owner)


def counts(answer):
    return answer["created"], answer["updated"], answer["unchanged"]


def test_the_programme_of_2016(api, olympiad):
    data = case_file("programme/2016.csv").read_bytes()
    assert counts(imported(api, olympiad, data)) == (77, 0, 0)
    lines = timetable(olympiad)
    assert (len(lines), lines[0]) == (98, "Backgammon 6x5pt 2016-08-21 10:15-13:30 Studio 1")
    formats = Counter(Stage.objects.values_list("format", flat=True))
    assert formats == {"swiss": 60, "score-list": 9, "poker": 6, "knockout": 2}
    assert Counter(olympiad.events.values_list("fee", "long")) == {(15, True): 21, (10, False): 56}
    assert Stage.objects.get(event__name="Diplomacy").table_size == 7
    assert olympiad.events.get(name="Cities & Knights").discipline == "Catan"
    assert counts(imported(api, olympiad, data)) == (0, 0, 77)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Day,Time\nHex,Sat 21 Aug 27,10.15-1.30\nOware,,2.15-6\nUno,August 22nd,7pm-12.30am",
        "Games 2027\n\nSaturday 21 August:\nTime,Game\n10:15-13:30,Hex\n13:30-14:15,Lunch\n"
        "Afternoon\n14:15-18:00,Oware\n\nSunday, 22 August\nTime,Game\n19:00-00:30,Uno",
        "Épreuve;Date;Début;Durée\nHex;21/08/2027;10h15;3h15\nOware;21/08/2027;14h15;225 min\n"
        "Uno;22/08/2027;19h;5,5",
        "Event,Starts,Ends\nHex,2027-08-21T10:15,2027-08-21T13:30\nOware,21.08.2027 14.15,18.00\n"
        "Uno,8月22日 19:00,2027-08-23 00:30",
        "项目,日期,时间\nHex,2027年8月21日,10:15至13:30\nOware,,14:15~18:00\nUno,8月22日,19:00-24:30",
        xlsx(
            [
                ["Event", "Date", "From", "To"],
                ["Hex", datetime.date(2027, 8, 21), datetime.time(10, 15), 13.3],
                ["Oware", 46620, 0.59375, 0.75],
                ["Uno", datetime.datetime(2027, 8, 22, 19), None, datetime.timedelta(hours=24.5)],
            ]
        ),
    ],
    ids=["day once", "headings", "duration", "date and time", "Chinese", "workbook"],
)
def test_layouts(api, olympiad, content):
    imported(api, olympiad, content)
    assert timetable(olympiad) == THREE


def test_the_order_of_day_and_month_is_asked_only_if_nothing_settles_it(api, olympiad):
    content = "Event,Date,Time\nHex,01/02/2027,10-12\nUno,02/02/2027,10-12"
    fields = send(api, olympiad, content).json()["fields"]
    assert (
        "Line 2: Column “Date”: “01/02/2027” could be 1 February or 2 January" in fields["file"][0]
    )
    assert "dmy" in fields["dates"][0]
    imported(api, olympiad, content, dates="mdy")
    assert timetable(olympiad)[0] == "Hex 2027-01-02 10:00-12:00"
    imported(api, olympiad, "Event,Day,Date,Time\nHex,Monday,01/02/2027,10-12")
    assert timetable(olympiad)[0] == "Hex 2027-02-01 10:00-12:00"


def test_guesses_are_told(api, owner):
    olympiad = blank_olympiad(owner, "Games 2031")
    year, afternoon = imported(api, olympiad, "Event,Day,Time\nHex,3 May,2-5")["warnings"]
    assert "2031 is taken" in year
    assert "line 2 is from 14:00 to 17:00" in afternoon
    content = "Event,Day,Time\nHex,3 May 31,13-14\nUno,4 May,13-14\nGo,,13-14"
    [carried] = imported(api, olympiad, content)["warnings"]
    assert carried == "Line 4 has no date, and takes that of line 3."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (",2027-08-22,10:00,12:00", "“Event”: It has no name"),
        ("Uno,,10:00,12:00", "“Date”: It has no date"),
        ("Uno,32 Aug,10:00,12:00", "“Date”: “32 Aug” is not a date"),
        ("Uno,1999-08-22,10:00,12:00", "“Date”: Give a day between"),
        ("Uno,9999-12-31,24:00,25:00", "“Date”: Give a day between"),
        ("Uno,2027-08-22,,12:00", "“Start”: It has no time"),
        ("Uno,2027-08-22,10:00", "“End”: It has no end"),
        ("Uno,2027-08-22,13:30,10:15", "“End”: The end, 10:15, is not after the start, 13:30"),
        ("Uno,2027-03-28,01:30,04:00", "“Start”: There is no 01:30 that night"),
        (f"Uno,2027-08-22,10:00,12:00,{'x' * 81}", "“Room”: Ensure this value has at most 80"),
        (f"{'x' * 121},2027-08-22,10:00,12:00", "“Event”: Ensure this value has at most 120"),
        ("Uno,2027-08-22,10:00,12:00,,Ladder", "“Format”: “Ladder” is not a format. Choose from"),
        (
            "Uno,2027-08-22,10:00,12:00,,Swiss,11",
            "“Players per table”: Any other game seats 2 to 10",
        ),
        ("Uno,2027-08-22,10:00,12:00,,,,ten", "“Fee”: “ten” is not an amount"),
        ("Uno,2027-08-22,10:00,12:00,,,,-5", "“Fee”: “-5” is less than nothing"),
        ("HEX,2027-08-22,10:00,12:00,,,,20", "“Fee”: Hex has “20” here, but “15” on line 2"),
    ],
    ids=lambda text: text[:30],
)
def test_an_error_names_its_line_column_and_cause(api, olympiad, line, cause):
    [found] = refused(api, olympiad, WEEKEND + line)
    assert found.startswith(f"Line 5: Column {cause}")


def test_defaults(api, olympiad, owner):
    house = make_event(owner, 0, format="knockout", games_per_match=3, category="Words")
    presets.save_preset(owner, house, "Boggle")
    names = (
        "Battle Sheep Open|Angry Birds|Junior Chess 5min|Chinese Chess|Backgammon 7pt|Catan|Quiz"
    )
    lines = [f"{name},2027-08-21,10-12" for name in [*names.split("|"), "Boggle", "Go Fish"]]
    imported(api, olympiad, "\n".join(["Event,Date,Time", *lines]))
    stages = Stage.objects.filter(event__olympiad=olympiad)
    assert list(stages.values_list("event__game", "event__discipline", "format", "table_size")) == [
        ("battle-sheep", "", "swiss", 2),
        ("angry-birds", "", "swiss", 2),
        ("generic", "Chess", "swiss", 2),
        ("generic", "", "swiss", 2),
        ("generic", "Backgammon", "swiss", 2),
        ("generic", "", "swiss", 4),
        ("generic", "", "score-list", 1),
        ("generic", "", "knockout", 2),
        ("generic", "", "swiss", 2),
    ]
    event = {event.name: event for event in olympiad.events.all()}
    assert len(event["Junior Chess 5min"].result_buttons) == 3
    assert event["Backgammon 7pt"].options["target"] == 0
    assert (event["Catan"].category, event["Boggle"].category) == ("", "Words")


def test_a_game_column_can_name_a_game_a_preset_or_a_discipline(api, olympiad, owner):
    presets.save_preset(owner, make_event(owner, 0, pools=2), "Groups")
    lines = "A,TBA,Battle Sheep\nB,TBA,Groups\nC,TBA,Hex\nBattle Sheep puzzles,TBA,,Score list"
    imported(api, olympiad, "Event,Date,Game,Format\n" + lines)
    sheep, pools, hex_, puzzles = olympiad.events.all()
    assert (sheep.game, hex_.discipline, puzzles.game) == ("battle-sheep", "Hex", "generic")
    assert [(one.pools, one.qualifiers) for one in pools.stages.all()] == [(2, None), (1, 4)]
    [kept] = imported(api, olympiad, "Event,Date,Game\nC,TBA,Battle Sheep")["warnings"]
    assert kept.startswith("C keeps its game")


def test_the_optional_columns(api, olympiad):
    imported(
        api,
        olympiad,
        "Event;Date;Time;Session;Category;Long;Factor;Price;Concessions;Places;Registration open\n"
        "Hex;2027-08-21;10-12, 14-16;Heats;Abstract;no;0,95;10,50 €;Free;24;yes",
    )
    event = Event.objects.get()
    assert (event.category, event.long, event.factor) == ("Abstract", False, Decimal("0.95"))
    assert (event.fee, event.concession_fee, event.olympiad.currency) == (10.5, 0, "EUR")
    assert (event.registration.cap, event.registration.open) == (24, True)
    assert timetable(olympiad)[1] == "Hex 2027-08-21 14:00-16:00 Heats"


@pytest.mark.parametrize(
    ("heading", "fee", "zone", "currency"),
    [
        ("Fee", "£10", "UTC", "GBP"),
        ("Fee (€)", "10", "UTC", "EUR"),
        ("Fee CHF", "10", "UTC", "CHF"),
        ("Fee", "$10", "UTC", "USD"),
        ("Fee", "$10", "Australia/Sydney", "AUD"),
        ("Fee", "10", "Europe/London", ""),
    ],
)
def test_a_price_sets_the_currency(api, owner, heading, fee, zone, currency):
    olympiad = blank_olympiad(owner, time_zone=zone)
    imported(api, olympiad, f"Event,Date,Time,{heading}\nHex,2027-08-21,10-12,{fee}")
    event = Event.objects.get()
    assert (event.fee, event.olympiad.currency) == (10, currency)


def test_a_price_in_another_currency_is_refused(api, olympiad):
    pounds, euros = "Event,Date,Fee\nHex,TBA,£10", "\nUno,TBA,€5"
    assert "not in GBP, as line 2 is" in refused(api, olympiad, pounds + euros)[0]
    imported(api, olympiad, pounds)
    assert "not in the currency that is used here" in refused(api, olympiad, pounds + euros)[0]


def test_importing_again_updates_and_keeps_what_was_set_by_hand(api, olympiad, owner):
    imported(api, olympiad, WEEKEND)
    hex_, cafe = olympiad.events.all()
    events.change_event(owner, cafe, cafe.revision, category="Party")
    morning, afternoon = hex_.sessions.all()
    change_session(owner, afternoon, afternoon.revision, title="Final")
    make_event(owner, 0, olympiad, name="By hand")
    version = Event.objects.get(pk=hex_.pk).token
    answer = imported(
        api,
        olympiad,
        "Event,Date,Time,Room,Category,Fee,Format\n"
        "hex,2027-08-21,15:00-18:00,,,,Score list\nhex,2027-08-21,10:15-13:30\n"
        "CAFE  games,2027-08-23,19:00-22:30,Attic,,12\nUno,TBA\nhex,2027-08-21,10:15-13:30",
    )
    assert (counts(answer), answer["skipped"]) == ((1, 2, 0), [6])
    assert answer["warnings"] == ["Not in the file, and left as they are: By hand."]
    assert timetable(olympiad) == [
        "Hex 2027-08-21 10:15-13:30 Hall",
        "Hex 2027-08-21 15:00-18:00 Hall Final",
        "Café Games 2027-08-23 19:00-22:30 Attic",
    ]
    assert list(hex_.sessions.values_list("uuid", "revision")) == [
        (morning.uuid, 1),
        (afternoon.uuid, 3),
    ]
    hex_, cafe = olympiad.events.all()[:2]
    assert (hex_.fee, hex_.long, hex_.stages.get().table_size) == (15, True, 1)
    assert hex_.token != version
    assert (cafe.fee, cafe.category, cafe.stages.get().format) == (12, "Party", "knockout")
    assert cafe.changes.first().before["fee"] == "10.00"
    assert "Changed the event from a programme" in api.get(f"/api/v1/events/{cafe.pk}/log/").text


def test_a_session_that_is_no_longer_listed_is_removed(api, olympiad):
    imported(api, olympiad, WEEKEND)
    afternoon = Session.objects.all()[1]
    answer = imported(api, olympiad, "Event,Date,Time\nHex,2027-08-21,14:15-18:00\nCafe Games,TBA")
    assert answer["warnings"] == ["These lose sessions that are not in the file: Hex."]
    assert (Session.objects.count(), Session.objects.first()) == (2, afternoon)


def test_a_begun_or_awarded_event_keeps_what_cannot_change(api, olympiad, owner, checked):
    imported(api, olympiad, WEEKEND)
    hex_, cafe = olympiad.events.all()
    for event in (hex_, cafe):
        entries.add_entries(owner, event, [entries.NewEntry("Ada"), entries.NewEntry("Ben")])
        with checked():
            play(seat(event)[0], 1, 0)
    award_event(owner, cafe)
    changed = WEEKEND.replace("Swiss,2,15", "Knockout,3,20").replace("Bar", "Attic")
    preview = imported(api, olympiad, changed, preview=True)
    assert preview["warnings"] == [
        "Left as they are, because their medals are awarded: Café Games.",
        "Hex keeps what cannot change once it has begun (Format: Swiss · Players per table: 2).",
    ]
    assert counts(imported(api, olympiad, changed, seen=preview["fingerprint"])) == (0, 1, 1)
    hex_.refresh_from_db()
    assert (hex_.fee, hex_.stages.get().format, cafe.sessions.get().room) == (20, "swiss", "Bar")


def test_the_page_previews_and_asks_and_then_imports(web, api, olympiad):
    path = f"/olympiads/{olympiad.pk}/import/programme/"
    assert path in web.get(f"/olympiads/{olympiad.pk}/files/").text
    example = web.get(path).context["kind"].example
    assert "2 to add" in web.post(path, {"cells": example}).text
    shown = web.post(path, {"cells": "Event\tDate\tTime\n<b>Hex\t01/02/2027\t10-12"})
    assert "<details open>" in shown.text
    shown = submit(web, shown, dates="dmy")
    assert "Mon 1 Feb 2027 10:00–12:00" in shown.text
    assert "<b>Hex" not in shown.text
    assert not Event.objects.exists()
    assert submit(web, shown, confirm="").url == olympiad.get_absolute_url()
    submit(web, shown, confirm="")
    assert timetable(olympiad) == ["<b>Hex 2027-02-01 10:00-12:00"]


def test_a_preview_that_is_out_of_date_imports_nothing(api, olympiad, owner):
    seen = imported(api, olympiad, WEEKEND, preview=True)["fingerprint"]
    make_event(owner, 0, olympiad, name="Hex")
    assert send(api, olympiad, WEEKEND, seen=seen).status_code == 409


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_as_it_was(api, olympiad, owner, kind):
    imported(api, olympiad, WEEKEND.replace(",10\n", ",£7.50\n"))
    odd = {"factor": Decimal("0.95"), "concession_fee": Decimal(0), "rounds_planned": 7}
    night = make_event(owner, 0, olympiad, name="=Night", format="swiss", **odd)
    add_session(
        owner, night, day=datetime.date(2027, 8, 21), start=datetime.time(14), end=datetime.time(10)
    )
    set_registration(owner, night, None, open=True, cap=8)
    for name in ("Chess", "chess", "Lunch", "Battle Sheep"):
        make_event(owner, 0, olympiad, name=name)
    make_event(owner, 0, olympiad, name="Flock", game="battle-sheep", games_per_match=2)

    def export(of, kind="csv"):
        return api.get(f"/api/v1/olympiads/{of.pk}/programme/export/", {"type": kind}).content

    header = export(olympiad).decode("utf-8-sig").replace('"', "")
    assert header.startswith("Event,Date,Start,End,Room,Discipline,Format,Players per table,Fee,")
    answer = imported(api, olympiad, export(olympiad, kind))
    assert (counts(answer), answer.get("warnings")) == ((0, 0, 8), None)
    other = blank_olympiad(owner)
    imported(api, other, export(olympiad, kind))
    assert timetable(other) == timetable(olympiad)
    assert export(other) == export(olympiad)
    assert other.events.filter(name="chess (2)").exists()


def test_the_queries_do_not_grow_with_the_programme(api, owner):
    def queries(count):
        olympiad = blank_olympiad(owner)
        with CaptureQueriesContext(connection) as seen:
            for day, format_ in ((21, "Swiss"), (22, "Knockout")):
                lines = [f"E{n},2027-08-{day},10-12,{format_},{day},{day}" for n in range(count)]
                imported(api, olympiad, "\n".join(["Event,Date,Time,Format,Fee,Places", *lines]))
            api.get(f"/api/v1/olympiads/{olympiad.pk}/programme/export/")
        return len(seen)

    assert queries(2) == queries(20)


def test_the_limits(api, olympiad):
    many = "Event,Date\n" + "".join(f"E{n},TBA\n" for n in range(501))
    assert "500 events at most" in refused(api, olympiad, many)[0]
    assert "2,000 lines at most" in refused(api, olympiad, many + "E1,TBA\n" * 1500)[0]
    sessions = "".join(f"Hex,{2030 + n}-01-01,10-12\n" for n in range(51))
    assert "at most 50 sessions" in refused(api, olympiad, "Event,Date,Time\n" + sessions)[0]
