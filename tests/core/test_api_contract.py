"""The routes and keys that scripts rely on."""

import pytest
from rest_framework.test import APIClient

from tests.support.cases import cases
from tests.support.events import FIVE_THREE, make_event, seat


def call(api, method, path, body=None, status=None):
    response = getattr(api, method)(f"/api/v1/{path}", body)
    assert response.status_code == status if status else response.status_code < 300, response.text
    return response.json() if response.content else None


def new_event(api, names=("Ada", "Ben"), **settings):
    olympiad = call(api, "post", "olympiads/", {"name": "Games"})["id"]
    usual = {"name": "Open", "game": "battle-sheep", "format": "round-robin", "table_size": 2}
    body = {"olympiad": olympiad, "games_per_match": 2, **usual, **settings}
    event = call(api, "post", "events/", body)["id"]
    added = call(api, "post", f"events/{event}/entries/", [{"name": name} for name in names])
    return event, [entry["id"] for entry in added]


@pytest.fixture
def game(api):
    event, entries = new_event(api)
    match = call(api, "post", f"events/{event}/rounds/", {"tables": [entries]})["matches"][0]
    return f"matches/{match['id']}/games/"


def test_a_whole_all_play_all(api):
    event, entries = new_event(api, ["Ada", "Ben", "Cy"], games_per_match=1, tiebreaks=["wins"])
    for number in (1, 2, 3):
        round_ = call(api, "post", f"events/{event}/rounds/")
        (match,), (resting,) = round_["matches"], round_["byes"]
        assert (round_["number"], match["table"]) == (number, 1)
        assert sorted([*match["seats"], resting]) == entries
        earlier_wins = [16, 9] if match["seats"][0] < match["seats"][1] else [9, 16]
        call(api, "put", f"matches/{match['id']}/games/1/", {"scores": earlier_wins})
    call(api, "post", f"events/{event}/rounds/", status=400)
    rows = call(APIClient(), "get", f"events/{event}/standings/")["rows"]
    assert [(r["rank"], r["entry"], r["name"], r["points"], r["tiebreaks"]) for r in rows] == [
        (1, entries[0], "Ada", 2, {"wins": 2}),
        (2, entries[1], "Ben", 1, {"wins": 1}),
        (3, entries[2], "Cy", 0, {"wins": 0}),
    ]


def test_entries_come_back_as_they_were_sent_and_are_paged(api):
    event, _ = new_event(api, [f"Player {n}" for n in range(100)])
    one = call(api, "post", f"events/{event}/entries/", {"name": "Zoë", "rating": 1500})
    assert (one["name"], one["rating"]) == ("Zoë", 1500)
    listed = call(APIClient(), "get", f"events/{event}/entries/")
    assert (listed["count"], len(listed["results"])) == (101, 100)
    assert APIClient().get(listed["next"]).json()["results"][0]["id"] == one["id"]


def test_a_repeated_name_is_refused_with_its_index_unless_it_is_a_namesake(api):
    event, _ = new_event(api)
    path = f"events/{event}/entries/"
    refusal = call(api, "post", path, [{"name": "Cy"}, {"name": " ADA "}], status=400)
    assert list(refusal["fields"]) == ["1.name"]
    assert call(api, "get", path)["count"] == 2
    assert call(api, "post", path, {"name": "Ada", "namesake": True})["name"] == "Ada (2)"


def test_a_correction_needs_the_current_revision(api, game):
    call(api, "put", f"{game}1/", {"scores": [16, 14]}, status=201)
    call(api, "put", f"{game}1/", {"scores": [16, 14]}, status=200)
    stale = call(api, "put", f"{game}1/", {"scores": [3, 4]}, status=409)
    assert (stale["current"]["scores"], stale["current"]["revision"]) == ([16, 14], 1)
    for _twice in range(2):
        call(api, "put", f"{game}1/", {"scores": [3, 4], "revision": 1}, status=200)
    read = call(APIClient(), "get", f"{game}1/")
    assert (read["scores"], read["places"], read["revision"]) == ([3, 4], [2, 1], 2)
    assert read["check"]["status"] == "pending"
    call(api, "delete", f"{game}1/?revision=1", status=409)
    call(api, "delete", f"{game}1/?revision=2", status=204)
    call(api, "get", f"{game}1/", status=404)


@pytest.mark.parametrize(
    ("body", "scores", "places"),
    [
        ({"scores": [8, 8], "herds": [2, 5]}, [8, 8], [2, 1]),
        ({"scores": [9, 8], "resigned": [True, False]}, [9, 8], [2, 1]),
        ({"places": [1, 1]}, None, [1, 1]),
        ({"record": FIVE_THREE.format("X", "Y")}, [3, 5], [2, 1]),
    ],
)
def test_lists_are_in_seat_order_whoever_moved_first(api, game, body, scores, places):
    saved = call(api, "put", f"{game}2/", body)
    assert (saved["scores"], saved["places"]) == (scores, places)


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"scores": "16-14"},
        {"scores": [17, 3]},
        {"scores": [True, 3]},
        {"scores": ["NaN", 3]},
        {"scores": [9, 8], "out": [True, False]},
        {"scores": [9, 8], "resigned": [True]},
        {"places": [0, 1]},
        {"record": "\0"},
        {"record": "a1 " * 30_000},
    ],
)
def test_bad_input_returns_400_and_saves_nothing(api, game, body):
    assert call(api, "put", f"{game}1/", body, status=400)["detail"]
    call(api, "get", f"{game}1/", status=404)


def test_a_write_needs_a_token(game):
    call(APIClient(), "put", f"{game}1/", {"scores": [16, 14]}, status=401)
    call(APIClient(), "post", "olympiads/", {"name": "Games"}, status=401)


def test_a_forfeit(api, owner):
    event = make_event(owner, 2, games_per_match=3)
    match = seat(event)[0]
    absent, present = match.seats.values_list("entry_id", flat=True)
    call(api, "post", f"matches/{match.pk}/forfeit/", {"absent": [absent]})
    rows = call(api, "get", f"events/{event.pk}/standings/")["rows"]
    assert [(row["entry"], row["points"]) for row in rows] == [(present, 3), (absent, 0)]


def test_unless_the_event_says_otherwise_each_game_may_have_its_own_pasture(api, game, checked):
    other_board = '[Game "Battle Sheep"][Player1 "X"][Player2 "Y"][Board "b1 a2 b2 a3"] b1 a3 time'
    with checked():
        call(api, "put", f"{game}1/", {"record": FIVE_THREE.format("X", "Y")})
        call(api, "put", f"{game}2/", {"record": other_board})
    assert call(api, "get", f"{game}2/")["check"]["status"] == "verified"


def test_reference_games_are_credited_to_the_right_seats_in_game_2(api, checked):
    for case in cases("sheep/games.jsonl")[:9]:
        size = len(case["scores"])
        event, entries = new_event(api, ["W", "X", "Y", "Z"][:size], table_size=size)
        match = call(api, "post", f"events/{event}/rounds/", {"tables": [entries]})["matches"][0]
        with checked():
            call(api, "put", f"matches/{match['id']}/games/2/", {"record": case["record"]})
        read = call(api, "get", f"matches/{match['id']}/games/2/")
        # In game 2 the second seat moves first, so the record's last player has the first seat.
        assert read["scores"] == case["scores"][-1:] + case["scores"][:-1]
        assert read["check"]["status"] == "verified"
