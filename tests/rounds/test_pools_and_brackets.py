from html import unescape

import pytest

from tests.support.by_api import ApiEvent
from tests.support.pages import text


def pools_then_knockout(api, players=8, pools=2, qualifiers=4, then="knockout", **settings):
    event = ApiEvent(api, players, **{"format": "round-robin", "pools": pools} | settings)
    event.call("POST", f"events/{event.id}/stages/", format=then, qualifiers=qualifiers)
    return event


def play_stage(event):
    matches = []
    while not event.get("progress")["stage_over"]:
        matches += event.play_round()["matches"]
    return matches


def between(event, matches, *names):
    return next(match for match in matches if set(event.named(match["seats"])) == set(names))


def pools_in(event):
    rows = event.get("standings")["rows"]
    return [" ".join(sorted(r["name"] for r in rows if r["pool"] == pool)) for pool in (1, 2)]


def test_pools_and_then_a_knockout_in_which_they_cross(api, client):
    event = pools_then_knockout(api)
    play_stage(event)
    assert pools_in(event) == ["Ada Di Eve Hal", "Ben Cy Flo Gus"]
    page = text(client.get(f"/events/{event.id}/"))
    assert page.index("Pool A") < page.index("Hal") < page.index("Pool B") < page.index("Ben")
    assert event.tables(event.play_round()) == ["Ada Cy", "Ben Di"]
    event.play_out()
    assert event.award() == {"Ada": "gold", "Ben": "silver", "Cy": "bronze", "Di": "bronze"}
    order = [(row["name"], row["position"]) for row in event.get("order")["results"]]
    assert order[4:] == [("Eve", 5.5), ("Flo", 5.5), ("Gus", 7.5), ("Hal", 7.5)]


def test_a_qualifier_who_leaves_is_replaced_from_their_own_pool(api):
    event = pools_then_knockout(api)
    play_stage(event)
    event.call("POST", f"entries/{event.ids['Cy']}/withdraw/")
    assert event.tables(event.seat()) == ["Ada Flo", "Ben Di"]


def test_a_late_entry_joins_the_smallest_pool(api):
    event = pools_then_knockout(api, 7)
    event.play_round()
    event.enter("Zed")
    matches = play_stage(event)
    assert pools_in(event) == ["Ada Di Eve Zed", "Ben Cy Flo Gus"]
    assert sum(event.ids["Zed"] in match["seats"] for match in matches) == 3


def test_a_swap_in_the_first_draft_changes_their_pools(api):
    event = pools_then_knockout(api)
    draft = event.seat(publish=False)
    for first, second in (("Ada", "Ben"), ("Hal", "Gus")):
        pair = {"first": event.ids[first], "second": event.ids[second]}
        assert event.call("POST", f"rounds/{draft['id']}/swap/", **pair)["warnings"] == []
    event.call("POST", f"rounds/{draft['id']}/publish/")
    assert pools_in(event) == ["Ben Di Eve Gus", "Ada Cy Flo Hal"]


def test_each_tie_at_the_cut_is_settled_by_itself(api, web):
    event = pools_then_knockout(api, 6, tiebreaks=[])
    matches = play_stage(event)
    for pair in (("Di", "Eve"), ("Cy", "Flo")):
        path = f"matches/{between(event, matches, *pair)['id']}/games/1/"
        event.call("PUT", path, scores=[1, 1], revision=1)
    ties = event.call("GET", f"stages/{event.stage}/ties/")["results"]
    assert [(event.named(tie["entries"]), tie["places_left"]) for tie in ties[:2]] == [
        (["Cy", "Flo"], 1),
        (["Di", "Eve"], 1),
    ]
    assert "Level for place 2 in pool B" in text(web.get(f"/stages/{event.stage}/ties/"))
    for order in (["Flo", "Cy"], ["Eve", "Di"]):
        assert "level for the last" in event.refusal("POST", f"events/{event.id}/rounds/")
        places = [{"entry": event.ids[name], "place": at} for at, name in enumerate(order, 1)]
        event.call("POST", f"stages/{event.stage}/ties/", places=places, reason="By lot")
    assert event.tables(event.seat()) == ["Ada Flo", "Ben Eve"]


def test_a_correction_in_a_pool_makes_the_knockout_provisional(api):
    event = pools_then_knockout(api)
    matches = play_stage(event)
    event.seat()
    event.play(between(event, matches, "Di", "Eve"), "Eve", "Di", revision=1)
    progress = event.get("progress")
    assert event.named(progress["affected_entries"]) == ["Di", "Eve"]
    event.call("POST", f"stages/{progress['stage']}/repair/")
    assert event.tables(event.get("rounds")["results"][-1]) == ["Ada Cy", "Ben Eve"]


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"format": "knockout", "pools": 2}, "pools"),
        ({"format": "swiss", "pools": 0}, "pools"),
        ({"format": "swiss", "plate": True}, "plate"),
        ({"format": "double-elimination", "table_size": 4}, "table_size"),
        ({"format": "poker", "game": "battle-sheep", "table_size": 4}, "format"),
    ],
)
def test_settings_that_a_format_cannot_have_are_refused(api, settings, field):
    event = ApiEvent(api, 2)
    olympiad = event.call("GET", f"events/{event.id}/")["olympiad"]
    body = {"olympiad": olympiad, "name": "Cup", "game": "generic"} | settings
    assert f'"{field}"' in event.refusal("POST", "events/", **body)


