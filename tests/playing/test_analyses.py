"""Requesting analyses and applying adjudications. The real worker is tested in tests/stack."""

import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from games.birds.kits import DeckStudy
from tests.support.events import FIVE_THREE, TWO_TILES, api_as, appoint
from tests.support.pages import text
from tests.support.playing import (
    ALMOST_OVER,
    SMALL_DECK,
    STRIP_TILES,
    one_table,
    played,
    save_record,
)
from tests.support.site import ROOT
from tournaments.core.errors import Conflict, Refused
from tournaments.models import Change, Event, Role
from tournaments.models.analyses import Analysis
from tournaments.playing.queries.equipment import built_in_equipment
from tournaments.playing.services import analyses, analysis_queue, equipment, rulings


def analyse(owner, match, kind="adjudication", seconds=5):
    return analyses.analyse_game(owner, played(match).game, kind, seconds)


@pytest.fixture
def stopped(owner):
    _event, match = one_table(owner)
    save_record(match, ALMOST_OVER + "time")
    return match


@pytest.fixture
def report(owner, monkeypatch):
    """A pending deck report, with the computation stubbed out."""
    event, _match = one_table(owner, "angry-birds")
    monkeypatch.setattr(DeckStudy, "run", lambda *args: {"games": 1})
    return analyses.analyse_equipment(owner, event, built_in_equipment(event), "report")


def state(analysis):
    analysis.refresh_from_db()
    return analysis.status, analysis.attempts


@pytest.mark.parametrize("ending", ["time", ""])
def test_the_arbiter_rules_by_a_proven_adjudication(owner, web, checked, ending):
    _event, match = one_table(owner)
    save_record(match, ALMOST_OVER + ending)
    with checked():
        web.post(f"/matches/{match.pk}/games/1/analyse/", {"kind": "adjudication"})
    assert "This is proven" in web.get(f"/matches/{match.pk}/games/1/").text
    with checked():
        for _twice in range(2):
            web.post(f"/analyses/{Analysis.objects.get().pk}/apply/")
    game = played(match)
    assert (game.summary, game.check.status, game.game.revision) == ("5–3", "verified", 2)
    assert Change.objects.filter(text__contains="proven adjudication").count() == 1
    assert "Adjudicated: proven" in web.get(f"/matches/{match.pk}/").text
    assert "adjudicated after move 7" in web.get(f"/matches/{match.pk}/games/1/").text


def test_an_early_three_player_position_is_ruled_by_an_estimate(owner, web, api, checked):
    _event, match = one_table(owner, players=("Ada", "Ben", "Cy"))
    board = " ".join(f"{column}{row}" for column in "abcdef" for row in range(1, 5))
    tags = f'[Game "Battle Sheep"][Player1 "Ada"][Player2 "Ben"][Player3 "Cy"][Board "{board}"]'
    save_record(match, f"{tags} a1 f4 f1 time")
    with checked():
        analysis = analyse(owner, match, seconds=1)
    page = text(web.get(f"/matches/{match.pk}/games/1/"))
    assert ("This is an estimate" in page, page.count("at most 16")) == (True, 3)
    with checked():
        assert api.post(f"/api/v1/analyses/{analysis.pk}/apply/").status_code == 204
    assert '[Adjudicated "3 estimate"]' in played(match).result.record
    assert played(match).check.status == "verified"


def test_a_review_ends_with_the_final_score_and_is_public(owner, client, checked):
    _event, match = one_table(owner)
    save_record(match, FIVE_THREE.format("Ada", "Ben"))
    url = f"/api/v1/matches/{match.pk}/games/1/analyses/"
    analysis = analyse(owner, match, "review")
    assert client.get(url).json()["results"] == []
    analysis_queue.run_analysis(analysis.pk)
    found = client.get(url).json()["results"][0]["found"]
    assert (found["steps"][-1]["hexes"], found["proven_from"]) == ([5, 3], 0)
    page = client.get(f"/matches/{match.pk}/games/1/").text
    assert "<polyline" in page
    assert "Analyse the game" not in page
    with pytest.raises(Refused, match="Only a finished adjudication"):
        rulings.apply_ruling(owner, analysis)


