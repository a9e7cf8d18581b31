"""On a slow connection, a page is in use before its deferred scripts have arrived."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import holding_back, press
from tests.support.playing import one_table_on_site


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
        page.keyboard.type(early)
    page.keyboard.type(late)
    press(page, "Save the correction")
    assert site.api("GET", f"{match}games/1/")["scores"] == [13, 14]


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


@pytest.mark.parametrize("box", ["#grid-find input", ".grid-seat input"])
def test_the_grid_leaves_the_cursor_in_a_box_that_is_in_use(site, page, box):
    event, _match = one_table_on_site(site, "generic")
    (round_,) = site.api("GET", f"events/{event}/rounds/")["results"]
    site.sign_in(page)
    with before_its_scripts(page, f"{site.url}/rounds/{round_['id']}/grid/"):
        page.locator(box).last.press("1")
    page.keyboard.type("2")
    expect(page.locator(box).last).to_have_value("12")
