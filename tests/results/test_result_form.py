"""The result form, submitted as a browser would: it keeps what was typed, and stays accurate."""

from html.parser import HTMLParser

import pytest

from tests.support.events import FIVE_THREE, TWO_TILES, api_as, appoint, ids, play, scores
from tests.support.playing import one_table, played, save_record
from tournaments.core.log import log_lines
from tournaments.hall.services import reports
from tournaments.models import Game, Seat
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.reports import reported_game
from tournaments.results.services import results
from tournaments.rounds.services import undoing
from tournaments.rules.entered_results import EnteredResult

FOUR = ("Ada", "Ben", "Cy", "Di")
RECORD = FIVE_THREE.format("Ada", "Ben")


class Form(HTMLParser):
    """The values of the page's form that posts to `action`."""

    def __init__(self, response, action=None):
        super().__init__()
        self.action, self.values, self.inside, self.area = action, {}, False, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("method") == "post" and attrs.get("action") == self.action
        elif self.inside and tag == "textarea":
            self.area = attrs["name"]
        elif self.inside and tag == "input":
            ticked = "on" if "checked" in attrs else ""
            if ticked or attrs.get("type") not in ("checkbox", "radio", "file"):
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", ticked))

    def handle_data(self, data):
        if self.area:
            self.values[self.area], self.area = [data[1:].replace("\n", "\r\n")], None


def url(match, game=1):
    return f"/matches/{match.pk}/games/{game}/enter/"


def send(web, match, opened=None, game=1, **typed):
    opened = opened or web.get(url(match, game))
    return web.post(url(match, game), Form(opened).values | typed, follow=True)


def points(match):
    return [player.points for player in match_detail(match).players]


@pytest.mark.parametrize("button", [{}, {"forfeit": 1}])
def test_either_button_saves_the_scores_and_the_forfeit(owner, web, button):
    event, match = one_table(owner)
    opened = web.get(url(match))
    for _twice in range(2):
        page = send(web, match, opened, scores_0=8, scores_1=9, absent=ids(event)["Ben"], **button)
        assert "The forfeit is saved" in page.text
    assert (played(match).summary, points(match)) == ("8–9", [2, 1])


@pytest.mark.parametrize("button", [{}, {"forfeit": 1}])
def test_either_button_saves_a_forfeit_alone(owner, web, button):
    event, match = one_table(owner)
    send(web, match, absent=ids(event)["Ada"], **button)
    assert points(match) == [0, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"scores_0": 11, "scores_1": 9}, "nothing is left to forfeit"),
        ({"scores_0": 11}, "for every player"),
        ({"scores_0": 11, "scores_1": 99}, "1 to 16"),
    ],
)
def test_a_refusal_keeps_the_scores_and_the_tick_and_saves_neither(owner, web, typed, cause):
    event, match = one_table(owner, games_per_match=1)
    ben = ids(event)["Ben"]
    page = send(web, match, absent=ben, forfeit=1, **typed)
    assert cause in page.text
    assert (Form(page).values["scores_0"], Form(page).values["absent"]) == (["11"], [str(ben)])
    assert not match_detail(match).started


def test_the_forfeit_button_without_a_tick_keeps_the_scores(owner, web):
    _, match = one_table(owner)
    page = send(web, match, scores_0=11, scores_1=9, forfeit=1)
    assert "Tick whoever is absent" in page.text and Form(page).values["scores_0"] == ["11"]


def test_three_play_on_without_the_absent_until_the_tick_is_removed(owner, web):
    event, match = one_table(owner, "generic", FOUR, 2)
    send(web, match, scores_0=5, scores_2=7, scores_3=1, absent=ids(event)["Ben"])
    assert played(match).summary == "5–×–7–1"
    page = send(web, match, game=2, scores_0=1, scores_2=2, scores_3=3, absent=[])
    assert list(page.context["form"].errors) == ["scores_1"]
    send(web, match, page, game=2, scores_1=4)
    assert (played(match, 2).summary, match_detail(match).result.absent) == ("1–4–2–3", set())


def test_a_winner_alone_gives_the_absent_no_place(owner, web):
    event, match = one_table(owner, "generic", FOUR, 1)
    send(web, match, winner=2, absent=ids(event)["Ben"])
    assert played(match).result.places == (2, None, 1, 2)