def test_an_analysis_belongs_to_one_revision(owner, api, stopped, checked):
    with checked():
        done = analyse(owner, stopped)
    waiting = analyse(owner, stopped, "review")
    save_record(stopped, TWO_TILES.format("Ada", "Ben") + "time", revision=1)
    analysis_queue.run_analysis(waiting.pk)
    assert list(Analysis.objects.all()) == [done]
    assert api.get(f"/api/v1/matches/{stopped.pk}/games/1/analyses/").json()["count"] == 0
    with pytest.raises(Conflict):
        rulings.apply_ruling(owner, done)


def test_an_adjudication_does_not_outlast_the_rules_that_it_used(owner, api, checked):
    event, match = one_table(owner)
    save_record(match, ALMOST_OVER)  # it has no score, so the options can still change
    with checked():
        pk = analyse(owner, match).pk
    changed = {"options": {"herd_rule": False}, "revision": event.revision}
    assert api.patch(f"/api/v1/events/{event.pk}/", changed).status_code == 200
    assert api.post(f"/api/v1/analyses/{pk}/apply/").status_code == 404


def test_an_analysis_is_run_again_only_with_more_time(owner, stopped):
    first = analyse(owner, stopped)
    assert analyse(owner, stopped, seconds=9) == first
    for _twice in range(2):
        analysis_queue.run_analysis(first.pk)
    assert state(analyse(owner, stopped)) == ("done", 1)
    assert state(analyse(owner, stopped, seconds=9)) == ("pending", 0)
    assert Analysis.objects.count() == 1


def test_only_officials_analyse_and_only_arbiters_rule(owner, client, stopped, checked):
    url, body = f"/api/v1/matches/{stopped.pk}/games/1/analyses/", {"kind": "adjudication"}
    assert client.post(url, body).status_code == 401
    scorer = api_as(appoint(stopped.round.stage.event.olympiad, Role.SCORER))
    with checked():
        pk = scorer.post(url, body).json()["id"]
    assert scorer.post(f"/api/v1/analyses/{pk}/apply/").status_code == 403


def test_an_awarded_events_games_can_be_analysed_but_not_ruled_on(owner, stopped, checked):
    Event.objects.update(awarded_at=timezone.now())
    with checked():
        analysis = analyse(owner, stopped)
    with pytest.raises(Refused, match="medals"):
        rulings.apply_ruling(owner, analysis)


@pytest.mark.parametrize(
    "body",
    [{"kind": "adjudication"}, {"kind": "fairness"}, {"kind": "review", "seconds": 301}],
    ids=["finished game", "of a pasture", "too long"],
)
def test_an_impossible_analysis_is_refused(owner, api, web, body):
    _event, match = one_table(owner)
    save_record(match, FIVE_THREE.format("Ada", "Ben"))
    assert api.post(f"/api/v1/matches/{match.pk}/games/1/analyses/", body).status_code == 400
    web.post(f"/matches/{match.pk}/games/1/analyse/", body)
    assert not Analysis.objects.exists()


@pytest.mark.parametrize(
    ("game", "text", "other_text", "kind"),
    [
        ("battle-sheep", STRIP_TILES, "a1 b1 a2 b2, a3 b3 a4 b4", "fairness"),
        ("angry-birds", SMALL_DECK, SMALL_DECK.replace("bird", "pig", 1), "report"),
    ],
    ids=["pasture", "deck"],
)
def test_a_report_gives_each_seats_win_rate(owner, api, web, checked, game, text, other_text, kind):
    event, _match = one_table(owner, game)
    item = equipment.create_equipment(owner, event, "Ours", text)
    url = f"/events/{event.pk}/kits/{item.pk}/"
    assert api.post(f"/api/v1{url}analyses/", {"kind": kind, "players": 5}).status_code == 400
    with checked():
        web.post(f"{url}analyse/", {"kind": kind, "seconds": 1, "players": 3})
    seats = api.get(f"/api/v1{url}analyses/").json()["results"][0]["found"]["seats"]
    assert (len(seats), sum(seat["rate"] for seat in seats)) == (3, pytest.approx(1))
    assert all(seat["low"] <= seat["rate"] <= seat["high"] for seat in seats)
    assert "95% interval" in web.get(url).text
    equipment.change_equipment(owner, event, item, 1, "Renamed", text)
    assert "95% interval" in web.get(url).text
    equipment.change_equipment(owner, event, item, 2, "Renamed", other_text)
    assert "95% interval" not in web.get(url).text


