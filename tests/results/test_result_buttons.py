"""One press enters a result, at the desk and on a phone."""

import re

import pytest

from tests.support.events import FIVE_THREE, ids, play
from tests.support.forms import PASSWORD, Browser, Form
from tests.support.playing import one_table, played, save_record
from tournaments.models import Event, Game
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.reports import reported_game

CHESS = [
    {"label": "1–0", "scores": ["1", "0"]},
    {"label": "½–½", "scores": ["0.5", "0.5"]},
    {"label": "0–1", "scores": ["0", "1"]},
]
GO = [{"label": "1–0", "places": [1, 2]}, {"label": "0–1", "places": [2, 1]}]


def table_with(owner, buttons, game="generic", **settings):
    return one_table(owner, game, result_buttons=buttons, **{"games_per_match": 1} | settings)


def url(match, game=1):
    return f"/matches/{match.pk}/games/{game}/enter/"


def buttons_on(page):
    """Each button's value, by the words on it."""
    found = re.findall(r'<button name="result" value="(.*?)">(.*?)</button>', page.text, re.S)
    return {" ".join(re.sub("<.*?>", "", words).split()): value for value, words in found}


def press(client, page, words=None, **typed):
    """Sends the page's form, with a result button or without."""
    form = page.context["form"]
    values = {field.name: field.value() for field in form if field.value() not in (None, False)}
    pressed = {"result": buttons_on(page)[words]} if words else {}
    return client.post(page.request["PATH_INFO"], values | typed | pressed, follow=True)


def points(match):
    return [player.points for player in match_detail(match).players]


@pytest.mark.parametrize(
    ("buttons", "words", "scores", "places"),
    [
        (CHESS, "1–0 Ada wins", (1, 0), (1, 2)),
        (CHESS, "½–½ A draw", (0.5, 0.5), (1, 1)),
        (GO, "0–1 Ben wins", None, (2, 1)),
    ],
)
def test_one_press_saves_and_a_second_changes_nothing(owner, web, buttons, words, scores, places):
    _event, match = table_with(owner, buttons)
    page = web.get(url(match))
    for _twice in range(2):
        assert "Saved:" in press(web, page, words).text
    saved = played(match)
    assert (saved.result.scores, saved.result.places, saved.game.revision) == (scores, places, 1)


def test_the_words_follow_the_seats_and_the_games_options(owner, web):
    _event, match = table_with(owner, CHESS, games_per_match=2)
    assert "1–0 Ada wins" in buttons_on(web.get(url(match, 2)))  # Ben moves first in game 2
    _event, match = table_with(owner, CHESS, options={"lowest_wins": True})
    assert "1–0 Ben wins" in buttons_on(web.get(url(match)))


def test_a_larger_table_has_no_buttons(owner, web):
    _event, match = table_with(owner, GO, players=("Ada", "Ben", "Cy"))
    assert buttons_on(web.get(url(match))) == {}
    assert "does not fit" in web.post(url(match), {"result": "1–0 = seat 1"}).text
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("typed", "summary"),
    [
        ({"scores_0": "x"}, "places 1, 2"),
        ({"scores_0": 3, "scores_1": 7}, "places 1, 2"),
        ({"resigned_0": "on", "winner": "1"}, "places 1, 2"),
        ({"scores_0": 7, "scores_1": 3}, "7–3"),
        ({"resigned_1": "on"}, "places 1, 2, Ben resigned"),
    ],
)
def test_what_was_typed_stays_only_if_it_agrees(owner, web, typed, summary):
    _event, match = table_with(owner, GO)
    press(web, web.get(url(match)), "1–0 Ada wins", **typed)
    assert played(match).summary == summary


def test_a_correction_replaces_the_scores_in_the_boxes(owner, web):
    _event, match = table_with(owner, CHESS)
    play(match, 1, 0)
    assert "correction is saved" in press(web, web.get(url(match)), "0–1 Ben wins").text
    assert points(match) == [0, 1]


def test_a_record_is_kept(owner, web):
    _event, match = table_with(owner, GO, "battle-sheep")
    save_record(match, FIVE_THREE.format("Ada", "Ben"))
    assert "saved already" in press(web, web.get(url(match)), "1–0 Ada wins").text
    assert played(match).result.record


