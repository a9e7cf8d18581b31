"""An arbiter changes a round while two phones have it open."""

from playwright.sync_api import expect

from tests.support.browser import assert_usable, press

NAMES = ["Ada King", "Ben Okri", "Cy Fox", "Di Hart", "Ed Lear"]
PHONE = {"width": 360, "height": 700}


def test_phones_are_told_and_only_the_changed_slips_are_printed(site, page, new_context):
    olympiad = site.api("POST", "olympiads/", {"name": "Latecomers"})["id"]
    body = {"olympiad": olympiad, "name": "Open", "game": "generic", "format": "swiss"}
    event = site.api("POST", "events/", body | {"table_size": 2, "games_per_match": 1})["id"]
    entries = site.api("POST", f"events/{event}/entries/", [{"name": name} for name in NAMES])
    ids = [entry["id"] for entry in entries]
    seating = {"tables": [ids[:2], ids[2:4]], "byes": [{"entry": ids[4], "kind": "full"}]}
    round_ = site.api("POST", f"events/{event}/rounds/", seating)["id"]
    site.api("POST", f"events/{event}/entries/", {"name": "Flo Ray"})
    di, ed = (new_context(viewport=PHONE).new_page() for _phone in range(2))
    di.goto(site.api("GET", f"rounds/{round_}/slips/")["results"][1]["url"])
    di.get_by_role("link", name="Di Hart").click()
    ed.goto(f"{site.url}/olympiads/{olympiad}/where/?name=lear")
    expect(ed.locator(".big-table")).to_have_text("Bye")

    site.sign_in(page)
    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}/events/{event}/desk/")
    page.get_by_role("link", name="Change this round").click()
    page.wait_for_url("**/change/")
    assert_usable(page)
    press(page, "Play Ed Lear, who has a bye")
    expect(ed.locator(".where")).to_contain_text("Your table or your opponents have changed.")
    expect(ed.locator(".big-table")).to_have_text("Table 3")

    page.get_by_role("link", name="Change this round").click()
    page.get_by_label("Swap").fill("hart")
    page.get_by_label("With", exact=True).fill("flo")
    press(page, "Swap the two")
    expect(di.get_by_role("heading", name="This table has changed")).to_be_visible()
    expect(di.locator(".where")).to_contain_text("Against Ed Lear")
    assert_usable(di)
    page.get_by_role("link", name="print them").click()
    expect(page.locator(".paper-slip h2")).to_have_text(["Table 2", "Table 3"])

    site.api("POST", f"rounds/{round_}/swap/", {"first": ids[3], "second": ids[1]})
    expect(di.locator(".big-table")).to_have_text("Table 1")
