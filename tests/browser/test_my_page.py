"""A player's phone: their own page, its sound, and the rows that it marks in public lists."""

import re

from playwright.sync_api import expect

from tests.browser.test_hall import NAMES, seated_event
from tests.support.browser import assert_usable, press
from tests.support.paper import printed_codes

PHONE = {"viewport": {"width": 360, "height": 700}}
LISTEN = """
    window.heard = { notes: 0, vibrations: 0 };
    navigator.vibrate = () => ++window.heard.vibrations;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.heard.notes++; start.call(this, at); };
"""


def test_a_round_on_two_phones_with_the_slips_that_were_cut_apart(
    site, page, new_context, tmp_path
):
    olympiad = site.api("POST", "olympiads/", {"name": "Tuesday Club"})["id"]
    event, first = seated_event(site, olympiad, "Week 1", NAMES, game="generic", rounds=2)
    site.sign_in(page)
    page.goto(f"{site.url}/olympiads/{olympiad}/people/links/print/")
    (codes,) = printed_codes(page, "Letter", tmp_path)
    ada, ben = (new_context(**PHONE).new_page() for _phone in range(2))
    ada.add_init_script(LISTEN)
    links = {
        name: code for code in codes for name in NAMES if f"<h1>{name}" in site.http.get(code).text
    }
    assert len(links) == 4
    ada.goto(links[NAMES[0]])
    ben.goto(links[NAMES[1]])
    expect(ada.locator(".now")).to_contain_text("You move first.")
    assert_usable(ada)

    ben.get_by_role("link", name="Report the result").click()
    ben.fill("[name=scores_0]", "1")
    ben.fill("[name=scores_1]", "0")
    ben.get_by_role("link", name="Deutsch").click()  # its question is dismissed, so the scores stay
    press(ben, "Send the report")
    ada.get_by_role("link", name="Confirm the result").click()
    press(ada, "That is right")
    with ada.expect_navigation():
        ada.get_by_role("link", name="Back to my page").click()
    expect(ada.locator("#results")).to_contain_text("Place 1 of 4 so far")

    # A touch allows sound. Another table's result makes none, and a new round does.
    ada.get_by_role("heading", level=1).click()
    expect(ada.get_by_role("button", name="Sound and vibration")).to_have_attribute(
        "aria-pressed", "true"
    )
    site.api("PUT", f"matches/{first['matches'][1]['id']}/games/1/", {"scores": [1, 0]})
    site.api("POST", f"events/{event}/rounds/", {})
    expect(ada.locator(".now")).to_contain_text(re.compile("Round 2.*Against Zoë Øster", re.S))
    assert ada.evaluate("heard") == {"notes": 3, "vibrations": 1}
    expect(ada.locator("#results")).to_contain_text("Round 2")

    projector = new_context(viewport={"width": 1024, "height": 768}).new_page()
    projector.goto(f"{site.url}/events/{event}/projector/")
    made = site.api("POST", f"events/{event}/announcements/", {"text": "Tea is ready"})
    expect(ada.locator(".announcement")).to_contain_text("Tea is ready")
    assert ada.evaluate("heard.vibrations") == 2
    expect(projector.locator("#announcement")).to_have_text("Week 1: Tea is ready")
    site.api("DELETE", f"announcements/{made['id']}/")
    expect(projector.locator("#announcement")).to_be_hidden()

    # The phone remembers, until the link is replaced.
    ada.goto(f"{site.url}/events/{event}/")
    expect(ada.locator(".own-row")).to_contain_text(NAMES[0])
    ada.get_by_role("link", name="My page").click()
    expect(ada.get_by_role("heading", level=1)).to_have_text(NAMES[0])
    who = site.api("GET", f"olympiads/{olympiad}/where/?name=ada")["results"][0]["id"]
    site.api("POST", f"people/{who}/link/")
    expect(ada.get_by_role("heading", level=1)).to_have_text("This link opens no page")


def test_where_do_i_sit_remembers_who_was_chosen(site, new_context):
    olympiad = site.api("POST", "olympiads/", {"name": "Winter Games"})["id"]
    event, _round = seated_event(site, olympiad, "Sheep", NAMES)
    phone, where = new_context(**PHONE).new_page(), f"{site.url}/olympiads/{olympiad}/where/"
    phone.goto(f"{where}?name=zoe")
    phone.goto(f"{site.url}/events/{event}/tables/")
    expect(phone.locator(".own-row")).to_have_text("Zoë Øster")
    phone.goto(where)
    expect(phone.get_by_role("heading", name="Zoë Øster")).to_be_visible()
    with phone.expect_navigation():
        phone.get_by_role("link", name="Not you?").click()
    expect(phone.get_by_label("Your name")).to_be_focused()
    phone.goto(f"{site.url}/events/{event}/tables/")
    expect(phone.locator(".own-row")).to_have_count(0)