def test_typed_scores_are_kept_if_someone_else_saved_a_forfeit_meanwhile(owner, web):
    event, match = one_table(owner, games_per_match=1)
    opened = web.get(url(match))
    results.set_absent(owner, match, [ids(event)["Ben"]])
    page = send(web, match, opened, scores_0=8, scores_1=9)
    assert "changed who is absent" in page.text and points(match) == [1, 0]
    send(web, match, page, absent=[])
    assert points(match) == [0, 1]


def test_the_form_opens_on_a_record_whose_player_has_left(owner, web):
    event, match = one_table(owner, players=FOUR[:3])
    save_record(match, TWO_TILES.format("X", "Y").replace("[Board", '[Player3 "Z"]\n[Board'))
    send(web, match, absent=ids(event)["Cy"])
    send(web, match, scores_0=9, scores_1=8, record="")
    assert played(match).summary == "9–8–×"


def by_seat(key, *values):
    return {f"{key}_{seat}": value for seat, value in enumerate(values)}


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ({"winner": 2, **by_seat("places", 2, 4, 1, 3)}, (2, 4, 1, 3)),
        ({"winner": 2, **by_seat("places", 2, 4, "", 3)}, (2, 4, 1, 3)),
        ({"winner": 2, **by_seat("scores", 7, 1, 9, 5)}, (2, 4, 1, 3)),
        ({"winner": "shared", **by_seat("places", 1, 4, 1, 3)}, (1, 4, 1, 3)),
        ({"winner": 2}, (2, 2, 1, 2)),
        ({"winner": 2, "resigned_0": "on"}, (4, 2, 1, 2)),
    ],
)
def test_the_winner_of_four_fills_in_the_places(owner, web, typed, places):
    _, match = one_table(owner, "generic", FOUR)
    send(web, match, **typed)
    assert played(match).result.places == places


@pytest.mark.parametrize("key", ["places", "scores"])
def test_a_winner_who_contradicts_the_scores_or_places_is_refused(owner, web, key):
    _, match = one_table(owner, "generic", FOUR)
    page = send(web, match, winner=0, **by_seat(key, 2, 4, 1, 3))
    assert list(page.context["form"].errors) == ["winner"]
    assert Form(page).values[f"{key}_1"] == ["4"] and not Game.objects.exists()


def test_a_winner_beside_a_record_keeps_its_scores(owner, web):
    _, match = one_table(owner)
    send(web, match, winner=0, record=RECORD)
    assert played(match).summary == "5–3"


def test_a_conflict_shows_both_versions_whole(owner, web):
    event, match = one_table(owner)
    opened = web.get(url(match))
    theirs = scores(4, 4, extras={"herds": (2, 3)}, record=TWO_TILES.format("X", "Y"))
    results.save_game(appoint(event.olympiad, "scorer", "sam"), match, 1, theirs)
    page = send(web, match, opened, scores_0=4, scores_1=4, herds_0=4, herds_1=1, resigned_1="on")
    for part in ("4–4, Ben won on herds 2–3", "a1 d2", "Saved by sam at", "4–4, Ben resigned"):
        assert part in page.text
    assert "herds 4–1" in page.text and "Without a record" in page.text
    send(web, match, page)
    assert (played(match).result.places, played(match).result.record) == ((1, 2), theirs.record)


def test_the_same_score_leaves_a_record_that_came_meanwhile(owner, web):
    _, match = one_table(owner)
    opened = web.get(url(match))
    save_record(match, RECORD)
    send(web, match, opened, scores_0=5, scores_1=3)
    assert (played(match).result.record, played(match).game.revision) == (RECORD, 1)


def test_a_record_is_removed_only_when_its_field_is_emptied(owner, web):
    event, match = one_table(owner)
    save_record(match, RECORD)
    assert "saved already" in send(web, match).text
    send(web, match, scores_0=3, scores_1=5)
    assert (played(match).summary, played(match).result.record) == ("3–5", RECORD)
    assert "without the record" in send(web, match, record="").text
    assert "removed its record" in log_lines(event.changes.all())[0].text


def test_the_api_keeps_a_record_or_says_that_it_was_removed(owner, api):
    _, match = one_table(owner)
    save_record(match, RECORD)
    game = f"/api/v1/matches/{match.pk}/games/1/"
    same = api.put(game, {"scores": [5, 3], "revision": 1}, format="json").json()
    assert (same["record"], same["revision"], "record_removed" in same) == (RECORD, 1, False)
    other = api.put(game, {"scores": [3, 5], "revision": 1}, format="json").json()
    assert (other["record"], other["record_removed"]) == ("", True)


