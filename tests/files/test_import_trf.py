"""Importing a TRF as an event, and as a table of its players."""

import datetime
import random
from decimal import Decimal
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.files.sheets import causes, upload, xlsx
from tests.files.test_import_pages import submit
from tests.support.events import api_as, appoint, ids, make_event, play, seat, table
from tests.support.trf import SWISS, SWISS_POINTS, gacrux_competitors, player, report
from tournaments.entries.services import attendance, notes
from tournaments.events.services.olympiads import create_olympiad
from tournaments.models import Entry, Event, Match, Person
from tournaments.results.services.results import set_absent
from tournaments.standings.queries.progress import progress_of

# Ben and Cy are level, and the file puts Cy first although our tie-breaks cannot part them.
FINISHED = report(
    "012 Rapid",
    "XXR 2",
    player(1, "Ada", "2.0", "3 w 1", "2 b 1", rank=1),
    player(2, "Ben", "1.0", "4 b 1", "1 w 0", rank=3),
    player(3, "Cy", "1.0", "1 b 0", "4 w 1", rank=2, rating=1890, country="CZE"),
    player(4, "Di", "0.0", "2 w 0", "3 b 0", rank=4),
)


@pytest.fixture
def olympiad(owner):
    return create_olympiad(owner, name="Congress")


def send(api, olympiad, content, **options):
    return upload(api, f"olympiads/{olympiad.pk}/trf", content, **options)


def imported(api, olympiad, content, **options):
    response = send(api, olympiad, content, **options)
    assert response.status_code == 201, response.content
    return Event.objects.get(pk=response.json()["id"])


def exported(api, event):
    response = api.get(f"/api/v1/events/{event.pk}/trf/")
    assert response.status_code == 200, response.content
    return response.content


def points(event):
    return {name: total for _rank, name, total in table(event)}


def names_at(event, matches):
    names = {entry: name for name, entry in ids(event).items()}
    return [tuple(names[one.entry_id] for one in match.seats.all()) for match in matches]


def test_the_event_has_the_files_players_and_points(api, olympiad):
    event = imported(api, olympiad, SWISS)
    stage = event.stages.get()
    assert (event.name, stage.format, stage.rounds_planned) == ("Spring Open", "swiss", 5)
    assert points(event) == SWISS_POINTS
    seeded = stage.starters.order_by("seed").values_list("entry", "entry__rating")
    assert list(seeded[:2]) == [(ids(event)["Ada"], 1800), (ids(event)["Ben"], 2100)]
    born = Person.objects.exclude(born=None).values_list("name", "born")
    assert list(born) == [("Ada", datetime.date(1990, 12, 10))]
    assert olympiad.participants.get(person__name="Ada").country == "ENG"
    assert "Imported a TRF. Players: 7." in api.get(f"/api/v1/events/{event.pk}/log/").text


def test_gacrux_finds_our_standings_in_the_file_and_in_its_export(api, olympiad, tmp_path):
    event = imported(api, olympiad, SWISS.replace("XXR 5", "XXR 3"))
    rows = api.get(f"/api/v1/events/{event.pk}/standings/").json()["rows"]
    ours = [
        [row["rank"], row["points"], *row["tiebreaks"].values()]
        for row in sorted(rows, key=lambda row: row["name"])
    ]
    for data in (SWISS.replace("XXR 5", "XXR 3").encode(), exported(api, event)):
        theirs = gacrux_competitors(data, tmp_path)
        assert [[one["rank"], *map(float, one["tiebreakScore"])] for one in theirs] == ours


def test_the_next_round_respects_opponents_byes_and_leavers(api, olympiad):
    event = imported(api, olympiad, SWISS + "240 H 004    1\n")
    tables = names_at(event, seat(event))
    played = {frozenset(pair) for pair in [("Di", "Gus"), ("Di", "Eve")]}
    assert played.isdisjoint(map(frozenset, tables))
    # Ben has won by forfeit and Eve has had the bye, so neither may get it.
    seated = {name for pair in tables for name in pair}
    assert len(tables) == 2
    assert {"Ben", "Eve"} <= seated
    assert not {"Ada", "Flo"} & seated
    assert points(event)["Ada"] == 3


def test_the_next_round_respects_colours(api, olympiad):
    text = report(
        "XXR 3",
        player(1, "Ada", "1.0", "3 w 1"),
        player(2, "Ben", "1.0", "4 b 1"),
        player(3, "Cy", "0.0", "1 b 0"),
        player(4, "Di", "0.0", "2 w 0"),
    )
    event = imported(api, olympiad, text)
    assert names_at(event, seat(event)) == [("Ben", "Ada"), ("Cy", "Di")]


