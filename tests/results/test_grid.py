"""The grid of results as the server sees it: its rows, one row's save, the poll and the form."""

import re
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.events import FIVE_THREE, appoint, ids, make_event, play, scores, seat, table
from tests.support.pages import text, url
from tests.support.playing import one_table, played, save_record
from tournaments.core.errors import Refused
from tournaments.models import Change, Event, Game, Seat
from tournaments.models.reports import Report
from tournaments.results.queries.grid import GridRow
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.results.services.grid import save_row
from tournaments.rounds.services.undoing import take_back
from tournaments.rules.entered_results import EnteredResult

CHESS = [
    {"label": "1–0", "places": [1, 2]},
    {"label": "½–½", "scores": ["0.5", "0.5"]},
    {"label": "0–1", "places": [2, 1]},
]


class Grid(HTMLParser):
    """A page's rows, and the fields that a browser would send for them."""

    def __init__(self, html):
        super().__init__()
        self.rows, self.fields, self.stamps = [], {}, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-row" in attrs:
            self.rows.append(attrs["data-row"])
        if "data-stamp" in attrs:
            self.stamps[int(attrs["data-match"])] = attrs["data-stamp"]
        if tag == "input" and attrs["name"][0].isdigit():
            self.fields[attrs["name"]] = attrs["value"]


def opened(web, match, **query):
    return web.get(url("result-grid", match.round), query)


def typed(match, *values, game=1):
    return {f"{match.pk}-{game}-scores_{at}": v for at, v in enumerate(values) if v is not None}


def send(web, match, *values, game=1, **more):
    fields = {"seating": match_detail(match).seating, "revision": 0, **more}
    data = {f"{match.pk}-{game}-{name}": value for name, value in fields.items()}
    address = reverse("save-row", args=[match.pk, game])
    return web.post(address, data | typed(match, *values, game=game)).json()


def poll(web, match, stamps, **headers):
    known = " ".join(f"{pk}:{stamp}" for pk, stamp in stamps.items())
    headers = {"HX-Request": "true", "X-Matches": known, **headers}
    return web.get(url("result-grid", match.round), headers=headers)


def saved(match, number=1):
    game = played(match, number)
    return game and game.summary


def report(match, seat_, *values, revision=0):
    lineup = list(match_detail(match).result.seats)
    result = scores(*values, places=(1, 2) if values[0] > values[1] else (2, 1)).as_json()
    Report.objects.create(
        match=match,
        number=1,
        entry_id=lineup[seat_],
        lineup=lineup,
        result=result,
        revision=revision,
    )


@pytest.fixture
def two_tables(owner):
    event = make_event(owner, 4, format="swiss", games_per_match=1)
    return seat(event, ["Ada", "Ben"], ["Cy", "Di"])


@pytest.fixture
def chess(two_tables):
    Event.objects.update(result_buttons=CHESS)
    return two_tables


@pytest.mark.parametrize(
    ("values", "stored"),
    [
        (("16", "14"), "16–14"),
        (("½", "2½"), "0.5–2.5"),
        (("-½", "−3"), "-0.5–-3"),
        (("12,5", " 0 "), "12.5–0"),
    ],
)
def test_a_row_is_saved_and_logged(web, two_tables, values, stored):
    first, second = two_tables
    before = Change.objects.count()
    answer = send(web, first, *values)
    assert (answer["saved"], saved(first), saved(second)) == (1, stored, None)
    assert Grid(answer["html"]).rows == [f"{first.pk}-1"]
    assert "Checking" in answer["html"]
    assert send(web, first, *values)["saved"] == 1  # as when the first answer was lost
    assert Change.objects.count() == before + 1


@pytest.mark.parametrize(
    ("values", "words", "at"),
    [
        (("1,500", "3"), "Ada: “1,500” could be a thousands comma", 0),
        (("3", "x"), "Ben: Enter a number", 1),
        (("3", "NaN"), "Ben: Enter a number", 1),
        (("3", ""), "", 1),
        (("1e30", "3"), "A score is a number up to", 0),
        (("", ""), "Type a score", None),
    ],
)
def test_a_bad_row_names_its_box_and_saves_nothing(web, two_tables, values, words, at):
    problem = send(web, two_tables[0], *values)["problem"]
    assert words in problem["message"]
    assert problem["seat"] == at
    assert not Game.objects.exists()


