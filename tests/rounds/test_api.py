import pytest
from rest_framework.test import APIClient

from tests.support.events import api_as, appoint, ids, make_event, play, seat
from tests.support.rounds import draft, first_name_wins

HUGE = 2**63 - 1


@pytest.fixture
def call(api):
    def call(method, path, body=None, status=None):
        options = {} if method == "get" else {"format": "json"}
        response = getattr(api, method)(f"/api/v1/{path}", body, **options)
        assert response.status_code in ([status] if status else [200, 201, 204]), response.content
        return response.json() if response.content else None

    return call


def test_a_draft_is_changed_published_and_taken_back(owner, call):
    event = make_event(owner, 4, format="swiss")
    ada, ben, cy, di = ids(event).values()
    made = call("post", f"events/{event.pk}/rounds/", {"publish": False})
    path = f"rounds/{made['id']}/"
    assert APIClient().get(f"/api/v1/{path}").status_code == 404
    by_hand = call("put", path, {"tables": [[ada, ben]], "byes": [{"entry": cy, "kind": "half"}]})
    assert by_hand["warnings"] == ["Di has neither a seat nor a bye."]
    swapped = call("post", f"{path}swap/", {"first": ben, "second": cy, "revision": 2})
    assert (swapped["matches"][0]["seats"], swapped["byes"]) == ([ada, cy], [ben])
    call("post", f"entries/{di}/withdraw/")
    assert call("get", path)["stale"]
    assert call("post", f"{path}again/")["stale"] == []
    match = call("post", f"{path}publish/")["matches"][0]["id"]
    assert call("post", f"matches/{match}/move/", {"table": 7})["table"] == 7
    call("put", f"matches/{match}/games/1/", {"scores": [2, 1]})
    assert call("delete", path, status=409)["current"] == {"results": 1}
    call("delete", f"{path}?results=1")
    assert call("get", f"events/{event.pk}/progress/")["rounds_so_far"] == 0


def test_an_entry_is_checked_in_changed_penalised_and_disqualified(owner, call):
    event = make_event(owner, 4, format="swiss")
    ada, ben, *_others = ids(event).values()
    path = f"entries/{ada}/"
    assert call("post", f"events/{event.pk}/check-in/", {"here": False}) == {"changed": 4}
    assert call("post", f"events/{event.pk}/check-in/") == {"changed": 4}
    assert call("patch", path, {"rating": 1800, "fixed_table": 5, "revision": 1})["rating"] == 1800
    call("patch", path, {"rating": 1, "revision": 1}, status=409)
    assert APIClient().get(f"/api/v1/{path}").json()["fixed_table"] is None
    found = call("get", f"events/{event.pk}/entries/", {"search": "AD"})["results"]
    assert [row["id"] for row in found] == [ada]
    match = seat(event)[0]
    assert call("post", f"{path}no-show/") == {"match": match.pk}
    for kind, body in {
        "byes": {"round": 2, "kind": "zero"},
        "kept-apart": {"other": ben},
        "penalties": {"points": 0.5, "reason": "Late"},
    }.items():
        made = call("post", f"{path}{kind}/", body)
        assert call("get", f"{path}{kind}/")["results"] == [made]
        call("delete", f"{kind}/{made['id']}/")
        assert call("get", f"{path}{kind}/")["count"] == 0
    assert call("post", f"{path}disqualify/", {"reason": "Rude"})["status"] == "disqualified"
    assert call("post", f"{path}return/")["status"] == "playing"