def test_a_paired_round_waits_for_its_results_and_others_can_be_corrected(api, olympiad):
    text = report(
        "XXR 2",
        player(1, "Ada", "1.0", "2 w 1", "2 b  "),
        player(2, "Ben", "0.0", "1 b 0", "1 w  "),
    )
    event = imported(api, olympiad, text)
    first, second = Match.objects.order_by("round__number")
    assert progress_of(event).open_matches == [second.pk]
    game = api.get(f"/api/v1/matches/{first.pk}/games/1/").json()
    assert (game["places"], game["check"]["status"]) == ([1, 2], "plausible")
    play(second, 1, 0)
    play(first, 1, 1, revision=game["revision"])
    assert points(event) == {"Ada": 0.5, "Ben": 1.5}


def test_a_list_of_players_without_rounds_can_start(api, olympiad):
    event = imported(api, olympiad, report(player(1, "Ada", ""), player(2, "Ben", "")))
    assert len(seat(event)) == 1


def test_an_all_play_all_goes_on_until_everyone_has_met(api, olympiad):
    text = report(
        "092 Individual: Round-Robin",
        player(1, "Ada", "1.0", "2 w 1"),
        player(2, "Ben", "0.0", "1 b 0"),
        player(3, "Cy", "0.5", "4 w ="),
        player(4, "Di", "0.5", "3 b ="),
        player(5, "Eve", "0.0"),
    )
    event = imported(api, olympiad, text)
    while not progress_of(event).all_seated:
        seat(event)
    met = sorted(tuple(sorted(pair)) for pair in names_at(event, Match.objects.all()))
    assert met == list(combinations(["Ada", "Ben", "Cy", "Di", "Eve"], 2))


def test_a_finished_event_gives_its_medals_by_the_files_places(api, olympiad):
    event = imported(api, olympiad, FINISHED)
    assert table(event) == [(1, "Ada", 2), (2, "Cy", 1), (3, "Ben", 1), (4, "Di", 0)]
    response = api.post(f"/api/v1/events/{event.pk}/medals/award/")
    assert response.status_code < 300, response.content


def test_the_files_places_lapse_when_the_event_goes_on(api, olympiad):
    event = imported(api, olympiad, FINISHED.replace("XXR 2", "XXR 3"))
    assert [rank for rank, _name, _points in table(event)] == [1, 2, 3, 4]
    seat(event)
    assert [rank for rank, _name, _points in table(event)] == [1, 2, 2, 4]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "settings",
    [
        {"format": "swiss", "rounds_planned": 4},
        {"format": "swiss", "rounds_planned": 6, "bye": "half", "tiebreaks": ["buchholz", "wins"]},
        {
            "format": "swiss",
            "rounds_planned": 4,
            "point_system": "match",
            "match_points": [4, 2, 1],
        },
        {"format": "round-robin", "double": True},
    ],
)
def test_our_export_comes_back_with_equal_standings(api, owner, olympiad, settings, seed):
    event, rng = make_event(owner, 9, **settings), random.Random(seed)
    one, two, three = rng.sample(list(event.entries.order_by("id")), 3)
    for number in range(1, 5):
        for match in seat(event):
            seated = list(match.seats.values_list("entry", flat=True))
            if absent := rng.choice([[], [], [], [], seated[:1], seated]):
                set_absent(owner, match, absent)
            else:
                play(match, rng.randint(0, 3), rng.randint(0, 3))
        if number == 2:
            notes.penalise(owner, one, Decimal("1.5"), "Late")
        if number == 2 and settings["format"] == "swiss":
            attendance.withdraw(owner, two)
            attendance.disqualify(owner, three, "Cheating")
    copy = imported(api, olympiad, exported(api, event))
    assert sorted(table(copy)) == sorted(table(event))
    assert progress_of(copy).rounds_planned == progress_of(event).rounds_planned
    assert exported(api, copy).splitlines()[1:] == exported(api, event).splitlines()[1:]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("cp1252", "\r\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]
)
def test_encodings_and_line_ends(api, olympiad, encoding, line_end):
    data = SWISS.replace("Ada", "Zoë").replace("\n", line_end).encode(encoding)
    assert points(imported(api, olympiad, data))["Zoë"] == 2.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SWISS.replace(" 2.5", " 2.0"), "Line 5: Ada has 2 in the points column"),
        (SWISS.replace("Flo", "   "), "Line 10: It has no name"),
        ("Name\nAda\nBen", "not a TRF"),
        (xlsx([["Name"], ["Ada"]]), "not a TRF"),
        ("", "not a TRF"),
    ],
    ids=["points", "name", "csv", "xlsx", "empty"],
)
def test_a_refused_file_changes_nothing(api, olympiad, content, cause):
    assert cause in causes(send(api, olympiad, content))[0]
    assert not Event.objects.exists()
    assert not Person.objects.exists()


def test_an_unknown_game_is_refused(api, olympiad):
    response = send(api, olympiad, SWISS, game="quidditch")
    assert "game" in response.json()["fields"]
    assert not Person.objects.exists()


