import pytest
from rest_framework.test import APIClient

from tests.support.awards import person, ranked_event, set_birth_dates, set_privacy, winter_games
from tests.support.events import api_as, appoint

FOUR = ["Ada North", "Ben East", "Cy South", "Di West"]


@pytest.fixture
def event(owner):
    return ranked_event(winter_games(owner), FOUR)


@pytest.fixture
def base(event):
    return f"/api/v1/olympiads/{event.olympiad_id}/"


def rows(response, *keys):
    return [tuple(row[key] for key in keys) for row in response.json()["results"]]


def test_award_and_reopen_an_event(api, event, base):
    medals = f"/api/v1/events/{event.pk}/medals/"
    before = api.get(medals).json()
    assert (before["state"], before["obstacle"]) == ("finished", "")
    assert [m["name"] for m in before["medals"]] == FOUR[:3]
    assert api.post(medals + "award/", {"seen": "old"}).status_code == 409
    assert api_as(appoint(event.olympiad, "arbiter")).post(medals + "award/").status_code == 403
    assert api.post(medals + "award/", {"seen": before["seen"]}).json()["state"] == "awarded"
    assert api.post(medals + "reopen/", {}).status_code == 400
    assert api.post(medals + "reopen/", {"reason": "Typo"}).json()["state"] == "finished"
    assert api.post(base + "medals/award/").json() == {"awarded": [event.pk], "refused": []}
    assert rows(api.get(base + "medals/"), "state", "final") == [("awarded", True)]


def test_a_group_from_start_to_end(api, event, base):
    set_birth_dates(**{"Di West": "2015-01-01"})
    body = {"name": "Girls", "max_age": 17, "age_on": "2026-08-20", "hand_picked": True}
    pk = api.post(base + "groups/", body).json()["id"]
    group = f"/api/v1/groups/{pk}/"
    api.post(group + "picks/", {"add": [person(event.olympiad, name).pk for name in FOUR[2:]]})
    assert rows(api.get(group + "picks/"), "name") == [("Cy South",), ("Di West",)]
    assert rows(api.get(group + "members/"), "name") == [("Di West",)]
    assert rows(api.get(group + "undated/"), "name") == [("Cy South",)]
    assert APIClient().get(group + "members/").status_code == 401
    table = api.get(base + "medals/people/", {"group": pk})
    assert rows(table, "name", "gold") == [("Di West", 1)]
    assert api.patch(group, {"max_age": 9}).status_code == 409
    assert api.patch(group, {"max_age": 9, "revision": 1}).json()["revision"] == 2
    assert api.delete(group).status_code == 204
    assert api.get(base + "medals/people/", {"group": pk}).status_code == 400


def test_the_pentamind_and_a_title(api, event, base):
    assert api.get(base + "pentamind/").json()["best"] == 5
    api.patch(base + "pentamind/", {"formula": "2015", "revision": 1})
    first = api.get(base + "pentamind/ranking/").json()["results"][0]
    assert (first["name"], first["total"]) == ("Ada North", 80)
    assert first["scores"] == [{"event": event.pk, "score": 80, "counted": True, "left_out": None}]
    assert api.delete(base + "pentamind/").status_code == 405
    made = api.post(base + "titles/", {"name": "Solo", "events": [event.pk]}).json()
    title = f"/api/v1/titles/{made['id']}/"
    ben = {"participant": person(event.olympiad, "Ben East").pk}
    assert rows(api.get(title + "ranking/", ben), "rank", "total") == [(2, 60)]
    assert api.post(title + "award/").status_code == 400
    api.post(base + "medals/award/")
    assert api.post(title + "award/").json()["awarded_at"]
    assert rows(api.get(title + "certificates/"), "medal") == [("gold",), ("silver",), ("bronze",)]
    assert api.post(title + "reopen/", {"reason": "Early"}).json()["awarded_at"] is None
    assert api.delete(title).status_code == 204
    assert rows(api.get(base + "titles/"), "name") == [("Pentamind",)]


def test_the_public_gets_only_short_names_and_top_places(event, base):
    ranked_event(event.olympiad, FOUR[::-1], "Again", discipline="Open", factor="0.5")
    event.olympiad.participants.update(country="Peru")
    set_privacy(event.olympiad, short_names=True, public_top=1)
    public = APIClient()
    assert rows(public.get(base + "medals/people/"), "name") == [("Ada N.",), ("Di W.",)]
    assert rows(public.get(base + "medals/countries/"), "name", "total") == [("Peru", 2)]
    ((name, scores),) = rows(public.get(base + "pentamind/ranking/"), "name", "scores")
    assert (name, len(scores)) == ("Ada N.", 1)
    assert public.get(f"/api/v1/events/{event.pk}/certificates/").status_code == 401


def test_bad_bodies_return_400(api, base):
    for route, body in (
        ("groups/", {"name": "a\0", "hand_picked": True}),
        ("groups/", {"name": "A", "max_age": 10**30, "age_on": "2026-01-01"}),
        ("groups/", {"name": "A", "max_age": 17, "age_on": "0001-01-01"}),
        ("titles/", {"name": "A", "group": 2**63 - 1}),
        ("titles/", {"name": "A", "events": [None]}),
        ("titles/", {"name": "A", "best": -1}),
        ("titles/", []),
        ("invitations/", {"role": "scorer", "days": 10**12}),
        ("invitations/", {"role": ["owner"]}),
    ):
        assert api.post(base + route, body).status_code == 400, body