@pytest.mark.parametrize("fault", [{"revision": "x"}, {"seating": ""}, {"button": "2–0"}])
def test_a_damaged_row_is_refused(web, chess, fault):
    assert "problem" in send(web, chess[0], 1, 0, **fault)
    assert not Game.objects.exists()


def test_a_conflict_shows_their_result_and_is_overwritten_only_at_its_revision(web, two_tables):
    match = two_tables[0]
    play(match, 3, 5)
    problem = send(web, match, 16, 14)["problem"]
    assert (problem["theirs"], problem["replace"], saved(match)) == ("3–5", 1, "3–5")
    assert "olga" in problem["message"]
    play(match, 4, 5, revision=1)
    assert send(web, match, 16, 14, revision=1)["problem"]["theirs"] == "4–5"
    assert send(web, match, 16, 14, revision=2)["saved"] == 3
    assert saved(match) == "16–14"


def test_a_row_never_credits_other_players(web, owner, two_tables):
    match = two_tables[0]
    row = GridRow(match_detail(match), 1)
    Seat.objects.filter(match=match, position=0).update(position=5)
    Seat.objects.filter(match=match, position=1).update(position=0)
    Seat.objects.filter(match=match, position=5).update(position=1)
    problem = send(web, match, 16, 14, seating=row.detail.seating)["problem"]
    assert "but this is now “Open, Round 1: Ben – Ada”" in problem["message"]
    with pytest.raises(Refused, match="other players"):  # changed between the check and the lock
        save_row(owner, row, scores(16, 14), 0)
    assert not Game.objects.exists()


def test_a_record_is_shown_and_cannot_be_dropped(web, owner):
    _event, match = one_table(owner, games_per_match=1)
    record = FIVE_THREE.format("Ada", "Ben")
    save_record(match, record)
    page = opened(web, match)
    assert "5–3" in text(page)
    assert "With a record" in text(page)
    assert Grid(page.text).fields == {}
    assert send(web, match, 5, 3, revision=1)["saved"] == 1
    problem = send(web, match, 4, 3, revision=1)["problem"]
    assert (problem["theirs"], problem["replace"]) == ("5–3", None)
    assert played(match).result.record == record


def test_passing_through_changes_neither_marks_nor_places(web, owner, two_tables):
    first, second = two_tables
    results.save_game(owner, first, 1, scores(9, 4, marks=("resigned", "")))
    results.save_game(owner, second, 1, EnteredResult(winner=1))
    page = opened(web, first)
    assert "9–4, Ada resigned" in text(page)
    assert saved(second) in text(page)
    assert web.post(url("result-grid", first.round), Grid(page.text).fields).status_code == 302
    assert list(Game.objects.values_list("revision", flat=True)) == [1, 1]


def test_level_hexes_are_sent_to_the_full_form(web, owner):
    _event, match = one_table(owner)
    problem = send(web, match, 16, 16)["problem"]
    assert "herd" in problem["message"]
    assert saved(match) is None


def test_buttons_are_in_seat_order(web, chess):
    first, second = chess
    assert "½–½ s" in text(opened(web, first))
    send(web, first, button="0–1")
    send(web, second, button="½–½")
    points = {name: points for _rank, name, points in table(first.round.stage.event)}
    assert points == {"Ada": 0, "Ben": 1, "Cy": 0.5, "Di": 0.5}
    assert send(web, first, button="1–0")["problem"]["theirs"] == "0–1"
    assert send(web, first, button="1–0", revision=1)["saved"] == 2


def test_a_deciding_game_comes_and_goes(web, owner):
    _event, match = one_table(owner, "generic", games_per_match=1, format="knockout")
    answer = send(web, match, 2, 2)
    assert Grid(answer["html"]).rows == [f"{match.pk}-1", f"{match.pk}-2"]
    assert "Deciding game" in answer["html"]
    assert Grid(send(web, match, 3, 2, revision=1)["html"]).rows == [f"{match.pk}-1"]
    assert send(web, match, 1, 0, game=2)["problem"]["message"] == "Game 2 is not needed."


def test_a_game_that_stops_being_needed_takes_no_result(web, owner):
    _event, match = one_table(owner, "generic", stop_when_decided=True)
    send(web, match, 1, 0)
    html = send(web, match, 1, 0, game=2)["html"]
    assert "Not needed" in html
    assert f"{match.pk}-3-scores_0" not in Grid(html).fields
    assert "problem" in send(web, match, 0, 1, game=3)
    assert saved(match, 3) is None


