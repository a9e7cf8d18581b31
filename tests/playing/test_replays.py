"""Stepping through a saved record, and what the public may see of it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import registry
from tests.games.samples import birds_record
from tests.support.events import FIVE_THREE, STOPS_EARLY, make_event, play, seat
from tests.support.pages import text
from tests.support.playing import SMALL_DECK, one_table, save_record, small_deck_record
from tournaments.models import Olympiad
from tournaments.playing.services import equipment
from tournaments.playing.templatetags import chance

FULL_NAMES = ("Ada Lovelace", "Ben Power")


def frame(client, match, query=""):
    return client.get(f"/api/v1/matches/{match.pk}/games/1/replay/{query}").json()


def stacks(frame):
    return {s["name"]: (s["seat"], s["sheep"]) for s in frame["position"]["stacks"]}


def test_each_move_has_its_position(owner, client):
    _event, match = one_table(owner)
    save_record(match, FIVE_THREE.format("Ada", "Ben"))
    assert stacks(frame(client, match, "?move=0")) == {}
    assert stacks(frame(client, match, "?move=3")) == {"a1": (0, 8), "d1": (0, 8), "d2": (1, 16)}
    assert frame(client, match, "?move=999") == frame(client, match)
    assert [seat["hexes"] for seat in frame(client, match)["position"]["seats"]] == [5, 3]
    assert "Move 3 of 8: a1-d1:8" in client.get(f"/matches/{match.pk}/games/1/?move=3").text
    assert "Move 8 of 8" in client.get(f"/matches/{match.pk}/games/1/?move=-1").text


def test_an_illegal_move_is_drawn_on_the_position_before_it(owner, client):
    _event, match = one_table(owner)
    save_record(match, STOPS_EARLY.format("Ada", "Ben") + "d1-b1:4")
    last = frame(client, match)
    assert (last["actions"][-1], last["fault"]["action"]) == ("d2-b2:8", 4)
    assert stacks(last)["d2"] == (1, 16)
    assert last["position"]["move"]["target"]["name"] == "b2"
    page = client.get(f"/matches/{match.pk}/games/1/").text
    assert "slide illegal" in page
    assert "these go on to a2" in page
    assert "slide illegal" not in client.get(f"/matches/{match.pk}/games/1/?move=3").text


def test_a_record_whose_pasture_is_illegal_says_so(owner, client):
    _event, match = one_table(owner)
    save_record(match, FIVE_THREE.format("Ada", "Ben").replace(' d2"', '"'))
    assert "cannot be replayed" in client.get(f"/matches/{match.pk}/games/1/").text


def test_a_card_battle_shows_heaps_structures_and_pigs(owner, client):
    event, match = one_table(owner, "angry-birds")
    deck = SMALL_DECK.replace("Card 1,bird", "Card 1,pig")
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Ours", deck), event.revision
    )
    actions = "duel power c6 c1\nduel rarity c5 c2\nbuild c6 c5 c2\npig c1\nsling c6"
    save_record(match, birds_record(actions, Deck="Ours"))
    duel = frame(client, match, "?move=2")["position"]["move"]["cards"]
    assert [(c["seat"], c["value"], c["best"]) for c in duel] == [(0, 5, True), (1, 2, False)]
    ada = frame(client, match, "?move=4")["position"]["seats"][0]
    assert (ada["heap"], ada["won"]) == ([None], [])
    assert ada["structures"] == [
        {"material": "wood", "base": ["c6", "c5"], "roof": "c2", "pigs": ["c1"]}
    ]
    page = client.get(f"/matches/{match.pk}/games/1/").text
    assert "Base: c6 c5. Roof: c2. Pigs: c1." in page
    assert "shown illegal" in page


def test_the_download_is_the_record_as_it_was_saved(owner, client):
    _event, match = one_table(owner)
    record = FIVE_THREE.format("Ada", "Ben") + "{a fine game}"
    save_record(match, record)
    play(match, 9, 7, game=2)
    assert client.get(f"/matches/{match.pk}/games/1/record/").text == record
    for tail in ("2/", "2/record/", "3/", f"{10**30}/"):
        assert client.get(f"/matches/{match.pk}/games/{tail}").status_code == 404


@pytest.mark.parametrize(
    ("game", "record", "verdict"),
    [
        ("battle-sheep", '[Note "Lovelace"]' + FIVE_THREE + "{{Lovelace, aged 9}}", "verified"),
        ("battle-sheep", STOPS_EARLY + "Lovelace cried", "illegal"),
        (
            "angry-birds",
            birds_record("duel power B03 Lovelace", Player1="{}", Player2="{}"),
            "illegal",
        ),
        (
            "angry-birds",
            birds_record("duel power B03 P11\ntime", Player1="{}", Player2="{}"),
            "verified",
        ),
    ],
)
def test_with_short_names_a_record_leaks_no_surname(owner, client, checked, game, record, verdict):
    _event, match = one_table(owner, game, FULL_NAMES)
    Olympiad.objects.update(short_names=True)
    with checked():
        save_record(match, record.format(*FULL_NAMES))
    base = f"/matches/{match.pk}/games/1/"
    for url in (base, f"{base}record/", f"/api/v1{base}", f"/api/v1{base}replay/"):
        text = client.get(url).text
        assert "Ada L." in text
        assert "Lovelace" not in text
    assert registry.verify(client.get(f"{base}record/").text).verdict == verdict


def test_the_name_of_a_deck_leaks_no_player(owner, client):
    event, match = one_table(owner, "angry-birds", FULL_NAMES)
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Ours", SMALL_DECK), event.revision
    )
    Olympiad.objects.update(short_names=True)
    save_record(match, small_deck_record("Lovelace box").replace("Ada", FULL_NAMES[0]))
    assert '[Deck "x box"]' in client.get(f"/matches/{match.pk}/games/1/record/").text


def test_a_replay_takes_as_many_queries_in_a_large_field(owner, web):
    def queries(players):
        match = seat(make_event(owner, players, game="battle-sheep", format="swiss"))[0]
        save_record(match, FIVE_THREE.format("?", "?"))
        with CaptureQueriesContext(connection) as asked:
            assert web.get(f"/matches/{match.pk}/games/1/").status_code == 200
        return len(asked)

    assert queries(40) <= queries(2)


def test_a_duel_shows_how_each_value_would_have_fared(owner, client):
    event, match = one_table(owner, "angry-birds")
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Ours", SMALL_DECK), event.revision
    )
    save_record(match, small_deck_record("Ours").replace("c6 c1", "c5 c1"))
    page = text(client.get(f"/matches/{match.pk}/games/1/?move=1"))
    assert "power 5 named 80% 0% 20% distance 5 80% 0% 20%" in page  # only c6 is higher
    assert "Ben could have any of the 5 unseen cards with this back: wood." in page


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0%"), (0.004, "<1%"), (0.5, "50%"), (0.996, ">99%"), (1, "100%")]
)
def test_only_a_certainty_is_shown_as_one(share, shown):
    assert chance(share) == shown
