"""On a slow connection, a page is in use before its deferred scripts have arrived."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import holding_back, press, type_keys, wait_until_seen
from tests.support.playing import one_table_on_site
from tests.support.servers import wait_until

TYPED_AHEAD = "What you typed while the page was loading was not entered"
SEND_AND_TYPE_AHEAD = """() => {
    const box = document.activeElement;
    box.form.requestSubmit();
    const key = new KeyboardEvent("keydown", { key: "1", bubbles: true, cancelable: true });
    return !box.dispatchEvent(key);
}"""


@contextmanager
def before_its_scripts(page, url):
    """Open a page and hold back htmx, for which every other deferred script waits."""
    with holding_back(page, "**/htmx*.js"):
        page.goto(url, wait_until="commit")
        expect(page.get_by_role("navigation", name="Language")).to_be_visible()
        yield
    page.wait_for_load_state()


@pytest.fixture
def match(site, page):
    """The path of a match whose first game ended 16–14."""
    _event, match = one_table_on_site(site, "generic")
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [16, 14]})
    site.sign_in(page)
    return f"matches/{match}/"


@pytest.mark.parametrize(("early", "late"), [("1", "3"), ("13", ""), ("", "13")])
def test_a_correction_replaces_the_old_score_with_all_that_was_typed(
    site, page, match, early, late
):
    with before_its_scripts(page, f"{site.url}/{match}games/1/enter/"):
        expect(page.locator("[name=scores_0]")).to_be_focused()
        wait_until_seen(page)
        page.keyboard.type(early)
    page.keyboard.type(late)
    press(page, "Save the correction")
    assert site.api("GET", f"{match}games/1/")["scores"] == [13, 14]


def test_a_clicked_score_is_replaced_by_what_is_typed(site, page, match):
    with before_its_scripts(page, f"{site.url}/{match}games/1/enter/"):
        page.locator("[name=scores_1]").click()
        page.keyboard.type("1")
        # What a browser sends when its window is left and comes back.
        page.locator("[name=scores_1]").dispatch_event("focusout")
        page.locator("[name=scores_1]").dispatch_event("focusin")
    page.keyboard.type("2")
    press(page, "Save the correction")
    assert site.api("GET", f"{match}games/1/")["scores"] == [16, 12]


def test_clearing_a_result_asks_first(site, page, match):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    with before_its_scripts(page, f"{site.url}/{match}"):
        page.get_by_role("button", name="Clear").click()
        assert asked == ["Clear this result? The log keeps what it was."]
    assert site.api("GET", f"{match}games/1/")["scores"] == [16, 14]


def test_a_sheet_cannot_be_sent_before_it_has_its_game(site, page):
    _event, match = one_table_on_site(site, "angry-birds")
    site.sign_in(page)
    sheet = f"{site.url}/matches/{match}/games/1/sheet/"
    page.goto(sheet)
    page.get_by_text("Resign, time, or start again").click()
    page.get_by_role("button", name="Ben resigns").click()
    with before_its_scripts(page, sheet):
        expect(page.get_by_role("button", name="Send the result")).to_have_count(0)
    press(page, "Send the result")
    assert site.api("GET", f"matches/{match}/games/1/")["resigned"] == [False, True]


def test_a_sheet_can_be_typed_and_sent_without_javascript(site, new_context):
    _event, match = one_table_on_site(site, "battle-sheep", options={"tiles": 2})
    page = new_context(java_script_enabled=False).new_page()
    site.sign_in(page)
    page.goto(f"{site.url}/matches/{match}/games/1/sheet/")
    page.get_by_text("The moves as text").click()
    page.get_by_label("The moves as text").fill(
        '[Board "a1 b1 c1 d1 a2 b2 c2 d2"]\na1 d2 a1-d1:8 d2-a2:15 d1-b1:4 a2-c2:1 b1-b2:2 d1-c1:1'
    )
    press(page, "Send the result")
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [5, 3]


@pytest.fixture
def grid(site, page):
    """The address of a grid with one table, and the path of that table's first game."""
    event, match = one_table_on_site(site, "generic")
    (round_,) = site.api("GET", f"events/{event}/rounds/")["results"]
    site.sign_in(page)
    return f"{site.url}/rounds/{round_['id']}/grid/", f"matches/{match}/games/1/"