def swap_seats():
    """Give the match's id other seats, as restoring a backup and seating again can."""
    for old, new in ((0, 2), (1, 0), (2, 1)):
        Seat.objects.filter(position=old).update(position=new)


def test_a_form_for_other_players_saves_nothing_and_shows_what_was_typed(owner, web):
    event, match = one_table(owner, games_per_match=1)
    opened = web.get(url(match))
    swap_seats()
    page = send(web, match, opened, scores_0=16, scores_1=14, absent=ids(event)["Ben"])
    assert "Round 1: Ada – Ben" in page.text and "16–14" in page.text
    send(web, match, page)
    assert not match_detail(match).started
    send(web, match, page, scores_0=9, scores_1=8)
    assert played(match).summary == "9–8"


@pytest.mark.parametrize("action", ["games/1/clear/", "forfeit/", "end/"])
def test_a_match_page_opened_for_other_players_saves_nothing(owner, web, action):
    event, match = one_table(owner)
    play(match, 9, 8)
    action = f"/matches/{match.pk}/{action}"
    values = Form(web.get(f"/matches/{match.pk}/"), action).values
    swap_seats()
    before = match_detail(match).result
    page = web.post(action, values | {"absent": ids(event)["Ben"]}, follow=True)
    assert "Nothing was saved" in page.text and match_detail(match).result == before


@pytest.fixture
def saved(owner):
    event, match = one_table(owner)
    play(match, 16, 14)
    return event, match


def dispute(event, match):
    reports.report_game(match.secret, ids(event)["Ben"], 1, scores(13, 16))


def is_disputed(match):
    return reported_game(match_detail(match), 1).disputed


def test_a_dispute_shows_wherever_its_game_does(web, client, saved):
    event, match = saved
    lists = [f"/rounds/{match.round_id}/", f"/entries/{ids(event)['Ada']}/"]
    pages = [url(match), f"/matches/{match.pk}/"]
    assert not any("Disputed" in web.get(page).text for page in pages + lists)
    dispute(event, match)
    assert all("Disputed" in web.get(page).text for page in pages + lists)
    assert all("Ben reports" in web.get(page).text for page in pages)
    web.logout()
    public = client.get(pages[1]).text
    assert "Disputed" in public and "Ben reports" not in public and "Saved by" not in public


def test_entering_the_same_result_settles_the_dispute(web, saved):
    event, match = saved
    dispute(event, match)
    assert "the dispute is settled" in send(web, match).text
    assert not is_disputed(match) and played(match).game.revision == 1
    assert "kept the result that was disputed by Ben" in log_lines(event.changes.all())[0].text


def test_a_dispute_that_the_form_did_not_show_is_shown_first(web, saved):
    event, match = saved
    opened = web.get(url(match))
    dispute(event, match)
    page = send(web, match, opened)
    assert is_disputed(match) and "Ben reports" in page.text
    send(web, match, page)
    assert not is_disputed(match)


@pytest.mark.parametrize(
    ("more", "status", "stays"),
    [({}, 200, True), ({"revision": 1, "seen": 0}, 409, True), ({"revision": 1}, 200, False)],
)
def test_a_repeated_request_settles_nothing(api, saved, more, status, stays):
    event, match = saved
    dispute(event, match)
    body = {"scores": [16, 14], **more}
    answer = api.put(f"/api/v1/matches/{match.pk}/games/1/", body, format="json")
    assert (answer.status_code, is_disputed(match)) == (status, stays)


@pytest.mark.parametrize(
    ("game", "entered", "shown"),
    [
        ("battle-sheep", scores(12, 12, extras={"herds": (5, 9)}), "12–12, Ben won on herds 5–9"),
        ("battle-sheep", scores(9, 4, marks=("resigned", "")), "9–4, Ada resigned"),
        ("battle-sheep", EnteredResult(marks=("", "resigned")), "places 1, 2, Ben resigned"),
        ("battle-sheep", scores(9, 7, 7, extras={"herds": (9, 2, 3)}), "7, placed on herds 9–2–3"),
        (
            "angry-birds",
            scores(14, 6, 0, 9, marks=("", "", "out", "resigned")),
            "14–6–0–9, Cy out, Di resigned",
        ),
    ],
)
def test_a_score_says_what_decided_it(owner, web, game, entered, shown):
    event, match = one_table(owner, game, FOUR[: len(entered.scores or entered.marks)])
    results.save_game(owner, match, 1, entered)
    pages = ["matches/{match}", "rounds/{round}", "entries/{ada}", "events/{event}/desk"]
    where = {"match": match.pk, "round": match.round_id, "ada": ids(event)["Ada"]}
    for page in [*pages, "events/{event}/log"]:
        assert shown in web.get(f"/{page}/".format(event=event.pk, **where)).text, page