def test_the_planner_sets_up_pools_with_their_knockout(api):
    event = ApiEvent(api, 8)
    (plan,) = [one for one in event.get("planner")["suggestions"] if one["pools"] > 1]
    assert (plan["pools"], plan["qualifiers"], plan["rounds"]) == (2, 4, 5)
    event.call("POST", f"events/{event.id}/planner/", **plan)
    event.play_out()
    assert len(event.get("rounds")["results"]) == 5


def test_a_double_elimination_is_drawn_as_two_brackets(api, client, web):
    event = ApiEvent(api, 4, format="double-elimination")
    event.play_round()
    page = unescape(text(client.get(f"/stages/{event.stage}/bracket/")))
    assert "Winners' bracket Round 1 W1 Ada" in page
    assert "Losers' bracket Round 1 L1 Di Cy Final L2 Loser of W3 Winner of L1" in page
    assert "Grand final Final F1 Winner of W3 Winner of L2" in page
    assert "Loser of W3" in text(web.get(f"/stages/{event.stage}/print/bracket/"))
    slots = event.call("GET", f"stages/{event.stage}/bracket/")["slots"]
    assert [slot["bracket"] for slot in slots] == ["winners"] * 3 + ["losers"] * 2 + ["final"]
    event.play_out()
    assert event.award() == {"Ada": "gold", "Ben": "silver", "Cy": "bronze"}


@pytest.mark.parametrize("settings", [{"format": "double-elimination"}, {"plate": True}])
def test_a_correction_is_repaired_in_both_brackets(api, settings):
    event = ApiEvent(api, 8, **{"format": "knockout"} | settings)
    first = event.play_round()["matches"]
    second = event.play_round()["matches"]
    event.play(first[0], "Hal", "Ada", revision=1)
    assert event.get("progress")["affected"] == [second[0]["id"], second[2]["id"]]
    assert event.get("standings")["provisional"]
    event.call("POST", f"stages/{event.stage}/repair/", results=2)
    repaired = event.get("rounds")["results"][-1]
    assert sorted(event.tables(repaired)) == ["Ada Eve", "Ben Cy", "Di Hal", "Flo Gus"]
    assert not event.get("standings")["provisional"]


def test_a_correction_of_the_final_removes_the_second_final(api):
    event = ApiEvent(api, 2, format="double-elimination")
    event.play_round()
    (final,) = event.seat()["matches"]
    event.play(final, "Ben", "Ada")
    assert not event.get("progress")["finished"]
    event.seat()
    event.play(final, "Ada", "Ben", revision=1)
    event.call("POST", f"stages/{event.stage}/repair/")
    assert event.award() == {"Ada": "gold", "Ben": "silver"}


def test_a_plate_can_be_chosen_until_round_two(api):
    event = ApiEvent(api, 4, format="knockout")
    event.play_round()
    event.call("PATCH", f"stages/{event.stage}/", plate=True, revision=1)
    assert event.tables(event.play_round()) == ["Ada Ben", "Cy Di"]
    assert "starts with round 2" in event.refusal(
        "PATCH", f"stages/{event.stage}/", plate=False, revision=2
    )
    assert event.ranks() == {"Ada": 1, "Ben": 2, "Cy": 3, "Di": 4}


def test_the_knockout_goes_with_the_pools_when_the_planner_replaces_them(api):
    event = ApiEvent(api, 8, format="swiss")

    def formats_after(**plan):
        event.call("POST", f"events/{event.id}/planner/", rounds=5, **plan)
        return [stage["format"] for stage in event.call("GET", f"events/{event.id}/")["stages"]]

    assert formats_after(format="round-robin", pools=2, qualifiers=4) == ["round-robin", "knockout"]
    assert formats_after(format="drop-in") == ["drop-in"]


def test_a_swap_in_the_first_round_says_if_it_changes_the_pools(api):
    event = ApiEvent(api, 8, format="round-robin", pools=2)  # Ada, Di, Eve and Hal are pool A
    path = f"rounds/{event.seat()['id']}/swap/"
    for other, said in (("Di", False), ("Ben", True)):
        swapped = event.call("POST", path, first=event.ids["Ada"], second=event.ids[other])
        assert ("The two have also swapped pools." in swapped["warnings"]) is said
