"""Pools, drop-ins and poker in the standings' spreadsheet, on paper and on the projector."""

import csv
import io

from tests.support.by_api import ApiEvent
from tests.support.pages import text


def exported(event, *columns):
    file = event.send("GET", f"events/{event.id}/standings/export/").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(file)))
    return {row["Name"]: tuple(map(row.get, columns)) for row in rows}


def projected(client, event):
    return client.get(f"/events/{event.id}/projector/", HTTP_X_SEEN="").json()["events"][0]


def test_each_pool_has_its_own_places(api, web):
    event = ApiEvent(api, 4, format="round-robin", pools=2)  # Ada and Di, Ben and Cy
    event.play_out()
    assert exported(event, "Rank", "Pool", "Place in pool") == {
        "Ada": ("1", "A", "1"),
        "Ben": ("1", "B", "1"),
        "Cy": ("3", "B", "2"),
        "Di": ("3", "A", "2"),
    }
    paper = text(web.get(f"/events/{event.id}/print/crosstable/"))
    assert "Pool A No. Name 1 2 Points 1 Ada × 1 1 2 Di 0 × 0 Pool B" in paper
    rows = [(row["pool"], row["rank"], row["name"]) for row in projected(web, event)["standings"]]
    assert rows[:3] == [("Pool A", 1, "Ada"), ("Pool A", 2, "Di"), ("Pool B", 1, "Ben")]


def test_a_drop_in_counts_each_players_own_matches(api, web):
    event = ApiEvent(api, 3, format="drop-in", per_game=True)
    for pair in (["Ada", "Ben"], ["Ben", "Cy"], ["Ada", "Cy"]):
        event.play(event.seat(tables=[[event.ids[name] for name in pair]])["matches"][0])
    figures = exported(event, "Points", "Points per game")
    assert figures == {"Ada": ("2", "1"), "Ben": ("1", "0.5"), "Cy": ("0", "0")}
    paper = text(web.get(f"/events/{event.id}/print/crosstable/"))
    assert "Match 1 Match 2 Points 1 Ada 1 v2 1 v3 2 2 Ben 0 v1 1 v3 1" in paper


def test_poker_has_seats_and_places_but_no_points(api, web):
    event = ApiEvent(api, 4, format="poker")
    (match,) = event.seat()["matches"]
    first, *others = event.named(match["seats"])
    event.call("POST", f"entries/{event.ids[first]}/out/")
    seats = {row["name"]: row["seat"] for row in projected(web, event)["seatings"]}
    assert seats == dict(zip(others, (2, 3, 4), strict=True))
    assert exported(event, "Rank", "Points")[first] == ("4", None)
    tabs = [tab.label for tab in web.get(f"/events/{event.id}/").context["tabs"]]
    assert tabs[:3] == ["Standings", "Tables", "Medals"]
