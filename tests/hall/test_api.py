"""Reports, the clock, the seat finder and the projector, through the API."""

from datetime import datetime

import pytest
from rest_framework.test import APIClient

from tests.support.events import api_as, appoint, ids, make_event, seat, table
from tournaments.models import Event
from tournaments.models.reports import Report

V1 = "/api/v1"


@pytest.fixture
def event(owner):
    return make_event(owner, round_minutes=30)


@pytest.fixture
def match(event):
    return seat(event, ["Ada", "Ben"], ["Cy", "Di"])[0]


@pytest.fixture
def phone():
    return APIClient()


def test_a_report_is_confirmed_disputed_and_decided(api, phone, event, match):
    link = api.get(f"{V1}/rounds/{match.round_id}/slips/").json()["results"][0]
    assert link["url"] == f"http://testserver/slip/{link['secret']}/"
    slip = f"{V1}/slips/{link['secret']}"
    ada, ben = (seat["entry"] for seat in phone.get(f"{slip}/").json()["seats"])
    (game,) = phone.post(f"{slip}/games/1/", {"entry": ada, "scores": [3, 1]}).json()["games"]
    assert (game["state"], game["saved"]) == ("reported", None)
    done = phone.post(f"{slip}/confirm/", {"entry": ben, "report": game["reports"][0]["id"]}).json()
    assert (done["over"], done["games"][0]["saved"]["scores"]) == (True, [3, 1])

    assert phone.post(f"{slip}/games/1/dispute/", {"entry": ben, "revision": 0}).status_code == 409
    phone.post(f"{slip}/games/1/dispute/", {"entry": ben, "revision": 1})
    (round_,) = api.get(f"{V1}/events/{event.pk}/desk/").json()["rounds"]
    assert [(t["table"], t["state"]) for t in round_["tables"]] == [(1, "disputed"), (2, "out")]
    objection = Report.objects.last().pk
    assert api.post(f"{V1}/reports/{objection}/accept/").status_code == 400
    assert api.post(f"{V1}/reports/{objection}/dismiss/").status_code == 204

    phone.post(f"{slip}/games/1/", {"entry": ben, "scores": [1, 3]})
    (case,) = api.get(f"{V1}/events/{event.pk}/reports/").json()["results"]
    accept = f"{V1}/reports/{case['reports'][0]['id']}/accept/"
    assert phone.post(accept).status_code == 401
    assert api_as(appoint(event.olympiad, "scorer")).post(accept).status_code == 403
    assert api.post(accept).status_code == 204
    assert table(event)[0] == (1, "Ben", 1)


@pytest.mark.parametrize(
    "wrong",
    [{"entry": 10**30}, {"entry": None}, {"scores": [1]}, {"scores": [1e30, 1]}, {"record": "\0"}],
)
def test_a_bad_report_is_refused(phone, event, match, wrong):
    body = {"entry": ids(event)["Ada"], "scores": [3, 1], **wrong}
    assert phone.post(f"{V1}/slips/{match.secret}/games/1/", body).status_code == 400
    assert not Report.objects.exists()


def test_closing_and_replacing_stop_a_link(api, phone, match):
    close, slip = f"{V1}/rounds/{match.round_id}/close/", f"{V1}/slips/{match.secret}/"
    assert api.post(close).json() == phone.get(close).json() == {"closed": True}
    assert phone.get(slip).status_code == 403
    api.post(close, {"closed": False})
    assert phone.get(slip).status_code == 200
    fresh = api.post(f"{V1}/matches/{match.pk}/code/").json()["secret"]
    assert (phone.get(slip).status_code, phone.get(f"{V1}/slips/{fresh}/").status_code) == (
        404,
        200,
    )


def test_the_clock_shows_in_the_seat_finder_and_on_the_projector(api, phone, event, match):
    def minutes(clock):
        left = datetime.fromisoformat(clock["ends_at"]) - datetime.fromisoformat(clock["now"])
        return round(left.total_seconds() / 60)

    url = f"{V1}/rounds/{match.round_id}/clock/"
    started = api.post(url).json()
    assert minutes(started) == 30
    more = {"minutes": 5, "seen": started["ends_at"]}
    assert [api.patch(url, more).status_code for _ in range(2)] == [200, 409]
    clock = phone.get(url).json()
    assert minutes(clock) == 35

    (cy,) = phone.get(f"{V1}/olympiads/{event.olympiad_id}/where/?name=CY").json()["results"]
    (at,) = cy["seats"]
    assert (at["table"], at["opponents"], at["ends_at"]) == (2, ["Di"], clock["ends_at"])
    for scope in (f"events/{event.pk}", f"olympiads/{event.olympiad_id}"):
        (shown,) = phone.get(f"{V1}/{scope}/projector/").json()["events"]
        assert shown["ends_at"] == clock["ends_at"]
    assert api.delete(url).status_code == 204
    assert phone.get(url).json()["ends_at"] is None


def test_a_dispute_is_withdrawn(phone, event, match):
    slip, entry = f"{V1}/slips/{match.secret}/games/1", ids(event)
    phone.post(f"{slip}/", {"entry": entry["Ada"], "scores": [3, 1]})
    phone.post(f"{slip}/dispute/", {"entry": entry["Ben"], "revision": 0})
    assert phone.post(f"{slip}/withdraw/", {"entry": entry["Cy"]}).status_code == 400
    (game,) = phone.post(f"{slip}/withdraw/", {"entry": entry["Ben"]}).json()["games"]
    assert (game["state"], len(game["reports"])) == ("reported", 1)


def test_an_api_client_identifies_its_phone(api, phone, event, match):
    slip, entry = f"{V1}/slips/{match.secret}", ids(event)
    report = {"entry": entry["Ada"], "scores": [3, 1], "phone": "the-first"}
    answer = phone.post(f"{slip}/games/1/", report)
    assert "the-first" not in answer.text
    body = {"entry": entry["Ben"], "report": answer.json()["games"][0]["reports"][0]["id"]}
    Event.objects.update(second_phone=True)
    for named in ({}, {"phone": "the-first"}, {"phone": "x" * 33}):
        assert phone.post(f"{slip}/confirm/", body | named).status_code == 400
    Event.objects.update(second_phone=False)
    (game,) = phone.post(f"{slip}/confirm/", body | {"phone": "the-first"}).json()["games"]
    assert (game["state"], game["same_phone"]) == ("saved", True)