@pytest.mark.parametrize("hexes", [(12, 12), (12, 9)])
def test_the_summary_leaves_out_herds_that_decided_nothing(owner, hexes):
    _, match = one_table(owner)
    results.save_game(owner, match, 1, scores(*hexes, extras={"herds": (7, 7)}))
    assert (played(match).summary, played(match).details) == ("{}–{}".format(*hexes), "herds 7–7")


def test_officials_see_that_one_phone_did_both_until_a_correction(owner, web, client, saved):
    _, match = saved
    Game.objects.update(same_phone=True, saved_by=None)
    game, api = f"/api/v1/matches/{match.pk}/games/1/", api_as(owner)
    assert "on one phone" in web.get(f"/matches/{match.pk}/").text
    assert [api.get(game).json()[key] for key in ("same_phone", "saved_by")] == [True, None]
    play(match, 16, 13, revision=1)
    assert [api.get(game).json()[key] for key in ("same_phone", "saved_by")] == [False, "olga"]
    web.logout()
    assert not {"same_phone", "saved_by"} & client.get(game).json().keys()


@pytest.mark.parametrize("then", [EnteredResult(), scores(3, 4)])
def test_the_saved_notice_is_removed_when_its_result_changes(owner, web, then):
    _, match = one_table(owner)
    following = web.post(url(match), {"scores_0": 16, "scores_1": 14}).url
    live = {"HX-Request": "true"}
    assert "16–14" in web.get(following, headers=live).text
    if then.scores:
        results.save_game(owner, match, 1, then, 1)
    else:
        results.clear_game(owner, match, 1, 1)
    assert not any("Saved:" in web.get(following, headers=each).text for each in (live, {}))


@pytest.mark.parametrize("on_the_match_page", [False, True])
def test_a_forfeit_waits_until_a_new_report_has_been_seen(owner, web, on_the_match_page):
    event, match = one_table(owner, games_per_match=1)
    page, action = url(match), None
    if on_the_match_page:
        page, action = f"/matches/{match.pk}/", f"/matches/{match.pk}/forfeit/"
    opened, absent = web.get(page), {"absent": ids(event)["Ben"], "forfeit": 1}
    reports.report_game(match.secret, ids(event)["Ben"], 1, scores(3, 5))
    values = Form(opened, action).values | absent
    warned = web.post(action or page, values, follow=True, HTTP_REFERER=page)
    assert "the forfeit is not saved" in warned.text
    assert "Ben reports" in warned.text
    assert points(match) == [0, 0]
    web.post(action or page, Form(warned, action).values | absent)
    assert points(match) == [1, 0]


def test_a_winner_alone_is_corrected_by_choosing_another(owner, web):
    _event, match = one_table(owner, players=FOUR[:3])
    send(web, match, winner="0")
    send(web, match, winner="2")
    assert played(match).result.places == (2, 2, 1)


def test_the_form_says_how_to_add_a_player_whose_forfeit_was_undone(owner, web):
    event, match = one_table(owner, players=FOUR[:3])
    results.set_absent(owner, match, [ids(event)["Cy"]])
    play(match, 15, 12, None)
    assert "saved without" not in web.get(url(match)).text
    results.set_absent(owner, match, [])
    assert "This game was saved without Cy." in web.get(url(match)).text


def test_scores_for_a_round_that_was_taken_back_are_shown(owner, web):
    _event, match = one_table(owner)
    opened = web.get(url(match))
    undoing.take_back(owner, match.round)
    answer = send(web, match, opened, scores_0="16", scores_1="13")
    assert (answer.status_code, "Nothing was saved" in answer.text) == (404, True)
    assert all(f"<dd>{score}</dd>" in answer.text for score in (16, 13))
    assert "Ada – Ben" in answer.text