def test_ten_seats_with_one_absent(web, owner):
    event = make_event(owner, 10, format="swiss", table_size=4, games_per_match=1)
    event.stages.update(table_size=10)
    names = list(ids(event))
    [match] = seat(Event.objects.get(), names)
    results.set_absent(owner, match, [ids(event)["Cy"]])
    assert "Cy absent" in text(opened(web, match))
    assert "Cy is marked as absent" in send(web, match, *range(10))["problem"]["message"]
    send(web, match, 0, 1, None, *range(3, 10))
    assert saved(match) == "0–1–×–3–4–5–6–7–8–9"


def test_a_forfeit_has_no_boxes(web, owner, two_tables):
    match = two_tables[0]
    results.set_absent(owner, match, [match_detail(match).result.seats[1]])
    page = opened(web, match)
    assert "Ben absent Forfeit" in text(page)
    assert f"{match.pk}-1-scores_0" not in Grid(page.text).fields
    assert "problem" in send(web, match, 1, 0)
    assert "forfeited" in send(web, match, 1, None)["problem"]["message"]


def test_reports_are_shown_and_repeating_a_result_leaves_its_dispute_open(web, two_tables):
    first, second = two_tables
    report(first, 0, 7, 2)
    play(second, 3, 5)
    report(second, 0, 5, 3, revision=1)
    shown = text(opened(web, first))
    assert "Reported Ada reports 7–2." in shown
    assert "Disputed Cy reports 5–3." in shown
    assert "Disputed" in send(web, second, 3, 5, revision=1)["html"]


def test_a_score_list_is_by_name_and_speaks_of_scores(web, owner):
    event = make_event(owner, ["Zoe", "Émile", "adam", "Fay"], format="score-list")
    match = seat(event)[0]
    main = opened(web, match).text.split("<main")[1].split("<template")[0]
    shown = " ".join(re.sub(r"<[^>]+>", " ", main).split())
    assert list(dict.fromkeys(re.findall("Zoe|Émile|adam|Fay", shown))) == [
        "adam",
        "Émile",
        "Fay",
        "Zoe",
    ]
    assert "Round 1: scores" in shown
    assert not re.search("table|match", shown, re.IGNORECASE)
    send(web, match, "37")
    assert saved(match) == "37"


def test_a_poll_sends_only_what_has_changed(web, owner, two_tables, checked):
    first, second = two_tables
    stamps = Grid(opened(web, first).text).stamps
    answer = poll(web, first, stamps).json()
    assert (Grid(answer["html"]).rows, answer["gone"]) == ([], [])
    assert poll(web, first, stamps, **{"X-Seen": answer["version"]}).status_code == 204
    with checked():
        play(second, 3, 5)
    elsewhere = seat(make_event(owner, 2))[0]
    answer = poll(web, first, {**stamps, elsewhere.pk: "", "x": "y"}).json()
    assert (Grid(answer["html"]).rows, answer["gone"]) == ([f"{second.pk}-1"], [elsewhere.pk])
    assert "Plausible" in answer["html"]


def test_without_javascript_good_rows_are_saved_and_the_others_kept(web, two_tables):
    first, second = two_tables
    address = url("result-grid", first.round)
    fields = Grid(opened(web, first).text).fields
    page = web.post(address, fields | typed(first, "16", "14") | typed(second, "1,500", "2"))
    assert "1 row is saved. 1 row is not saved." in text(page)
    again = Grid(page.text).fields
    assert (saved(first), again[f"{second.pk}-1-scores_0"]) == ("16–14", "1,500")
    play(first, 1, 2, revision=1)  # a row that is not touched never conflicts
    assert web.post(address, again | typed(second, "1500")).status_code == 302
    assert (saved(first), saved(second)) == ("1–2", "1500–2")