def test_progress_shows_while_it_runs(web, report, monkeypatch):
    def halfway(analyser, text, setup, seconds, progress):
        progress(0.5)
        return {"page": web.get(f"/events/{report.event_id}/kits/0/").text}

    monkeypatch.setattr(analysis_queue, "_PROGRESS_EVERY", 0)
    monkeypatch.setattr(DeckStudy, "run", halfway)
    analysis_queue.run_analysis(report.pk)
    assert "Thinking: 50%" in Analysis.objects.get().found["page"]


def test_an_analysis_that_keeps_raising_fails_and_can_be_retried(owner, report, monkeypatch):
    monkeypatch.setattr(DeckStudy, "run", lambda *args: 1 / 0)
    analysis_queue.run_analysis(report.pk)
    assert state(report) == ("failed", 3)
    again = analyses.analyse_equipment(
        owner, report.event, built_in_equipment(report.event), "report"
    )
    assert again.status == "pending"


@pytest.mark.parametrize(
    ("status", "attempts", "silent", "everything", "after"),
    [
        ("pending", 0, 0, False, ("pending", 0)),
        ("pending", 0, 60, False, ("done", 1)),
        ("pending", 0, 0, True, ("done", 1)),
        ("running", 1, 60, False, ("running", 1)),
        ("running", 1, 600, False, ("done", 2)),
        ("running", 1, 0, True, ("done", 2)),
        ("running", 3, 600, False, ("failed", 3)),
    ],
)
def test_the_sweep_enqueues_lost_analyses(report, status, attempts, silent, everything, after):
    heard_at = timezone.now() - timedelta(seconds=silent)
    Analysis.objects.update(status=status, attempts=attempts, heard_at=heard_at)
    assert analysis_queue.sweep(everything) == (after[0] == "done")
    assert state(report) == after


def test_a_superseded_worker_saves_no_result(report, monkeypatch):
    def taken_over(*args):
        Analysis.objects.update(attempts=2)
        return {"games": 1}

    monkeypatch.setattr(DeckStudy, "run", taken_over)
    analysis_queue.run_analysis(report.pk)
    assert (state(report), report.found) == (("running", 2), None)


def test_pages_tasks_and_rulings_do_not_import_the_search_engine():
    code = f"""
import sys, django
django.setup()
import flockmaster.urls, tournaments.tasks
from games import registry
from games.base import Setup
game, record = registry.get("battle-sheep"), {ALMOST_OVER!r}
review, adjudication, _fairness = game.studies
assert review.applies(record, Setup(2)) and game.viewer.frame(record, Setup(2)).position
assert game.replay(adjudication.ruling(record, {{"line": ["d1-c1:1"], "proven": True}})).tally
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "tournaments.playing.views.replays" in loaded
    assert {"numba", "games.sheep.search", "games.sheep.analysis"}.isdisjoint(loaded)


def test_a_review_says_how_a_resigned_game_stood_and_blames_no_move(owner, client, checked):
    _event, match = one_table(owner)
    tags = '[Game "Battle Sheep"][Player1 "Ada"][Player2 "Ben"]'
    pasture = '[Board "a1 b1 a2 b2 c1 d1 c2 d2 a3 b3 a4 b4"]'
    save_record(match, f"{tags}{pasture} b4 c1 b4-a4:2 c1-c2:2 resign")
    with checked():
        analyse(owner, match, "review", seconds=60)
    page = text(client.get(f"/matches/{match.pk}/games/1/"))
    assert "Ada resigned. Best play from there gives 6–6, and that is proven." in page
    assert "lost" not in page
