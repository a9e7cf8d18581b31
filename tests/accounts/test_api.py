from rest_framework.test import APIClient

from tests.support.events import api_as, make_event
from tournaments.models import User

ACCEPT = "/api/v1/invitations/accept/"


def test_invite_accept_change_and_remove(api, owner):
    event = make_event(owner, 0)
    base, sam = f"/api/v1/olympiads/{event.olympiad_id}/", api_as(User.objects.create_user("sam"))
    made = api.post(base + "invitations/", {"role": "scorer", "events": [event.pk]}).json()
    assert made["link"].endswith(f"/invited/{made['key']}/")
    listed = api.get(base + "invitations/")
    assert (listed.json()["count"], made["key"] in listed.text) == (1, False)
    assert APIClient().post(ACCEPT, {"key": made["key"]}).status_code == 401
    accepted = sam.post(ACCEPT, {"key": made["key"]}).json()
    assert (accepted["role"], accepted["events"]) == ("scorer", [event.pk])
    assert api.delete(f"/api/v1/invitations/{made['id']}/").status_code == 409

    official = f"/api/v1/officials/{accepted['id']}/"
    promotion = {"role": "arbiter", "revision": accepted["revision"]}
    assert sam.patch(official, promotion).status_code == 403
    assert api.patch(official, {"role": "arbiter"}).status_code == 409
    assert api.patch(official, promotion).json()["events"] == [event.pk]
    assert api.delete(official).status_code == 204
    (only,) = api.get(base + "officials/").json()["results"]
    assert api.delete(f"/api/v1/officials/{only['id']}/").status_code == 400


def test_a_revoked_link_is_refused(api, owner):
    olympiad = make_event(owner, 0).olympiad_id
    made = api.post(f"/api/v1/olympiads/{olympiad}/invitations/", {"role": "owner"}).json()
    assert api.delete(f"/api/v1/invitations/{made['id']}/").status_code == 204
    response = api_as(User.objects.create_user("sam")).post(ACCEPT, {"key": made["key"]})
    assert (response.status_code, "revoked" in response.json()["detail"]) == (400, True)