@pytest.mark.parametrize("by_button", [False, True])
def test_without_javascript_a_conflict_needs_its_own_button(web, chess, by_button):
    match = chess[0]
    address, key = url("result-grid", match.round), f"{match.pk}-1"
    fields = Grid(opened(web, match).text).fields
    play(match, 3, 5)
    mine = {f"{key}-button": "½–½"} if by_button else typed(match, "½", "½")
    page = web.post(address, fields | mine)
    assert "Saved now: 3–5 · Yours, not saved: ½" in text(page)
    again = Grid(page.text).fields
    assert web.post(address, again).status_code == 200
    assert web.post(address, again | {"discard": key}).status_code == 302
    assert saved(match) == "3–5"
    assert web.post(address, again | {f"{key}-replace": 1}).status_code == 302
    assert saved(match) == "½–½"


def test_without_javascript_values_for_other_players_leave_the_boxes(web, two_tables):
    match = two_tables[0]
    fields = Grid(opened(web, match).text).fields | typed(match, "16", "14")
    fields[f"{match.pk}-1-seating"] = "Open, Round 1: Eve – Flo"
    page = web.post(url("result-grid", match.round), fields)
    assert "Yours, not saved: 16 – 14" in text(page)
    assert Grid(page.text).fields[f"{match.pk}-1-scores_0"] == ""
    assert not Game.objects.exists()


def test_a_round_that_was_taken_back_takes_nothing(web, owner, two_tables):
    match = two_tables[0]
    address, event = reverse("save-row", args=[match.pk, 1]), match.round.stage.event
    fields = Grid(opened(web, match).text).fields | typed(match, "16", "14")
    take_back(owner, match.round)
    seat(event, ["Cy", "Ada"], ["Ben", "Di"])
    assert web.post(address, fields).status_code == 404
    assert not Game.objects.exists()


def test_a_draft_and_a_stage_without_results_lead_to_the_desk(web, owner, monkeypatch):
    event = make_event(owner)
    assert opened(web, seat(event, publish=False)[0]).url == url("desk", event)
    event = make_event(owner)
    match = seat(event)[0]
    monkeypatch.setattr(type(match.round.stage.format_rules), "moves_players", True)
    assert opened(web, match).url == url("desk", event)
    assert "problem" in send(web, match, 1, 0)


def test_small_rounds_are_shown_together_and_a_finished_match_stays_put(web, owner, monkeypatch):
    event = make_event(owner, format="round-robin", games_per_match=1)
    done, early = seat(event)
    late = seat(event)
    play(done, 1, 0)
    monkeypatch.setattr(type(done.round.stage.format_rules), "seats_the_free", True)
    stamps = Grid(opened(web, late[0]).text).stamps
    assert next(iter(stamps)) == early.pk
    assert set(stamps) == {early.pk, late[0].pk, late[1].pk}
    play(early, 1, 0)
    answer = poll(web, late[0], stamps).json()
    assert (Grid(answer["html"]).rows, answer["gone"]) == ([f"{early.pk}-1"], [])


def test_a_scorer_may_use_it_and_a_visitor_may_not(client, two_tables):
    match = two_tables[0]
    assert opened(client, match).url.startswith("/sign-in/")
    assert poll(client, match, {}).status_code == 401
    scorer = appoint(match.round.stage.event.olympiad, "scorer")
    client.force_login(scorer, "django.contrib.auth.backends.ModelBackend")
    assert send(client, match, 1, 0)["saved"] == 1


def test_a_large_round_is_paged_and_searched(web, owner):
    matches = seat(make_event(owner, 130, format="swiss", games_per_match=5))  # 60 to a page
    last = matches[-1]
    assert len(Grid(opened(web, last).text).stamps) == 60
    assert len(Grid(opened(web, last, page=2).text).stamps) == 5
    assert list(Grid(opened(web, last, q=last.table).text).stamps) == [last.pk]
    assert len(Grid(opened(web, last, q="PLAYER 130").text).stamps) == 1
    assert "nothing to enter" in text(opened(web, last, q="9" * 30))


@pytest.mark.parametrize("format_", ["swiss", "score-list"])
def test_queries_do_not_grow_with_the_round(web, owner, format_):
    def counts(players):
        matches = seat(make_event(owner, players, format=format_))
        values = (3, 5)[: len(match_detail(matches[0]).players)]
        for match in matches[1 : players // 2]:
            play(match, *values)
        found = []
        for ask in (opened, lambda *to: poll(*to, {}), lambda *to: send(*to, *values)):
            with CaptureQueriesContext(connection) as queries:
                ask(web, matches[0])
            found.append(len(queries))
        assert saved(matches[0])
        return found

    assert counts(4) == counts(40)
