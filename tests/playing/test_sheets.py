"""The server's side of a score sheet. Its script is tested in tests/browser."""

from django.contrib.auth.models import AnonymousUser

from tests.support.events import make_event, play
from tests.support.playing import SMALL_DECK, STRIP_TILES, one_table, played
from tournaments.core.errors import Refused
from tournaments.playing.services import equipment
from tournaments.playing.views.score_sheets import has_sheet, run_sheet

# Whoever moves first holds five hexes, and the other three.
PLAY = f'[Tiles "{STRIP_TILES}"]\r\n\r\na1 d2 a1-d1:8 d2-a2:15 d1-b1:4 a2-c2:1 b1-b2:2 d1-c1:1'


def test_the_record_names_the_players_in_moving_order(owner, web, checked):
    _event, match = one_table(owner)
    with checked():
        web.post(f"/matches/{match.pk}/games/2/sheet/", {"play": PLAY, "revision": 0})
    game = played(match, 2)
    assert (game.summary, game.check.status) == ("3–5", "verified")
    assert game.result.record.startswith(
        '[Game "Battle Sheep"]\n[Player1 "Ben"]\n[Player2 "Ada"]\n'
    )


def test_the_record_carries_the_events_deck_and_options(owner, web, checked):
    event, match = one_table(owner, "angry-birds", options={"winner_leads": True})
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, 'The "A" box', SMALL_DECK), 1
    )
    with checked():
        web.post(f"/matches/{match.pk}/games/1/sheet/", {"play": "duel power c6 c1\ntime"})
    game = played(match)
    assert (game.summary, game.check.status) == ("4–2", "verified")
    assert '[Deck "The \\"A\\" box"]\n[Options "winner_leads"]' in game.result.record


def test_an_unfinished_or_illegal_game_is_refused_and_kept(owner, web):
    _event, match = one_table(owner)
    url = f"/matches/{match.pk}/games/1/sheet/"
    page = web.post(url, {"play": PLAY[:-8]}).text
    assert "stops before the game is over" in page
    assert "b1-b2:2</textarea>" in page
    assert "Move 3: " in web.post(url, {"play": PLAY.replace("a1-d1", "a1-c1")}).text
    assert "not plain text" in web.post(url, {"play": "\0"}).text
    assert played(match) is None


def test_a_sheet_never_silently_replaces_a_result(owner, web):
    _event, match = one_table(owner)
    url = f"/matches/{match.pk}/games/1/sheet/"
    play(match, 9, 7)
    page = web.post(url, {"play": PLAY, "revision": 0}).text
    assert "it now has 9–7" in page
    assert 'name="revision" value="1"' in page
    web.post(url, {"play": PLAY, "revision": 1})
    assert played(match).summary == "5–3"


def test_a_public_sheet_shows_short_names_and_submits_full_names(owner, rf):
    _event, match = one_table(owner, players=("Ada Lovelace", "Ben Okri"))
    submitted = []

    def refuse(entered):
        submitted.append(entered)
        raise Refused("The round is closed.")

    request = rf.post("/anywhere/", {"play": PLAY})
    request.user = AnonymousUser()
    page = run_sheet(request, match, 1, short=True, submit=refuse).text
    assert "The round is closed." in page
    assert "Ada L." in page
    assert "Lovelace" not in page
    assert '[Player1 "Ada Lovelace"]' in submitted[0].record


def test_only_scorers_open_it_and_only_for_a_game_of_the_match(owner, web):
    _event, match = one_table(owner)
    assert web.get(f"/matches/{match.pk}/games/4/sheet/").status_code == 404
    web.logout()
    assert web.post(f"/matches/{match.pk}/games/1/sheet/", {"play": PLAY}).status_code == 403
    assert played(match) is None


def test_there_is_a_sheet_only_for_supported_games_and_options(owner):
    assert has_sheet(make_event(owner, 0, game="angry-birds"))
    assert not has_sheet(make_event(owner, 0, game="angry-birds", options={"deck_size": 40}))
    assert not has_sheet(make_event(owner, 0))
