"""An owner checks the short names on a phone, and a visitor finds a child by one."""

from playwright.sync_api import expect

from tests.support.browser import assert_usable

NAMES = ["Lockwood, Ada", "LEE Ada (Year 5)", "Nguyen Van An", "王小明", "王小红", "Ben"]


def test_a_doubtful_short_name_is_corrected(site, page, new_context):
    site.sign_in(page)
    olympiad = site.api("POST", "olympiads/", {"name": "School", "short_names": True})["id"]
    plan = {"olympiad": olympiad, "name": "Go", "game": "generic", "format": "swiss"}
    event = site.api("POST", "events/", plan)["id"]
    site.api("POST", f"events/{event}/entries/", [{"name": name} for name in NAMES])

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site.url}/olympiads/{olympiad}/people/")
    page.get_by_role("link", name="Check the short names").click()
    expect(page.get_by_text("3 short names are doubtful")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Short name of Nguyen Van An").fill("Ada Lo.")
    page.get_by_label("Keep it as it is: Ben").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("is the short name of Lockwood, Ada")).to_be_visible()
    page.get_by_label("Short name of Nguyen Van An").fill("An N.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 short names are saved")).to_be_visible()
    expect(page.get_by_text("One short name is doubtful")).to_be_visible()

    phone = new_context().new_page()
    phone.goto(f"{site.url}/olympiads/{olympiad}/where/?name=an n")
    expect(phone.get_by_role("heading", name="An N.")).to_be_visible()
