"""Recording a game on a phone, online and offline, and then replaying it."""

import pytest
from playwright.sync_api import expect

from games.sheep import Pasture
from tests.support.browser import assert_usable
from tests.support.playing import SMALL_DECK, one_table_on_site


@pytest.fixture
def phone(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    site.sign_in(page)
    return page


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def tap(page, selector, *values):
    for value in values:
        page.locator(f'[data-{selector}="{value}"]').click()


def lay(page, *hexes):
    """Tap a tile's hexes, until the sheet knows which tile is meant."""
    laid = page.locator(".hex:not([tabindex])")
    before = laid.count()
    for cell in hexes:
        if page.locator(".hex.space").count() and laid.count() == before:
            tap(page, "hex", cell)


def slide(page, *moves):
    for move in moves:
        origin, target, sheep = move.replace("-", ":").split(":")
        page.get_by_role("button", name=f"{origin}:").click()
        press(page, target, sheep)


def test_battle_sheep_from_the_first_tile_to_the_replay(site, phone, browser_errors):
    _event, match = one_table_on_site(
        site, "battle-sheep", options={"tiles": 2, "new_pasture_each_game": False}
    )
    phone.goto(f"{site.url}/matches/{match}/")
    phone.get_by_role("link", name="Open the sheet for game 1").click()
    expect(phone.locator("#prompt")).to_contain_text("Ada lays tile 1 of 2")  # `lay` does not wait
    lay(phone, "0,0", "1,0", "0,1", "1,1")
    expect(phone.locator("#prompt")).to_contain_text("Ben lays tile 2 of 2")
    lay(phone, "2,0", "3,0", "2,1", "3,1")
    press(phone, "a1", "d2")
    slide(phone, "a1-d1:3")
    press(phone, "Undo")
    slide(phone, "a1-d1:8")
    phone.reload()
    phone.get_by_role("button", name="d2: 16 of Ben").click()
    assert phone.locator(".hex.offered").count() == 1  # by hand: along the row, to a2
    assert_usable(phone)
    press(phone, "Undo")

    phone.context.set_offline(True)
    slide(phone, "d2-a2:15", "d1-b1:4", "a2-c2:1", "b1-b2:2", "d1-c1:1")
    press(phone, "Send the result")
    expect(phone.locator("#waiting")).to_be_visible()
    phone.context.set_offline(False)
    phone.wait_for_url(f"{site.url}/matches/{match}/")
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in browser_errors)
    browser_errors.clear()
    assert site.verdict(match)["status"] == "verified"
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [5, 3]

    phone.goto(f"{site.url}/matches/{match}/games/1/")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        phone.keyboard.press(key)
    expect(phone.locator("#caption")).to_have_text("Move 3 of 8: a1-d1:8")
    assert phone.url.endswith("?move=3")
    assert_usable(phone)

    # With game 1 gone from the site, the phone still knows its pasture.
    site.api("DELETE", f"matches/{match}/games/1/?revision=1")
    phone.goto(f"{site.url}/matches/{match}/games/2/sheet/")
    press(phone, "Keep the pasture of the last game", "a1", "d2")
    phone.get_by_text("Resign, time, or start again").click()
    press(phone, "Ben resigns")
    site.api("PUT", f"matches/{match}/games/2/", {"scores": [4, 3]})
    press(phone, "Send the result")
    expect(phone.get_by_role("alert")).to_contain_text("it now has 4–3")
    press(phone, "Send the result")
    phone.wait_for_url(f"{site.url}/matches/{match}/")
    assert site.api("GET", f"matches/{match}/games/2/")["resigned"] == [False, True]


def test_the_card_battle_asks_only_for_cards_that_nobody_has_seen(site, phone):
    event, match = one_table_on_site(site, "angry-birds")
    deck = SMALL_DECK.replace("Card 1,bird", "Card 1,pig")
    kit = site.api("POST", f"events/{event}/kits/", {"name": "Ours", "text": deck})["id"]
    site.api("PUT", f"events/{event}/kit/", {"kit": kit, "revision": 1})
    phone.goto(f"{site.url}/matches/{match}/games/1/sheet/")
    press(phone, "Power")
    assert_usable(phone)
    tap(phone, "card", "c6", "c1")
    press(phone, "Rarity")
    tap(phone, "card", "c5", "c2")
    phone.reload()
    tap(phone, "card", "c6", "c5", "c2")  # Ada builds
    tap(phone, "card", "c1")  # and shelters the pig,
    tap(phone, "card", "c3")  # which Ben's last card, a bird, takes. That puts him out.
    press(phone, "Send the result")
    phone.wait_for_url(f"{site.url}/matches/{match}/")
    game = site.api("GET", f"matches/{match}/games/1/")
    assert (game["scores"], game["out"]) == ([4, 2], [False, True])
    assert site.verdict(match)["status"] == "verified"
    phone.goto(f"{site.url}/matches/{match}/games/1/?move=4")
    assert_usable(phone)


def test_the_card_battle_fills_in_the_cards_that_it_knows(site, phone):
    event, match = one_table_on_site(site, "angry-birds", options={"turnover": True})
    four_cards = "".join(SMALL_DECK.splitlines(keepends=True)[:5])
    kit = site.api("POST", f"events/{event}/kits/", {"name": "Ours", "text": four_cards})["id"]
    site.api("PUT", f"events/{event}/kit/", {"kit": kit, "revision": 1})
    phone.goto(f"{site.url}/matches/{match}/games/1/sheet/")
    for cards in (("c4", "c1"), ("c2", "c3")):
        press(phone, "Power")
        tap(phone, "card", *cards)
    press(phone, "Distance")
    assert phone.locator("[name=play]").input_value().endswith("duel distance c4 c2")


def test_the_organiser_draws_a_pasture(site, phone):
    event, _match = one_table_on_site(site, "battle-sheep")
    phone.goto(f"{site.url}/events/{event}/kits/new/")
    lay(phone, "0,0", "1,0", "0,1", "1,1")
    lay(phone, "2,0", "3,0", "2,1", "3,1")
    press(phone, "Take back a tile")
    lay(phone, "-1,0", "-2,0", "-1,1", "-2,1")
    assert_usable(phone)
    phone.get_by_label("Name").fill("Strip")
    press(phone, "Save", "Play with this one")
    expect(phone.get_by_text("Every game is played on “Strip”")).to_be_visible()
    text = site.api("GET", f"events/{event}/kits/")["results"][0]["text"]
    assert text == Pasture.parse("c1 d1 c2 d2, a1 b1 a2 b2").text
