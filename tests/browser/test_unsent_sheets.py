"""A score sheet keeps its game in the browser until the site has accepted it."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.playing import SMALL_DECK, one_table_on_site
from tests.support.site import ORGANISER, PASSWORD


@pytest.fixture
def phone(new_context):
    page = new_context(viewport={"width": 360, "height": 640}, has_touch=True).new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def moves(page):
    return expect(page.locator("[name=play]"))


def small_table(site, players=("Ada", "Ben"), **settings):
    event, match = one_table_on_site(site, "angry-birds", players, **settings)
    kit = site.api("POST", f"events/{event}/kits/", {"name": "Ours", "text": SMALL_DECK})["id"]
    site.api("PUT", f"events/{event}/kit/", {"kit": kit, "revision": 1})
    return event, match, kit


def duel_and_time(page, cards=("c6", "c1")):
    """By hand: at a table of two, the first player then has 4 cards, and the other 2."""
    press(page, "Power")
    for card in cards:
        page.locator(f'[data-card="{card}"]').click()
    page.get_by_text("Resign, time, or start again").click()
    press(page, "The arbiter calls time")


def open_at_the_desk(site, page, match):
    site.sign_in(page)
    page.goto(f"{site.url}/matches/{match}/games/1/sheet/")


def scan(site, phone, match):
    """Print a new slip, and open its sheet."""
    phone.goto(f"{site.url}/slip/{site.api('POST', f'matches/{match}/code/')['secret']}/")
    phone.get_by_role("link", name="Ada").click()
    with phone.expect_navigation():  # until its scripts have drawn the game
        phone.get_by_role("link", name="Open the score sheet").first.click()


def test_a_deck_changed_during_a_game_is_flagged_and_the_sent_sheet_is_cleared(site, phone):
    event, match, kit = small_table(site)
    open_at_the_desk(site, phone, match)
    duel_and_time(phone)
    raised = SMALL_DECK.replace("Card 1,bird,wood,1", "Card 1,bird,wood,9")
    site.api("PATCH", f"events/{event}/kits/{kit}/", {"text": raised, "revision": 1})
    phone.reload()
    expect(phone.locator("#outdated")).to_be_visible()
    press(phone, "Send the result")
    phone.wait_for_url(f"{site.url}/matches/{match}/")
    assert site.verdict(match)["status"] == "flagged"
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [4, 2]
    for reopen in (phone.go_back, phone.reload):
        reopen()
        expect(phone.locator("#prompt")).to_contain_text("what does Ada name?")
        moves(phone).to_have_value("")
    assert not [c for c in phone.context.cookies() if c["name"].startswith("sent-")]


def test_an_unsent_sheet_does_not_silently_replace_a_later_result(site, phone):
    _event, match, _kit = small_table(site)
    open_at_the_desk(site, phone, match)
    duel_and_time(phone)
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [1, 5]})
    phone.reload()
    press(phone, "Send the result")
    expect(phone.get_by_role("alert")).to_contain_text("it now has 1–5")
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [1, 5]


def test_a_game_is_kept_when_its_link_is_replaced(site, phone):
    _event, match, _kit = small_table(site)
    scan(site, phone, match)
    duel_and_time(phone)
    site.api("POST", f"matches/{match}/code/")
    press(phone, "Send the result")
    expect(phone.get_by_role("alert")).to_contain_text("this slip was replaced")
    assert_usable(phone)
    phone.reload()
    expect(phone.get_by_text("Ada 4 – Ben 2")).to_be_visible()
    assert_usable(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the record").click()
    record = download.value.path().read_text()
    assert '[Result "4-2"]' in record
    site.api("PUT", f"matches/{match}/games/1/", {"record": record})
    assert site.verdict(match)["status"] == "verified"
    site.api("DELETE", f"matches/{match}/games/1/?revision=1")

    scan(site, phone, match)
    press(phone, "Send the result")
    expect(phone.get_by_text("Ada reports, with the game's record")).to_be_visible()
    site.api("POST", f"matches/{match}/code/")
    expect(phone.get_by_role("heading", name="This code opens no table")).to_be_visible()
    expect(phone.get_by_text("Unsent games")).to_be_hidden()


def test_a_sheet_for_three_is_kept_when_a_player_is_marked_absent(site, phone):
    _event, match, _kit = small_table(site, ("Ada", "Ben", "Cy"), format="swiss")
    scan(site, phone, match)
    duel_and_time(phone, ("c6", "c1", "c2"))
    cy = site.api("GET", f"slips/{phone.url.split('/')[4]}/")["seats"][2]["entry"]
    site.api("POST", f"matches/{match}/forfeit/", {"absent": [cy]})
    press(phone, "Send the result")
    expect(phone.get_by_role("alert")).to_contain_text("changed who is absent")
    phone.goto(phone.url)
    expect(phone.locator("#other-players")).to_be_visible()
    expect(phone.locator("#seats li")).to_have_text(["Ada4", "Ben1", "Cy1"])
    site.api("POST", f"matches/{match}/forfeit/", {"absent": []})
    press(phone, "Send the result")
    expect(phone.locator(".reported-result b")).to_have_text(["4", "1", "1"])


def test_a_sheet_survives_an_expired_sign_in(site, phone):
    _event, match, _kit = small_table(site)
    open_at_the_desk(site, phone, match)
    duel_and_time(phone)
    phone.context.clear_cookies()
    press(phone, "Send the result")
    phone.fill("[name=username]", ORGANISER)
    phone.fill("[name=password]", PASSWORD)
    press(phone, "Sign in and send it")
    phone.wait_for_url(f"{site.url}/matches/{match}/")
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [4, 2]
    phone.goto(f"{site.url}/matches/{match}/games/1/sheet/")
    expect(phone.locator("#prompt")).to_contain_text("what does Ada name?")


def test_a_double_click_acts_once_on_the_board_and_the_undo_button_stays_in_place(site, phone):
    _event, match = one_table_on_site(site, "angry-birds")
    scan(site, phone, match)
    undo = phone.locator("#undo").bounding_box()
    phone.get_by_role("button", name="Power").dblclick()
    expect(phone.locator("#prompt")).to_have_text("Power: which card does Ada show?")
    phone.locator("[data-card]").last.dblclick()
    expect(phone.locator("#prompt")).to_have_text("Power: which card does Ben show?")
    phone.locator("[data-card]").last.dblclick()
    expect(phone.locator("#prompt")).to_contain_text("name")
    assert phone.locator("[name=play]").input_value().startswith("duel power")
    phone.get_by_text("Resign, time, or start again").click()
    phone.get_by_role("button", name="The arbiter calls time").dblclick()
    expect(phone.get_by_role("button", name="Send the result")).to_be_enabled()
    assert phone.locator("#undo").bounding_box() == undo
    phone.locator("#undo").dblclick()
    moves(phone).to_have_value("")


def test_the_second_touch_of_a_double_tap_picks_no_card(site, phone):
    _event, match = one_table_on_site(site, "angry-birds")
    scan(site, phone, match)
    box = phone.get_by_role("button", name="Power").bounding_box()
    finger = [{"x": box["x"] + 30, "y": box["y"] + 25}]
    screen, now = phone.context.new_cdp_session(phone), time.time()

    def tap(at):
        for kind, points, held in (("touchStart", finger, 0), ("touchEnd", [], 0.04)):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + at + held}
            screen.send("Input.dispatchTouchEvent", touch)

    for at in (0, 0.15, 2):  # the touches carry their own times, so nothing waits for a clock
        tap(at)
    expect(phone.locator("#prompt")).to_have_text("Power: which card does Ben show?")
    moves(phone).to_have_value("")


def test_a_dispute_message_goes_once_the_desk_has_settled_the_game(site, phone):
    _event, match, _kit = small_table(site)
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [1, 5]})
    scan(site, phone, match)
    duel_and_time(phone)
    press(phone, "Send the result")
    expect(phone.get_by_text("The arbiter will decide")).to_be_visible()
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [4, 2], "revision": 1})
    expect(phone.get_by_text("waits for the arbiter to add it")).to_be_visible()
    expect(phone.get_by_text("The arbiter will decide")).to_have_count(0)
    expect(phone.locator("main > .notice:visible, .narrow > .notice")).to_have_count(0)
