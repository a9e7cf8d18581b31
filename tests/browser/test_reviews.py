"""A game is stopped on time: the arbiter adopts the answer, and its loser tries another move."""

from playwright.sync_api import expect

from tests.support.browser import assert_usable, press
from tests.support.events import TWO_TILES
from tests.support.playing import one_table_on_site
from tests.support.servers import wait_until

# Level at three hexes each. Ada takes b2, which shuts Ben in, and then c1: so 5-3.
RECORD = TWO_TILES.format("Ada", "Ben") + "a1-d1:8 d2-a2:15 d1-b1:4 a2-c2:1 time"
FIRST_COMPILE = 240  # seconds


def test_from_the_desk_to_a_tried_move(site, page, new_context):
    event, match = one_table_on_site(site, "battle-sheep")
    site.sign_in(page)
    page.goto(f"{site.url}/events/{event}/desk/")
    site.api("PUT", f"matches/{match}/games/1/", {"record": RECORD})
    expect(page.locator(".stopped")).to_contain_text("5–3 Proven", timeout=1000 * FIRST_COMPILE)
    assert_usable(page)
    press(page, "Make this the result")
    expect(page.locator(".stopped")).to_have_count(0)

    def reviews():
        listed = site.api("GET", f"matches/{match}/games/1/analyses/", name=None)["results"]
        return [one for one in listed if one["found"]]

    wait_until(reviews, "the automatic review", 90)
    phone = new_context(viewport={"width": 360, "height": 740}).new_page()
    phone.goto(f"{site.url}/matches/{match}/games/1/")
    expect(phone.locator(".analysis")).to_contain_text("this lost Ben the game")
    press(phone, "Try it")
    expect(phone.locator("#prompt")).to_contain_text("Best play gives 4–4.")
    phone.get_by_role("link", name="Take back my move").click()
    phone.locator('[data-hex="a2"].offered').dblclick()  # its second click must do nothing
    phone.locator('[data-hex="c2"].offered').click()
    expect(phone.get_by_role("button", name="14", exact=True)).to_be_in_viewport()
    assert_usable(phone)
    press(phone, "14")
    expect(phone.locator("#prompt")).to_contain_text("The computer plays")
    expect(phone.locator("dd")).to_have_text(["4–4", "5–3"])
    phone.locator('[data-hex="c2"].offered').click()
    phone.locator(".offered[data-hex]").click()
    press(phone, "1")
    expect(phone.locator("#prompt")).to_contain_text("The game is over.")
    phone.get_by_role("link", name="Take back my move").click()
    expect(phone.locator("#prompt")).to_have_text("Choose a move for Ben.")