def test_from_a_tie_at_the_cut_to_the_bracket_and_the_order(owner, call):
    event = make_event(owner, 4, format="swiss", rounds_planned=2)
    ada, ben, cy, di = ids(event).values()
    first = event.stages.get().pk
    second = call("post", f"events/{event.pk}/stages/", {"qualifiers": 3})["id"]
    first_name_wins(seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    assert call("put", f"stages/{first}/rounds/", {"rounds": 1})["rounds"] == 1
    assert (
        "Ben, Di" in call("post", f"events/{event.pk}/rounds/", status=400)["fields"]["ruling"][0]
    )
    tie = call("get", f"stages/{first}/ties/")["results"][0]
    assert tie == {"rank": 3, "entries": [ben, di], "places_left": 1}
    places = [{"entry": di, "place": 1}, {"entry": ben, "place": 2}]
    call("post", f"stages/{first}/ties/", {"places": places, "reason": "By lot"})
    (semi,) = seat(event)
    play(semi, 2, 1)
    (final,) = seat(event)
    play(semi, 1, 2, revision=1)
    assert call("get", f"stages/{second}/bracket/")["affected"] == [final.pk]
    slots = call("post", f"stages/{second}/repair/")["slots"]
    assert [slot["seats"] for slot in slots] == [[ada], [cy, di], [ada, di]]
    call("put", f"matches/{slots[2]['match']}/games/1/", {"places": [2, 1]})
    rows = call("get", f"events/{event.pk}/order/")["results"]
    assert [(row["name"], row["stage"]) for row in rows] == [
        ("Di", 2),
        ("Ada", 2),
        ("Cy", 2),
        ("Ben", 1),
    ]


def test_a_suggested_format_is_applied_by_posting_it_back(owner, call):
    event = make_event(owner, 8, format="knockout")
    asked = {"game_minutes": 20, "minutes_available": 180, "starts_at": "2030-01-01T19:00:00Z"}
    best = call("get", f"events/{event.pk}/planner/", asked)["suggestions"][0]
    # Seven rounds of 20 minutes, and six breaks of five.
    assert (best["format"], best["rounds"], best["minutes"]) == ("round-robin", 7, 170)
    assert best["finishes_at"] == "2030-01-01T21:50:00Z"
    assert call("post", f"events/{event.pk}/planner/", best)["stages"][0]["format"] == "round-robin"
    assert call("post", f"events/{event.pk}/copy/", {"name": "Again"})["name"] == "Again"


def test_bad_input_answers_400_and_a_scorer_403(owner, call):
    event, elsewhere = make_event(owner, 4, format="swiss"), make_event(owner, 2)
    match = seat(event)[0]
    round_, stage = draft(event, without_waiting=True).pk, event.stages.get().pk
    ada, stranger = ids(event)["Ada"], ids(elsewhere)["Ada"]
    scorer = api_as(appoint(event.olympiad, "scorer"))
    for method, path, body in [
        ("put", f"rounds/{round_}/", {"tables": [[ada, stranger]]}),
        ("put", f"rounds/{round_}/", {"tables": [[]]}),
        ("post", f"rounds/{round_}/swap/", {"first": ada, "second": HUGE}),
        ("post", f"matches/{match.pk}/move/", {"table": HUGE}),
        ("patch", f"entries/{ada}/", {"rating": "NaN", "revision": 1}),
        ("patch", f"entries/{ada}/", {"fixed_table": HUGE, "revision": 1}),
        ("post", f"entries/{ada}/byes/", {"round": HUGE, "kind": "half"}),
        ("post", f"entries/{ada}/byes/", {"round": 2, "kind": "rest"}),
        ("post", f"entries/{ada}/kept-apart/", {"other": stranger}),
        ("post", f"entries/{ada}/penalties/", {"points": -1, "reason": "x"}),
        ("post", f"entries/{ada}/disqualify/", {"reason": "\0"}),
        ("post", f"entries/{ada}/no-show/", {"match": HUGE}),
        ("post", f"events/{event.pk}/check-in/", {"entries": [stranger]}),
        ("post", f"events/{event.pk}/stages/", {"qualifiers": HUGE}),
        ("post", f"events/{elsewhere.pk}/planner/", {"format": "swiss", "rounds": HUGE}),
        ("get", f"events/{event.pk}/planner/", {"players": HUGE}),
        ("put", f"stages/{stage}/rounds/", {"rounds": HUGE}),
        ("put", f"stages/{stage}/rounds/", {"rounds": 0}),
        ("post", f"stages/{stage}/repair/", {}),
        ("post", f"stages/{stage}/ties/", {"places": [], "reason": "x"}),
        ("delete", f"stages/{stage}/", None),
    ]:
        assert call(method, path, body, status=400)["detail"]
        assert getattr(scorer, method)(f"/api/v1/{path}").status_code == 403