def test_the_same_file_makes_a_second_event_only_under_another_name(api, olympiad):
    event = imported(api, olympiad, SWISS)
    again = send(api, olympiad, SWISS)
    assert (again.status_code, again.json()["current"]) == (409, {"id": event.pk})
    assert imported(api, olympiad, SWISS, name="Copy").name == "Copy"
    assert (Event.objects.count(), Person.objects.count()) == (2, 7)


def test_a_preview_saves_nothing_and_stands_only_for_its_file(api, olympiad):
    seen = send(api, olympiad, SWISS, preview=True).json()["fingerprint"]
    other_colours = SWISS.replace("4 w 1", "4 b 1").replace("1 b 0     7", "1 w 0     7")
    assert send(api, olympiad, other_colours, seen=seen).status_code == 409
    assert not Event.objects.exists()
    imported(api, olympiad, SWISS, seen=seen)


def test_namesakes_stay_two_players(api, olympiad):
    text = report(
        player(1, "Li, Wei", "1.0", "2 w 1", born="1990/01/02"),
        player(2, "Li, Wei", "0.0", "1 b 0", born="2005/03/04"),
    )
    event = imported(api, olympiad, text)
    assert [total for _rank, _name, total in table(event)] == [1, 0]


def test_a_fide_id_fills_the_organisers_field_of_that_name(api, olympiad):
    olympiad.custom_fields.create(name="FIDE ID", kind="id")
    assert "400123" in send(api, olympiad, SWISS, preview=True).text


def test_only_an_owner_may_import(olympiad):
    assert send(api_as(appoint(olympiad, "arbiter")), olympiad, SWISS).status_code == 403


def test_rounds_are_written_in_bulk(api, owner):
    def queries(players, rounds):
        lines = [
            player(n + 1, f"P{players} {n}", f"{rounds / 2}", *[f"{(n ^ 1) + 1} - ="] * rounds)
            for n in range(players)
        ]
        olympiad = create_olympiad(owner, name=f"With {players}")
        with CaptureQueriesContext(connection) as captured:
            imported(api, olympiad, report(*lines))
        return len(captured)

    # 500 games are 3,500 rows, and a statement holds about a hundred.
    assert queries(100, 10) < queries(2, 1) + 50


def test_the_page_previews_and_then_imports(web, olympiad):
    path = f"/olympiads/{olympiad.pk}/import/trf/"
    assert path in web.get(f"/olympiads/{olympiad.pk}/files/").text
    file = SimpleUploadedFile("open.trf", SWISS.encode())
    shown = web.post(path, {"file": file, "game": "generic"})
    for text in ("Spring Open", "Swiss with 7 players", "3 of 5", "Gus", "points 0; Withdrawn"):
        assert text in shown.text
    assert not Event.objects.exists()
    done = submit(web, shown, confirm="")
    assert done.url == Event.objects.get().get_absolute_url()
    assert "already an event named" in submit(web, shown, confirm="again").text
    assert points(Event.objects.get()) == SWISS_POINTS
    for page in ("", "desk/", "players/", "log/"):
        assert web.get(f"{done.url}{page}", follow=True).status_code == 200


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (FINISHED, {"Ada": 1, "Cy": 2, "Ben": 3, "Di": 4}),
        (SWISS, {"Ada": 1, "Ben": 2, "Cy": 2, "Di": 4, "Eve": 4, "Gus": 4, "Flo": 7}),
    ],
    ids=["by rank", "by points"],
)
def test_a_trf_is_a_ranking(api, owner, text, places):
    event = make_event(owner, 0)
    assert upload(api, f"events/{event.pk}/ranking", text).status_code == 201
    assert {name: rank for rank, name, _points in table(event)} == places


def test_a_trf_is_a_list_of_entries_or_people(api, owner, olympiad):
    event = make_event(owner, 0)
    assert upload(api, f"events/{event.pk}/entries", FINISHED).json()["created"] == 4
    assert Entry.objects.get(pk=ids(event)["Cy"]).rating == 1890
    assert upload(api, f"olympiads/{olympiad.pk}/people", FINISHED).json()["created"] == 4
    assert olympiad.participants.get(person__name="Cy").country == "CZE"


def test_the_results_import_points_to_the_trf_import(api, owner):
    response = upload(api, f"events/{make_event(owner).pk}/results", SWISS)
    assert "“Import a TRF”" in causes(response)[0]


def test_an_event_that_was_set_up_here_keeps_its_name(api, owner):
    olympiad = make_event(owner, 0, name="Spring Open").olympiad
    done = upload(api, f"olympiads/{olympiad.pk}/trf", SWISS).json()
    assert olympiad.events.get(pk=done["id"]).name == "Spring Open (TRF)"
    assert "Both will count for medals" in done["warnings"][0]
    assert upload(api, f"olympiads/{olympiad.pk}/trf", SWISS).status_code == 409
