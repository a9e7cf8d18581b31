import pytest

from tests.support.by_api import ApiEvent
from tests.support.pages import text


def drop_in(api, players, **settings):
    return ApiEvent(api, players, format="drop-in", **settings)


def check(event, name, here):
    event.call("POST", f"events/{event.id}/check-in/", entries=[event.ids[name]], here=here)


def test_one_button_seats_whoever_is_free(api, web):
    event = drop_in(api, 5)
    response = web.post(f"/events/{event.id}/seat/", {"seen": 0}, follow=True)
    assert "Free: 1. Playing: 4." in text(response)
    assert "Fewer than two" in event.refusal("POST", f"events/{event.id}/rounds/")
    first = event.get("rounds")["results"][0]
    assert first["published"] and first["byes"] == []
    event.play(first["matches"][1])
    second = event.seat()
    assert "Eve" in event.tables(second)[0]
    assert [match["table"] for match in second["matches"]] == [2]


def test_the_wait_runs_from_the_end_of_a_match_or_from_arriving(api):
    event = drop_in(api, 4, sets=2)
    top, bottom = event.seat()["matches"]
    event.play(bottom)
    event.enter("Zed")
    event.play(top)
    event.enter("Yan", "Xia")
    event.play(bottom, *event.named(sorted(bottom["seats"], reverse=True)), revision=1)
    seated = {entry for match in event.seat()["matches"] for entry in match["seats"]}
    assert {*bottom["seats"], event.ids["Zed"]} < seated
    assert len(seated.intersection(top["seats"])) == 1


def test_people_come_and_go_and_keep_their_points(api):
    event = drop_in(api, 4)
    event.play_round()
    check(event, "Ada", here=False)
    event.call("POST", f"entries/{event.ids['Ben']}/withdraw/")
    assert event.tables(event.play_round()) == ["Cy Di"]
    check(event, "Ada", here=True)
    assert "Ada" not in event.tables(event.play_round())[0]  # the others were waiting before her
    assert "Ada" in event.tables(event.play_round())[0]
    assert not any(row["withdrawn"] for row in event.get("standings")["rows"])
    assert len(event.ranks()) == 4


def test_taking_a_round_back_keeps_its_players_at_the_front(api):
    event = drop_in(api, 5, sets=1)
    round_ = event.seat()
    event.call("DELETE", f"rounds/{round_['id']}/")
    assert event.tables(event.seat()) == event.tables(round_)


def test_it_goes_on_until_the_arbiter_ends_it(api):
    event = drop_in(api, 2, rounds=1)  # a setting of other formats
    close = f"stages/{event.stage}/close/"
    assert "nothing to end" in event.refusal("POST", close)
    event.play_round()
    assert not event.get("progress")["finished"]
    (match,) = event.seat()["matches"]
    event.call("POST", close)
    assert not event.get("progress")["finished"]
    event.play(match)
    assert event.get("progress")["finished"]
    assert "has ended" in event.refusal("POST", f"events/{event.id}/rounds/")
    event.call("POST", close, closed=False)
    event.play_round()


def test_awarding_the_medals_ends_it(api):
    event = drop_in(api, 2)
    event.play_round()
    (match,) = event.seat()["matches"]
    assert "Unfinished" in event.refusal("POST", f"events/{event.id}/medals/award/")
    event.play(match)
    assert event.award() == {"Ada": "gold", "Ben": "silver"}
    assert event.get("progress")["finished"]


def test_the_projector_and_the_tables_show_every_match_in_play(api, client):
    event = drop_in(api, 4)
    top, bottom = event.seat()["matches"]
    event.play(top)
    event.enter("Zed", "Yan")
    check(event, event.named(top["seats"])[0], here=False)
    check(event, event.named(top["seats"])[1], here=False)
    event.seat()
    playing = sorted([*event.named(bottom["seats"]), "Yan", "Zed"])
    (shown,) = event.get("projector")["events"]
    assert [seat["name"] for seat in shown["seatings"]] == playing
    page = text(client.get(f"/events/{event.id}/tables/"))
    assert [name for name in sorted(event.ids) if name in page] == playing


def test_the_standings_show_points_per_game(api, client):
    event = drop_in(api, 3, per_game=True, min_games=2)
    for pair in (["Ada", "Ben"], ["Ben", "Ada"], ["Cy", "Ben"]):
        event.play(event.seat(tables=[[event.ids[name] for name in pair]])["matches"][0], *pair)
    rows = event.get("standings")["rows"]
    assert [(row["name"], round(row["per_game"], 2)) for row in rows] == [
        ("Ada", 0.5),
        ("Ben", 0.33),
        ("Cy", 1),
    ]
    assert "Cy too few games" in text(client.get(f"/events/{event.id}/"))
    assert "Match 3" in text(client.get(f"/events/{event.id}/crosstable/"))


@pytest.mark.parametrize(
    ("settings", "medals"),
    [({}, {"Ada": "gold", "Ben": "silver", "Cy": "silver"}), ({"min_games": 2}, {"Ada": "gold"})],
)
def test_too_few_games_or_none_come_last_and_win_no_medal(api, settings, medals):
    event = ApiEvent(api, 4, format="drop-in", per_game=bool(settings), **settings)
    for other in ("Ben", "Cy"):
        event.play(event.seat(tables=[[event.ids["Ada"], event.ids[other]]])["matches"][0])
    assert settings or event.ranks() == {"Ada": 1, "Ben": 2, "Cy": 2, "Di": 4}
    assert event.award() == medals
