"""The clicks of a double click arrive at the same moment, at a running site."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.site import PASSWORD, local_session

CLICKS = 4


def click_together(session, url, **typed):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', session.get(url).text)[1]
    together = Barrier(CLICKS)

    def click(_number):
        with local_session() as http:
            http.cookies.update(session.cookies)
            together.wait()
            form = {"csrfmiddlewaretoken": token, **typed}
            return http.post(url, form, allow_redirects=False, timeout=60)

    with ThreadPoolExecutor(CLICKS) as pool:
        return list(pool.map(click, range(CLICKS)))


def test_one_olympiad_one_invitation_and_one_account_are_made(site):
    owner = site.signed_in_session("clicker")
    responses = click_together(owner, f"{site.url}/olympiads/new/", name="Clicked", time_zone="UTC")
    listed = site.api("GET", "olympiads/", name="clicker")["results"]
    (olympiad,) = (one["id"] for one in listed if one["name"] == "Clicked")
    assert {r.headers["Location"] for r in responses} == {f"/olympiads/{olympiad}/events/new/"}

    officials = f"{site.url}/olympiads/{olympiad}/officials/"
    responses = click_together(owner, officials, role="scorer", scope="all", days=7)
    (link,) = {re.search(r'id="link" value="([^"]+)"', response.text)[1] for response in responses}
    assert site.api("GET", f"olympiads/{olympiad}/invitations/", name="clicker")["count"] == 1

    responses = click_together(local_session(), link, username="invited-once", password=PASSWORD)
    assert {response.headers.get("Location") for response in responses} == {
        f"/olympiads/{olympiad}/"
    }
    assert all("sessionid" in response.cookies for response in responses)
