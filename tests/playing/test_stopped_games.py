"""The desk lists a game that was stopped on time, with its adjudication."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.events import (
    FIVE_THREE,
    TWO_TILES,
    api_as,
    appoint,
    make_event,
    play,
    scores,
    seat,
)
from tests.support.pages import text
from tests.support.playing import ALMOST_OVER, one_table, played, save_record, sweep_analyses
from tournaments.core.cache import clear_all
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.hall.services import reports
from tournaments.models import Change, Event, Game, Olympiad, Person, Role
from tournaments.models.analyses import Analysis
from tournaments.playing.services import analyses
from tournaments.results.services import results

STOPPED = ALMOST_OVER + "time"
# Level at three hexes each. Ada takes b2, which shuts Ben in, and then c1: so 5-3.
LEVEL_BUT_WON = TWO_TILES + "a1-d1:8 d2-a2:15 d1-b1:4 a2-c2:1 time"


@pytest.fixture
def match(owner):
    _event, match = one_table(owner)
    save_record(match, STOPPED)
    return match


def desk(web, match, **headers):
    return web.get(f"/events/{match.round.stage.event_id}/desk/", headers=headers)


def listed(api, match):
    return api.get(f"/api/v1/events/{match.round.stage.event_id}/desk/stopped-games/").json()


def test_the_answer_comes_by_itself_and_one_button_adopts_it(web, match, checked):
    waiting = desk(web, match)
    assert "At the time call 4–3 With best play Waiting for the computer" in text(waiting)
    assert "Make this the result" not in waiting.text
    seen = {"X-Seen": waiting.context["page_version"]}
    assert desk(web, match, **seen).status_code == 204
    sweep_analyses()
    assert "With best play 5–3 Proven The places stay the same." in text(desk(web, match, **seen))
    with checked():
        answer = web.post(f"/analyses/{Analysis.objects.get().pk}/apply/?at_desk", follow=True)
    assert answer.redirect_chain[0][0].endswith("/desk/")
    assert "game 1: the result is now 5–3." in answer.text
    slip = Client().get(f"/slip/{match.secret}/{match.seats.first().entry_id}/")
    assert "Adjudicated: proven" in slip.text
    assert (played(match).summary, played(match).check.status) == ("5–3", "verified")
    assert "Stopped on time" not in desk(web, match).text


def test_the_answer_is_in_seat_order_even_after_the_players_swap_names(owner, web, api):
    _event, match = one_table(owner)
    save_record(match, LEVEL_BUT_WON.format("Ben", "Ada").replace("b1:4", "b1:3"), number=2)
    for old, new in (("Ada", "X"), ("Ben", "Ada"), ("X", "Ben")):
        Person.objects.filter(name=old).update(name=new)
    sweep_analyses()
    [row] = listed(api, match)["results"]
    assert (row["number"], row["adjudication"]["found"]["hexes"]) == (2, [5, 3])
    assert "With best play 3–5 Proven" in text(desk(web, match))
    api.post(f"/api/v1/analyses/{row['adjudication']['id']}/apply/")
    assert played(match, 2).summary == "3–5"


def test_it_says_when_the_winner_would_change(owner, web, api):
    _event, match = one_table(owner, options={"herd_rule": False})
    save_record(match, LEVEL_BUT_WON.format("Ada", "Ben"))
    sweep_analyses()
    assert "3–3 With best play 5–3 Proven This changes the places." in text(desk(web, match))
    assert listed(api, match)["results"][0]["changes_places"]


def test_the_arbiter_is_reminded_before_the_next_step_and_the_medals(owner, web):
    event, match = one_table(owner, games_per_match=1)
    save_record(match, STOPPED)
    pages = [f"/events/{event.pk}/{page}/" for page in ("desk", "medals")]
    pages.append(f"/olympiads/{event.olympiad_id}/medals/")
    assert all("1 game was stopped on time" in web.get(page).text for page in pages)
    assert not any("stopped on time" in Client().get(page).text for page in pages[1:])
    web.post(f"/matches/{match.pk}/games/1/keep/", {"revision": 1})
    assert not any("stopped on time" in web.get(page).text for page in pages)


def test_keeping_the_score_takes_it_off_the_desk_until_the_record_changes(web, api, match):
    for _twice in range(2):
        web.post(f"/matches/{match.pk}/games/1/keep/", {"revision": 1})
    assert Change.objects.filter(text__contains="kept the score").count() == 1
    sweep_analyses()
    assert (played(match).summary, listed(api, match)["count"]) == ("4–3", 0)
    assert not Analysis.objects.filter(kind="adjudication").exists()
    save_record(match, LEVEL_BUT_WON.format("Ada", "Ben"), revision=1)
    assert listed(api, match)["count"] == 1
    url = f"/api/v1/matches/{match.pk}/games/1/keep/"
    assert [api.post(url, {"revision": n}).status_code for n in (1, 2)] == [409, 204]


def test_a_corrected_game_never_shows_the_old_answer(web, api, match):
    sweep_analyses()
    old = Analysis.objects.get()
    save_record(match, TWO_TILES.format("Ada", "Ben") + "time", revision=1)
    assert listed(api, match)["results"][0]["adjudication"] is None
    sweep_analyses()
    assert api.post(f"/api/v1/analyses/{old.pk}/apply/").status_code == 409
    play(match, 5, 2, revision=2)
    assert listed(api, match)["count"] == 0


def test_a_stale_desk_does_not_overrule_a_kept_score_but_the_replay_can(web, match):
    sweep_analyses()
    adopt = f"/analyses/{Analysis.objects.get().pk}/apply/"
    web.post(f"/matches/{match.pk}/games/1/keep/", {"revision": 1})
    assert "Someone has kept this score" in web.post(f"{adopt}?at_desk", follow=True).text
    assert played(match).summary == "4–3"
    web.post(adopt)
    assert played(match).summary == "5–3"


def test_adopting_does_not_close_a_dispute(api, match):
    sweep_analyses()
    reports.dispute_game(match.secret, match.seats.last().entry_id, 1, 1)
    answer = api.post(f"/api/v1/analyses/{Analysis.objects.get().pk}/apply/")
    assert (answer.status_code, "disputes this game" in answer.text) == (400, True)
    assert played(match).summary == "4–3"


def test_changing_the_places_after_a_later_round_is_seated_asks_first(owner, web):
    event = make_event(owner, 2, game="battle-sheep", double=True)
    [match] = seat(event)
    save_record(match, LEVEL_BUT_WON.format("A", "B"))
    sweep_analyses()
    assert "A later round" not in desk(web, match).text
    seat(event)
    assert 'data-confirm="A later round is already seated.' in desk(web, match).text


def test_a_score_that_the_record_contradicts_is_not_called_the_time_calls(owner, web, checked):
    _event, match = one_table(owner)
    with checked():
        results.save_game(owner, match, 1, scores(2, 6, record=STOPPED))
    card = text(desk(web, match)).partition("Stopped on time")[2]
    assert ("The saved result 2–6" in card, "Flagged" in card) == (True, True)


def test_a_proof_of_the_places_alone_says_so(web, match):
    sweep_analyses()
    Analysis.objects.update(found=Analysis.objects.get().found | {"count_proven": False})
    assert "5–3 Places proven" in text(desk(web, match))


def test_a_proof_is_shown_before_a_longer_estimate(owner, api, match):
    sweep_analyses()
    proof = Analysis.objects.get()
    longer = analyses.analyse_game(owner, played(match).game, "adjudication", 60)
    for status, found in (("running", None), ("done", proof.found | {"proven": False})):
        Analysis.objects.filter(pk=longer.pk).update(status=status, found=found)
        assert listed(api, match)["results"][0]["adjudication"]["id"] == proof.pk
    Analysis.objects.filter(pk=longer.pk).update(found=proof.found)
    assert listed(api, match)["results"][0]["adjudication"]["id"] == longer.pk


@pytest.mark.parametrize(
    "record",
    [FIVE_THREE.format("Ada", "Ben") + "{in time}", ALMOST_OVER, ALMOST_OVER + "a1-c1:1 time"],
    ids=["finished", "unfinished", "illegal"],
)
def test_no_other_game_is_listed(owner, api, record):
    _event, match = one_table(owner)
    save_record(match, record)
    assert listed(api, match)["count"] == 0


def test_it_is_adjudicated_with_reviews_switched_off_but_not_once_awarded(api, match):
    Olympiad.objects.update(game_reviews="officials")
    Event.objects.update(awarded_at=timezone.now())
    sweep_analyses()
    assert (listed(api, match)["count"], Analysis.objects.count()) == (0, 0)
    Event.objects.update(awarded_at=None)
    sweep_analyses()
    assert listed(api, match)["results"][0]["adjudication"]["status"] == "done"


def test_a_scorer_sees_it_but_cannot_decide(match):
    sweep_analyses()
    scorer, web = appoint(match.round.stage.event.olympiad, Role.SCORER), Client()
    web.force_login(scorer, "django.contrib.auth.backends.ModelBackend")
    page = text(desk(web, match))
    assert ("5–3" in page, "Make this" in page, "Keep the" in page) == (True, False, False)
    url = f"/api/v1/matches/{match.pk}/games/1/keep/"
    assert api_as(scorer).post(url, {"revision": 1}).status_code == 403


def test_an_archive_keeps_it_waiting(owner, match):
    copy = import_archive(
        owner, archive_of(owner, match.round.stage.event.olympiad).content, again=True
    )
    assert Game.objects.get(match__round__stage__event__olympiad=copy).awaits_ruling


def test_the_desks_queries_do_not_grow_with_the_stopped_games(owner, web):
    matches, counts = seat(make_event(owner, 8, game="battle-sheep")), []
    for some in (matches[:1], matches[1:3]):
        for match in some:
            save_record(match, ALMOST_OVER.replace("Ada", "A").replace("Ben", "B") + "time")
        sweep_analyses()
        clear_all()
        with CaptureQueriesContext(connection) as queries:
            counts.append((desk(web, matches[0]).text.count("Proven"), len(queries)))
    assert counts == [(1, counts[0][1]), (3, counts[0][1])]
