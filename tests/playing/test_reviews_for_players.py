"""Automatic reviews, visitors' requests and tried moves, and when visitors get none of them."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games.sheep import Board
from games.sheep.studies import Review
from tests.games.samples import birds_record
from tests.support.events import (
    DRAWN,
    FIVE_THREE,
    STOPS_EARLY,
    api_as,
    appoint,
    make_event,
    play,
    seat,
)
from tests.support.pages import text
from tests.support.playing import (
    ALMOST_OVER,
    COLUMN_TILES,
    STRIP_TILES,
    one_table,
    played,
    save_record,
    sweep_analyses,
)
from tournaments.core.cache import clear_all
from tournaments.models import Olympiad, Role
from tournaments.models.analyses import Analysis
from tournaments.playing.services import analyses, analysis_queue, automatic_analyses, equipment
from tournaments.results.queries.setups import setup_for
from tournaments.results.services import results

RECORD = FIVE_THREE.format("A", "B")
HIDDEN = "Computer analysis is hidden"
# In place of move 6, a2-c2:1. Ada takes b2 or c1, and Ben then takes the other from c2: so 4-4.
BETTER = {"move": 5, "line": "a2-c2:14"}


@pytest.fixture(autouse=True)
def _idle_computer(monkeypatch):
    monkeypatch.setattr("psutil.cpu_percent", lambda interval: 0)


@pytest.fixture
def reviewed(checked):
    def save_and_review(match, record=RECORD, **more):
        with checked():
            save_record(match, record, **more)
        sweep_analyses()
        return match

    return save_and_review


@pytest.fixture
def match(owner, reviewed):
    return reviewed(one_table(owner)[1])


def url(match, number=1):
    return f"/matches/{match.pk}/games/{number}/"


def visitor_gets(match, number=1):
    """Whether they get the review, which must agree with all else that they can get."""
    web, api, path = Client(), APIClient(), url(match, number)
    page = web.get(path).text
    answers = [
        "<polyline" in page,
        "/try/" in page,
        "/ask/" in page,
        bool(api.get(f"/api/v1{path}analyses/").json()["results"]),
        web.get(f"{path}try/").status_code == 200,
        api.get(f"/api/v1{path}try/").status_code == 200,
    ]
    if not answers[0]:
        answers += [
            api.post(f"/api/v1{path}{last}/", BETTER).status_code != 400 for last in ("ask", "try")
        ]
    assert len(set(answers)) == 1, answers
    return answers[0]


def on_set_pasture(owner, tiles=STRIP_TILES, players=4, **settings):
    event = make_event(owner, players, game="battle-sheep", **settings)
    pasture = equipment.create_equipment(owner, event, f"Pasture {event.pk}", tiles)
    equipment.use_equipment(owner, event, pasture, event.revision)
    return seat(event)


def test_a_verified_record_is_reviewed_once_for_each_revision(match, client, reviewed):
    assert "Move 6, a2-c2:1 : this lost Ben the game, and that is proven." in text(
        client.get(url(match))
    )
    sweep_analyses()
    assert Analysis.objects.get().seconds == 2
    reviewed(match, DRAWN.format("A", "B"), revision=1)
    assert (Analysis.objects.get().revision, "4–4" in client.get(url(match)).text) == (2, True)


def test_a_flagged_record_and_a_plain_score_get_no_review(owner, reviewed, checked):
    match = reviewed(one_table(owner)[1], STOPS_EARLY.format("A", "B"))
    with checked():
        play(match, 5, 3, game=2)
    sweep_analyses()
    assert not Analysis.objects.exists()


def test_the_latest_record_goes_first_and_older_ones_follow(owner, checked, monkeypatch):
    monkeypatch.setattr(automatic_analyses, "LATEST_CHECKS", 1)
    _event, match = one_table(owner)
    with checked():
        save_record(match, RECORD)
        save_record(match, DRAWN.format("A", "B"), number=2)
    for _each in range(3):
        sweep_analyses()
    assert list(Analysis.objects.order_by("id").values_list("game__number", flat=True)) == [2, 1]


def test_a_busy_computer_starts_few_reviews(match, reviewed, monkeypatch):
    monkeypatch.setattr("psutil.cpu_percent", lambda interval: 99)
    reviewed(match, DRAWN.format("A", "B"), number=2)
    assert Analysis.objects.count() == 1
    clear_all()  # as if half a minute had passed
    sweep_analyses()
    assert Analysis.objects.count() == 2


def test_none_starts_while_another_analysis_waits_or_during_an_import(owner, match, reviewed):
    asked = analyses.analyse_game(owner, played(match).game, "review")
    reviewed(match, DRAWN.format("A", "B"), number=2)
    assert Analysis.objects.count() == 2
    asked.delete()
    Olympiad.objects.update(hidden_by=owner)
    sweep_analyses()
    assert Analysis.objects.count() == 1


def test_a_sweep_with_nothing_to_do_takes_few_queries(match, django_assert_num_queries):
    sweep_analyses()
    with django_assert_num_queries(4):
        sweep_analyses()


def test_the_organiser_can_switch_reviews_off(owner, web, api, reviewed):
    event, match = one_table(owner)
    form = {"name": "Club", "time_zone": "UTC", "public": "on", "revision": 1}
    web.post(f"/olympiads/{event.olympiad_id}/settings/", form | {"game_reviews": "on_request"})
    reviewed(match)
    assert not Analysis.objects.exists()
    assert "Analyse the game" in Client().get(url(match)).text
    change = f"/api/v1/olympiads/{event.olympiad_id}/"
    api.patch(change, {"game_reviews": "automatic", "revision": 2})
    sweep_analyses()
    assert visitor_gets(match)
    api.patch(change, {"game_reviews": "officials", "revision": 3})
    assert not visitor_gets(match)
    assert HIDDEN not in Client().get(url(match)).text
    assert "<polyline" in web.get(url(match)).text


def test_the_switch_is_offered_only_for_a_game_with_reviews_and_is_kept_meanwhile(owner, web):
    olympiad = make_event(owner).olympiad
    Olympiad.objects.update(game_reviews="officials")
    path = f"/olympiads/{olympiad.pk}/settings/"
    assert "game_reviews" not in web.get(path).text
    make_event(owner, olympiad=olympiad, game="battle-sheep")
    assert "game_reviews" in web.get(path).text
    web.post(path, {"name": "Sent from the older page", "time_zone": "UTC", "revision": 1})
    assert Olympiad.objects.values_list("revision", "game_reviews").get() == (2, "officials")


def test_a_set_pasture_is_withheld_while_any_table_is_out(owner, web, reviewed, checked):
    first, second = on_set_pasture(owner)
    reviewed(first)
    assert not visitor_gets(first)
    assert HIDDEN in Client().get(url(first)).text
    assert "<polyline" in web.get(url(first)).text
    play(second, 5, 3)
    assert visitor_gets(first)
    results.clear_game(owner, second, 1, 1)
    assert not visitor_gets(first)
    results.set_absent(owner, second, [second.seats.first().entry_id])
    assert visitor_gets(first)
    seat(first.round.stage.event)
    assert not visitor_gets(first)


def test_what_an_official_asked_for_stays_public(owner, client, reviewed, checked):
    first, second = on_set_pasture(owner)
    reviewed(first)
    with checked():
        asked = analyses.analyse_game(owner, played(first).game, "review", 3)
        play(second, 5, 3)
        client.post(f"{url(first)}ask/", {"kind": "review"})
    listed = client.get(f"/api/v1{url(first)}analyses/").json()["results"]
    assert [one["requester"] for one in listed] == ["official", "visitor", "automatic"]
    seat(first.round.stage.event)
    listed = client.get(f"/api/v1{url(first)}analyses/").json()["results"]
    assert [one["id"] for one in listed] == [asked.pk]
    page = client.get(url(first)).text
    assert ("<polyline" in page, "/try/" in page, "/ask/" in page) == (True, False, False)


def test_an_official_of_another_event_counts_as_a_visitor(owner, reviewed):
    first, _second = on_set_pasture(owner)
    reviewed(first)
    olympiad = first.round.stage.event.olympiad
    api = api_as(appoint(olympiad, Role.ARBITER, only=[make_event(owner, 0, olympiad)]))
    assert api.get(f"/api/v1{url(first)}analyses/").json()["results"] == []


@pytest.mark.parametrize(
    ("tiles", "gets"),
    [("a2 b2 a3 b3, c2 d2 c3 d3", False), (COLUMN_TILES, True)],
    ids=["same", "other"],
)
def test_another_events_pasture_counts_too(owner, match, tiles, gets):
    on_set_pasture(owner, tiles, olympiad=match.round.stage.event.olympiad)
    assert visitor_gets(match) == gets


def test_a_random_pasture_is_withheld_until_every_table_has_played_that_game(owner, reviewed):
    options = {"pasture": "random", "tiles": 3}
    first, second = seat(make_event(owner, game="battle-sheep", options=options, games_per_match=2))
    board, later = (Board(setup_for(first, number, 2).kit) for number in (1, 2))
    assert not board.pasture.same_shape(later.pasture)
    while board.turn is not None:
        board.push(board.legal_moves[0])
    reviewed(first, board.record(["A", "B"]))
    play(second, 6, 5, game=2)
    assert not visitor_gets(first)
    play(second, 6, 5)
    assert visitor_gets(first)


def test_a_tied_knockout_match_is_still_out(owner, reviewed):
    first, second = on_set_pasture(owner, format="knockout")
    reviewed(second, DRAWN.format("A", "B"))
    reviewed(first)
    assert not visitor_gets(first)
    play(second, 5, 3, game=2)
    assert visitor_gets(first)


def test_a_pasture_that_a_match_keeps_is_withheld_until_it_ends(owner, reviewed):
    match = one_table(owner, games_per_match=2, options={"new_pasture_each_game": False})[1]
    assert not visitor_gets(reviewed(match))
    play(match, 5, 3, game=2)
    assert visitor_gets(match)


def test_a_record_that_has_not_ended_is_itself_still_out(owner, reviewed):
    assert not visitor_gets(reviewed(one_table(owner)[1], ALMOST_OVER))


def test_a_replays_queries_do_not_grow_with_the_tables(owner, client, reviewed):
    counts = []
    for players in (4, 12):
        first = reviewed(on_set_pasture(owner, players=players)[0])
        with CaptureQueriesContext(connection) as queries:
            client.get(url(first))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_visitor_gets_one_longer_review_and_keeps_the_short_one_meanwhile(match, client):
    assert "Analyse it for 15 s" in client.get(url(match)).text
    ids = {
        APIClient().post(f"/api/v1{url(match)}ask/", {"seconds": 300}).json()["id"] for _ in "12"
    }
    page = client.get(url(match)).text
    assert ("<polyline" in page, "<progress" in page, "/ask/" in page) == (True, True, False)
    analysis_queue.run_next()
    longer = Analysis.objects.get(pk__in=ids)
    assert (len(ids), longer.seconds, longer.status) == (1, 15, "done")
    assert "/ask/" not in client.get(url(match)).text
    assert APIClient().post(f"/api/v1{url(match)}ask/", {"kind": "reply"}).status_code == 400


def test_a_visitor_tries_a_move_and_plays_on(match, client, checked):
    path = f"{url(match)}try/"
    assert f"{path}?move=5" in client.get(f"{url(match)}?move=6").text
    assert "Choose a move for Ben." in client.get(path, {"move": 5}).text
    sent = client.post(path, {"move": 5, "action": "A2–C2:14", "revision": 1})
    assert "Waiting for the computer" in client.get(sent.url).text
    analysis_queue.run_next()
    page = client.get(sent.url)
    assert "After your move 4–4 In the game, after a2-c2:1 5–3" in text(page)
    line, [last, *_others] = (
        page.context["tried"].variation.line,
        page.context["tried"].variation.choices,
    )
    assert (line[0], line[1][:2] in ("b1", "d1"), last[:2]) == ("a2-c2:14", True, "c2")
    with checked():
        sent = client.post(path, {"move": 5, "line": " ".join(line), "action": last})
    assert "The game is over." in client.get(sent.url).text
    assert (played(match).summary, played(match).game.revision) == ("5–3", 1)
    assert client.get(f"/api/v1{url(match)}analyses/").json()["count"] == 1


def test_the_api_tries_a_move_without_a_token(match, checked):
    api, path = APIClient(), f"/api/v1{url(match)}try/"
    with checked():
        ids = {api.post(path, BETTER).json()["reply"]["id"] for _twice in range(2)}
    found = api.get(path, BETTER).json()
    assert (found["reply"]["found"]["hexes"], found["reply"]["found"]["proven"]) == ([4, 4], True)
    assert (len(ids), len(found["line"])) == (1, 2)


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({"move": 5, "line": "a2-b2:1"}, 400, "sheep slide as far as they can"),
        ({"move": 5, "line": "nonsense"}, 400, "is not an action"),
        ({"move": 5, "line": "resign"}, 400, "Only a move of sheep"),
        ({"move": 5}, 400, "Choose a move"),
        ({"move": 8, "line": "a2-c2:1"}, 400, "after the end of the game"),
        ({"move": 9, "line": "a1"}, 400, "only 8 moves"),
        (BETTER | {"revision": 7}, 409, "has been corrected"),
    ],
)
def test_a_move_that_cannot_be_tried_says_why(match, client, body, status, says):
    answer = APIClient().post(f"/api/v1{url(match)}try/", body)
    assert (answer.status_code, says in answer.json()["detail"]) == (status, True)
    form = body | {"line": "", "action": body.get("line", "")}
    assert says in client.post(f"{url(match)}try/", form, follow=True).text
    assert Analysis.objects.count() == 1


def test_visitors_requests_are_limited_and_old_replies_are_dropped(owner, match, monkeypatch):
    def tried(sheep):
        return APIClient().post(f"/api/v1{url(match)}try/", {"move": 5, "line": f"a2-c2:{sheep}"})

    assert [tried(sheep).status_code for sheep in range(1, 12)] == [202] * 10 + [400]
    assert (
        "10 requests are waiting" in APIClient().post(f"/api/v1{url(match)}ask/").json()["detail"]
    )
    assert analyses.analyse_game(owner, played(match).game, "review").status == "pending"
    Analysis.objects.exclude(line="").update(status="failed")
    monkeypatch.setattr(analyses, "MOST_REPLIES", 2)
    assert tried(11).status_code == 202
    kept = Analysis.objects.order_by("id").values_list("line", flat=True)
    assert list(kept) == ["", "a2-c2:10", "", "a2-c2:11"]


def test_the_most_urgent_analysis_runs_first(owner, client, checked, monkeypatch):
    ran = []
    monkeypatch.setattr(
        analysis_queue, "_compute", lambda one, mine: ran.append((one.requester, one.kind))
    )
    _event, match = one_table(owner)
    with checked():
        save_record(match, RECORD)
    automatic_analyses.sweep()
    client.post(f"{url(match)}ask/", {"kind": "review"})
    client.post(f"{url(match)}try/", {"move": 5, "action": "a2-c2:14"})
    analyses.analyse_game(owner, played(match).game, "review")
    save_record(match, ALMOST_OVER + "time", number=2)
    automatic_analyses.sweep()
    for _each in range(6):
        analysis_queue.run_next()
    assert ran == [
        ("desk", "adjudication"),
        ("official", "review"),
        ("visitor", "reply"),
        ("visitor", "review"),
        ("automatic", "review"),
    ]


def test_a_visitors_review_gives_way_to_an_official(owner, match, client, monkeypatch):
    runs = []

    def run(study, text, setup, seconds, progress):
        runs.append(seconds)
        analyses.analyse_game(owner, played(match).game, "review", 30)
        progress(0.5)
        return {"steps": []}

    monkeypatch.setattr(analysis_queue, "_PROGRESS_EVERY", 0)
    monkeypatch.setattr(Review, "run", run)
    client.post(f"{url(match)}ask/", {"kind": "review"})
    for _each in range(2):
        analysis_queue.run_next()
    assert runs == [15, 30, 15]
    assert Analysis.objects.values_list("status", "attempts").get(seconds=15) == ("done", 1)


def test_an_older_stored_review_blames_no_move_that_was_made_good(owner, client, reviewed):
    tags = '[Game "Battle Sheep"][Player1 "A"][Player2 "B"]'
    tags += '[Board "a1 b1 a2 b2 c1 d1 c2 d2 a3 b3 a4 b4"]'
    match = reviewed(one_table(owner)[1], f"{tags} b4 c1 b4-a4:2 c1-c2:2 resign")
    found = Analysis.objects.get().found | {"losing_move": {"action": 3, "proven": True}}
    del found["ending"]
    Analysis.objects.update(found=found)
    [review] = client.get(f"/api/v1{url(match)}analyses/").json()["results"]
    assert (review["found"]["losing_move"], review["found"]["ending"]["hexes"]) == (None, [6, 6])


def test_a_review_blames_nobody_for_the_moves_of_an_adjudication(owner, client, checked):
    record = RECORD.replace("[Board", '[Adjudicated "5 estimate"]\n[Board')  # move 6 loses
    _event, match = one_table(owner)
    save_record(match, record)
    with checked():
        analyses.analyse_game(owner, played(match).game, "review")
    found = Analysis.objects.get().found
    assert (len(found["steps"]), found["steps"][-1]["hexes"]) == (5, [4, 4])
    assert found["losing_move"] is None


def test_a_card_battle_has_no_moves_to_try(owner, client):
    _event, match = one_table(owner, "angry-birds")
    save_record(match, birds_record("duel power B03 B07\ntime"))
    assert "/try/" not in client.get(url(match)).text
    assert client.get(f"{url(match)}try/").status_code == 404


def test_the_count_at_a_time_call_is_never_shown_as_best_play(owner, client, reviewed):
    match = reviewed(one_table(owner)[1], ALMOST_OVER + "time")
    sweep_analyses()
    assert "In the game, after b1-b2:2" in client.get(f"{url(match)}try/?move=6").text
    assert "In the game, after" not in client.get(f"{url(match)}try/?move=7").text
    review = Analysis.objects.get(kind="review")
    review.found["ending"]["proven"], review.found["proven_from"] = False, 8
    review.save()
    assert "Every figure is an estimate." in client.get(url(match)).text