def test_the_grid_leaves_the_cursor_in_its_search_box(page, grid):
    with before_its_scripts(page, grid[0]):
        page.locator("#grid-find input").click()
        page.keyboard.type("1")
    page.keyboard.type("2")
    expect(page.locator("#grid-find input")).to_have_value("12")


def test_the_grid_shows_no_box_before_its_keys_work(page, grid):
    box = page.locator(".grid-seat input").first
    with before_its_scripts(page, grid[0]):
        expect(page.get_by_text("Loading…")).to_be_visible()
        expect(box).to_be_hidden()
    expect(box).to_be_focused()
    expect(page.get_by_text("Loading…")).to_be_hidden()


def test_the_grid_is_a_plain_form_if_its_script_does_not_come(site, page, grid, browser_errors):
    url, game = grid
    page.route("**/grid-rows*.js", lambda route: route.fulfill(status=404))
    page.goto(url)
    page.locator(".grid-seat input").nth(0).fill("16")
    page.locator(".grid-seat input").nth(1).fill("14")
    press(page, "Save")
    page.wait_for_load_state()
    assert site.api("GET", game)["scores"] == [16, 14]
    assert all("grid-rows" in error for error in browser_errors)
    browser_errors.clear()


def test_the_grid_does_not_save_the_end_of_a_number(site, page, grid):
    url, game = grid
    with before_its_scripts(page, url):
        page.keyboard.type("12")
    page.keyboard.type("3\n45\n")
    expect(page.get_by_text(TYPED_AHEAD)).to_be_visible()
    expect(page.locator(".grid-seat input").first).to_have_value("")
    wait_until_seen(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text(TYPED_AHEAD)).to_be_hidden()
    page.keyboard.type("123\n45\n")
    expect(page.locator(".badge.plausible")).to_have_count(1)
    assert site.api("GET", game)["scores"] == [123, 45]


def test_the_next_form_does_not_save_the_end_of_a_number(site, page):
    _event, match = one_table_on_site(site, "generic")
    site.sign_in(page)
    games = f"matches/{match}/games/"
    page.goto(f"{site.url}/{games}1/enter/")
    page.locator("[name=scores_0]").fill("16")
    page.locator("[name=scores_1]").fill("14")
    # Playwright's own keys would wait for the next page.
    with page.expect_navigation():
        assert page.evaluate(SEND_AND_TYPE_AHEAD), "the key must not reach the form that was sent"
    wait_until_seen(page)
    page.keyboard.type("2")
    expect(page.get_by_text(TYPED_AHEAD)).to_be_visible()
    expect(page.locator("[name=scores_0]")).to_have_value("")
    page.locator("[name=scores_0]").click()
    type_keys(page, "12", "9")
    assert [site.api("GET", f"{games}{n}/")["scores"] for n in (1, 2)] == [[16, 14], [12, 9]]
    expect(page.locator("html.typed-ahead")).to_have_count(0)


def test_keys_are_noticed_before_any_file_has_come(site, page, match):
    with holding_back(page, "**/site.css"):
        page.goto(f"{site.url}/{match}games/2/enter/", wait_until="commit")
        wait_until(lambda: page.evaluate("Boolean(document.querySelector('link'))"), "the head", 20)
        page.keyboard.type("1")
    expect(page.get_by_text(TYPED_AHEAD)).to_be_visible()


def test_a_key_that_comes_as_the_cursor_appears_may_follow_a_lost_one(site, page, match):
    page.add_init_script(
        """addEventListener("focusin", ({ target }) =>
            target.dispatchEvent(new KeyboardEvent("keydown", { key: "6", bubbles: true })))"""
    )
    page.goto(f"{site.url}/{match}games/2/enter/")
    expect(page.get_by_text(TYPED_AHEAD)).to_be_visible()


def test_a_score_is_not_added_to_the_number_of_its_table(site, page):
    event, _match = one_table_on_site(site, "generic")
    site.sign_in(page)
    page.goto(f"{site.url}/events/{event}/desk/")
    page.locator("#go-to-table").fill("1")
    with page.expect_navigation():
        assert page.evaluate(SEND_AND_TYPE_AHEAD)
    expect(page.get_by_text(TYPED_AHEAD)).to_be_visible()


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_page(site, page, match):
    page.goto(f"{site.url}/{match}games/1/enter/")
    page.locator("summary").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("details[open]")).to_have_count(0)
    page.locator("summary").first.click()
    expect(page.locator("details[open]")).to_have_count(1)
