"""The desk's result form, when someone else changes the match or a player leaves."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.events import FIVE_THREE
from tests.support.playing import one_table_on_site


@pytest.fixture(params=[360, 1200])
def desk(request, site, page):
    page.set_viewport_size({"width": request.param, "height": 740})
    site.sign_in(page)
    return page


def type_scores(page, *hexes):
    for seat, score in enumerate(hexes):
        page.locator(f"[name=scores_{seat}]").fill(str(score))


def test_a_conflict_a_cleared_result_and_a_forfeit_with_scores(site, desk):
    _event, match = one_table_on_site(site, "battle-sheep", games_per_match=3)
    desk.goto(f"{site.url}/matches/{match}/games/1/enter/")
    site.api("PUT", f"matches/{match}/games/1/", {"record": FIVE_THREE.format("Ada", "Ben")})
    type_scores(desk, 3, 5)
    desk.keyboard.press("Enter")
    expect(desk.locator(".versions .result")).to_have_text(["5–3", "3–5"])
    desk.get_by_text("With a record").click()
    expect(desk.locator(".versions pre")).to_contain_text("a1-d1:8")
    assert_usable(desk)

    desk.goto(f"{site.url}/matches/{match}/games/2/enter/")
    type_scores(desk, 16, 14)
    desk.keyboard.press("Enter")
    expect(desk.locator(".saved")).to_contain_text("16–14")
    type_scores(desk, 8, 9)
    site.request("DELETE", f"matches/{match}/games/2/?revision=1")
    expect(desk.locator(".saved")).to_have_count(0)

    desk.get_by_text("Somebody is absent").click()
    desk.get_by_role("checkbox", name="Ben").check()
    assert_usable(desk)
    desk.get_by_role("button", name="Save the forfeit").click()
    expect(desk.get_by_text("The forfeit is saved")).to_be_visible()
    # Ada won game 1 and is given game 2; Ben won game 3.
    assert site.api("GET", f"matches/{match}/")["points"] == [2, 1]
