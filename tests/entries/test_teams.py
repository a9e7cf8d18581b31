from tests.support.events import api_as, appoint, ids, make_event, play, seat, table


def test_a_pair_keeps_its_results_when_a_member_changes(web, owner):
    event = make_event(owner, 0)
    web.post(f"/events/{event.pk}/teams/new/", {"members": "Ada\n\nBen\n"})
    web.post(f"/events/{event.pk}/teams/new/", {"members": "Cy\nDi", "name": "Rooks"})
    play(seat(event, ["Ada & Ben", "Rooks"])[0], 2, 1)
    url = f"/entries/{ids(event)['Ada & Ben']}/team/"
    assert "Ada\nBen" in web.get(url).text
    for _ in range(2):
        assert web.post(url, {"members": "ada\nEve", "revision": 1}).status_code == 302
    assert table(event) == [(1, "Ada & Eve", 1), (2, "Rooks", 0)]


def test_invalid_team_changes_are_refused(api, owner):
    event = make_event(owner, ["Cy"])
    for name, members in (("Rooks", ["Di", "Eve"]), ("Pawns", ["Ada", "Ben"])):
        team = api.post(f"/api/v1/events/{event.pk}/entries/", {"name": name, "members": members})
    url = f"/api/v1/entries/{team.json()['id']}/team/"
    good = {"name": "Pawns", "members": ["Ada", "Flo"], "revision": 1}
    for field, value in (
        ("members", ["Ada", "cy"]),
        ("members", ["Ada", "Ada"]),
        ("members", []),
        ("members", [f"P{n}" for n in range(21)]),
        ("name", "ROOKS"),
    ):
        assert list(api.put(url, good | {field: value}).json()["fields"]) == [field]
    assert api_as(appoint(event.olympiad, "scorer")).put(url, good).status_code == 403
    stale = api.put(url, good | {"revision": 0})
    assert (stale.status_code, stale.json()["current"]["members"]) == (409, ["Ada", "Ben"])
    assert event.olympiad.participants.count() == 5
