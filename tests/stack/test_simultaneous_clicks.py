"""The clicks of a double click arrive at the same moment, at a running site."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.site import PASSWORD, local_session

CLICKS = 4


def click_together(visitor, url, **typed):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.get(url).text)[1]
    together = Barrier(CLICKS)

    def click(_number):
        with local_session() as http:
            http.cookies.update(visitor.cookies)
            together.wait()
            form = {"csrfmiddlewaretoken": token, **typed}
            return http.post(url, form, allow_redirects=False, timeout=60)

    with ThreadPoolExecutor(CLICKS) as pool:
        return list(pool.map(click, range(CLICKS)))


def test_one_olympiad_one_invitation_and_one_account_are_made(site):
    owner = site.visitor("clicker")
    answers = click_together(owner, f"{site.url}/olympiads/new/", name="Clicked", time_zone="UTC")
    listed = site.api("GET", "olympiads/", name="clicker")["results"]
    (olympiad,) = (one["id"] for one in listed if one["name"] == "Clicked")
    assert {a.headers["Location"] for a in answers} == {f"/olympiads/{olympiad}/events/new/"}

    officials = f"{site.url}/olympiads/{olympiad}/officials/"
    answers = click_together(owner, officials, role="scorer", scope="all", days=7)
    (link,) = {re.search(r'id="link" value="([^"]+)"', answer.text)[1] for answer in answers}
    assert site.api("GET", f"olympiads/{olympiad}/invitations/", name="clicker")["count"] == 1

    answers = click_together(local_session(), link, username="invited-once", password=PASSWORD)
    assert {answer.headers.get("Location") for answer in answers} == {f"/olympiads/{olympiad}/"}
    assert all("sessionid" in answer.cookies for answer in answers)