@pytest.mark.parametrize("buttons", [CHESS, GO])
@pytest.mark.parametrize("again", [None, "0–1 Ben wins"])
def test_a_conflict_keeps_the_pressed_result_for_saving_again(owner, web, buttons, again):
    _event, match = table_with(owner, buttons)
    page = web.get(url(match))
    play(match, 1, 0)
    conflict = press(web, page, "0–1 Ben wins")
    assert conflict.context["yours"].result.places == (2, 1)
    assert points(match) == [1, 0]
    press(web, conflict, again)
    assert points(match) == [0, 1]


def test_a_press_saves_the_forfeit_of_the_later_games(owner, web):
    event, match = table_with(owner, CHESS, games_per_match=3)
    press(web, web.get(url(match)), "0–1 Ben wins", absent=ids(event)["Ben"])
    assert points(match) == [2, 1]


def test_a_press_and_a_forfeit_of_the_only_game_are_refused(owner, web):
    event, match = table_with(owner, GO)
    page = press(web, web.get(url(match)), "1–0 Ada wins", absent=ids(event)["Ben"])
    assert "nothing is left to forfeit" in page.text
    assert points(match) == [0, 0]


def test_an_open_form_saves_what_its_button_said(owner, web):
    _event, match = table_with(owner, CHESS)
    page = web.get(url(match))
    Event.objects.update(result_buttons=[{"label": "1–0", "places": [2, 1]}])
    press(web, page, "1–0 Ada wins")
    assert points(match) == [1, 0]


def test_a_press_for_other_players_is_not_saved(owner, web):
    _event, match = table_with(owner, CHESS)
    page = press(web, web.get(url(match)), "1–0 Ada wins", seating="Open, Round 1: Cy – Di")
    assert page.context["form"].misplaced.summary == "1–0"
    press(web, page)
    assert not Game.objects.exists()


def test_a_press_survives_an_expired_sign_in(owner):
    _event, match = table_with(owner, CHESS)
    browser = Browser(owner)
    form = browser.form(url(match), "enter/")
    del browser.cookies["sessionid"]
    asked = browser.send(form, result="0–1 = 0 1")
    browser.send(Form(asked), username=owner.username, password=PASSWORD)
    assert points(match) == [0, 1]


def test_two_phones_that_press_the_same_button_save_the_result(owner, client):
    event, match = table_with(owner, CHESS)
    for name, state in (("Ada", [0, 0]), ("Ben", [0.5, 0.5])):
        page = client.get(f"/slip/{match.secret}/{ids(event)[name]}/games/1/")
        assert "autofocus" not in page.text
        press(client, page, "½–½ A draw")
        assert points(match) == state
    press(client, page, "0–1 Ben wins")
    assert reported_game(match_detail(match), 1).disputed


@pytest.mark.parametrize(
    ("typed", "score"), [("½", 0.5), ("2½", 2.5), ("2 ½", 2.5), ("−½", -0.5), ("1.5½", None)]
)
def test_a_typed_half(owner, web, typed, score):
    _event, match = table_with(owner, [])
    press(web, web.get(url(match)), scores_0=typed, scores_1=0)
    assert (played(match) and played(match).result.scores[0]) == score


def test_a_match_to_five_points(owner, web):
    _event, match = table_with(owner, [], options={"target": 5})
    page = press(web, web.get(url(match)), scores_0=4, scores_1=3)
    assert "nobody has reached" in page.text
    press(web, page, scores_0="", scores_1="", winner="1")
    assert points(match) == [0, 1]


@pytest.mark.parametrize(("buttons", "refused"), [(CHESS, True), (GO, False), ([], False)])
def test_nil_nil_is_not_taken_for_a_draw_in_chess(web, owner, buttons, refused):
    _event, match = table_with(owner, buttons)
    answer = press(web, web.get(url(match)), scores_0="0", scores_1="0")
    assert ("mark both as absent" in answer.text) is refused
    assert Game.objects.exists() is not refused
