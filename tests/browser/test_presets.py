"""Choosing a preset, and entering results with its buttons."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable, press, type_keys
from tests.support.playing import one_table_on_site


def test_a_preset_fills_in_the_form_and_later_changes_win(site, page):
    olympiad = site.api("POST", "olympiads/", {"name": "Presets"})["id"]
    site.sign_in(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site.url}/olympiads/{olympiad}/events/new/")
    page.get_by_label("Catan and other eurogames").check()
    expect(page.get_by_label("Players per table")).to_have_value("4")
    page.get_by_label("Battle Sheep", exact=True).check()
    expect(page.get_by_label("Players per table")).to_have_value("2")
    expect(page.get_by_label("Format")).to_have_value("round-robin")

    page.get_by_label("Backgammon").check()
    expect(page.get_by_label("Format")).to_have_value("swiss")
    expect(page.get_by_text("Points to play to: 5")).to_be_visible()
    page.get_by_label("Points to play to").fill("7")
    page.get_by_label("Format").select_option("round-robin")
    assert_usable(page)
    page.get_by_role("link", name="Flockmaster").click()
    page.go_back()
    expect(page.get_by_label("Points to play to")).to_have_value("7")
    page.get_by_label("Games per match").fill("2")
    press(page, "Create the event")
    (event,) = site.api("GET", f"olympiads/{olympiad}/events/")["results"]
    assert (event["name"], event["options"]["target"]) == ("Backgammon", 7)
    assert event["stages"][0]["format"] == "round-robin"


@pytest.mark.parametrize("scripts", [True, False])
def test_buttons_ignore_enter_in_a_box_and_a_click_meant_for_the_last_page(
    site, new_context, scripts
):
    _event, match = one_table_on_site(site, "generic", preset="chess", games_per_match=3)
    page = new_context(
        java_script_enabled=scripts, viewport={"width": 360, "height": 740}
    ).new_page()
    site.sign_in(page)
    page.goto(f"{site.url}/matches/{match}/games/1/enter/")
    type_keys(page, "")
    expect(page.get_by_text("Enter the scores, say who won")).to_be_visible()
    type_keys(page, "½", "½")
    if scripts:
        assert_usable(page)
        # Go back to the page's first moment, when the second half of a double click would land.
        on_top = """(button) => {
            button.parentElement.replaceWith(button.parentElement);
            const { x, y } = button.getBoundingClientRect();
            return document.elementFromPoint(x + 9, y + 9).closest("button");
        }"""
        assert page.get_by_role("button", name="Ada wins").evaluate(on_top) is None
    press(page, "0–1 Ben wins")
    assert site.api("GET", f"matches/{match}/")["points"] == [0.5, 1.5]
