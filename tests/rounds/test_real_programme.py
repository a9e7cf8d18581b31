"""Every kind of event in the Mind Sports Olympiad's programme of 2016, played to its medals."""

import csv

from tests.support.by_api import ApiEvent
from tests.support.cases import case_file

PLAYERS = 21


def kinds_of_event():
    with case_file("programme/2016.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return sorted({(row["Format"], row["Players per table"]) for row in rows})


def play_poker(event):
    event.seat()
    for entry in sorted(event.ids.values(), reverse=True)[:-1]:
        event.call("POST", f"entries/{entry}/out/")


def play_score_list(event):
    for match in event.seat()["matches"]:
        event.call("PUT", f"matches/{match['id']}/games/1/", scores=[-match["seats"][0]])


def test_one_event_of_each_format_and_table_size(api):
    """Whoever entered earlier always wins, so Ada takes every gold."""
    kinds = kinds_of_event()
    assert len(kinds) == 10
    olympiad = api.post("/api/v1/olympiads/", {"name": "2016"}).json()["id"]
    for name, size in kinds:
        settings = {"name": f"{name} {size}", "format": name.lower().replace(" ", "-")}
        event = ApiEvent(
            api, PLAYERS, olympiad, **settings | ({"table_size": size} if size else {})
        )
        {"Poker": play_poker, "Score list": play_score_list}.get(name, ApiEvent.play_out)(event)
        first = event.get("rounds")["results"][0]
        assert max(len(match["seats"]) for match in first["matches"]) <= int(size or 1)
        medals = event.award()
        assert medals["Ada"] == "gold" and len(medals) >= 3, name
        if name != "Swiss":
            assert (medals["Ben"], medals["Cy"]) == ("silver", "bronze")
    leader = api.get(f"/api/v1/olympiads/{olympiad}/pentamind/ranking/").json()["results"][0]
    assert leader["name"] == "Ada"
