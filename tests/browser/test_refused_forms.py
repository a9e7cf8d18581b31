"""What was uploaded or typed is still there when a form comes back refused."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.playing import SMALL_DECK, STRIP_TILES, one_table_on_site


@pytest.fixture
def phone(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    site.sign_in(page)
    return page


def choose(page, label, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label(label).set_input_files(file)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


@pytest.mark.parametrize("name", ["", "Practice"], ids=["missing", "taken"])
def test_an_uploaded_deck_is_kept_when_its_name_is_refused(site, phone, name):
    event, _match = one_table_on_site(site, "angry-birds")
    phone.goto(f"{site.url}/events/{event}/kits/new/?copy=0")
    phone.locator("[name=name]").fill(name)
    choose(phone, "Spreadsheet", "<b>ours.csv", SMALL_DECK)
    press(phone, "Upload and save")
    expect(phone.get_by_text("The rows of “<b>ours.csv” are below")).to_be_visible()
    assert_usable(phone)
    phone.locator("[name=name]").fill("Ours")
    press(phone, "Save")
    expect(phone.get_by_text("“Ours” is saved.")).to_be_visible()
    assert site.api("GET", f"events/{event}/kits/")["results"][1]["text"] == SMALL_DECK


def test_a_file_to_import_is_kept_when_the_form_is_refused(site, phone):
    olympiad = site.api("POST", "olympiads/", {"name": "Games"})["id"]
    phone.goto(f"{site.url}/olympiads/{olympiad}/import/event/")
    phone.get_by_label("The event's name").fill(" ")
    choose(phone, "A file", "go.csv", "Place,Name\n1,Quentin\n2,Xiomara\n")
    press(phone, "Show the preview")
    kept = phone.get_by_label("Use “go.csv” again")
    expect(kept).to_be_checked()
    assert_usable(phone)

    phone.get_by_label("The event's name").fill("Go")
    phone.get_by_label("Or paste cells").fill("1\tCy\n2\tDi\n3\tEd")
    press(phone, "Show the preview")
    expect(phone.get_by_text("Either choose a file or paste cells.")).to_be_visible()
    phone.get_by_label("Or paste cells").clear()
    press(phone, "Show the preview")
    expect(phone.get_by_text("2 to add")).to_be_visible()


def test_a_typo_in_a_pastures_text_keeps_the_other_tiles(site, phone):
    event, _match = one_table_on_site(site, "battle-sheep")
    phone.goto(f"{site.url}/events/{event}/kits/new/")
    box, spaces = phone.get_by_label("As text"), phone.locator(".hex[tabindex]")
    take_back = phone.get_by_role("button", name="Take back a tile")
    for text, tile in (("a1 b1 a2 b2, c1 d1 c2 d", 2), ("a1 b1 a2 b2 c1 d1 c2 d2", 1)):
        box.fill(text)
        expect(phone.get_by_text(f"Tile {tile} in the text is not four hexes")).to_be_visible()
        expect(spaces).to_have_count(0)
        expect(take_back).to_be_disabled()
        expect(phone.locator(".hex")).to_have_count(4 * (tile - 1))
        assert_usable(phone)
    press(phone, "Clear")  # Playwright dismisses the confirmation
    expect(box).to_have_value(text)

    box.fill(f"{STRIP_TILES}, ")
    expect(phone.get_by_text("Tiles laid: 2.")).to_be_visible()
    take_back.click()
    expect(box).to_have_value("a1 b1 a2 b2")
    phone.once("dialog", lambda dialog: dialog.accept())
    press(phone, "Clear")
    expect(box).to_have_value("")
