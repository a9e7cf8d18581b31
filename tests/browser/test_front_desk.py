from playwright.sync_api import expect

from tests.support.browser import assert_usable, press
from tests.support.paper import printed_codes


def test_from_registering_on_a_phone_to_a_scanned_badge(site, page, new_context, tmp_path):
    olympiad = site.api("POST", "olympiads/", {"name": "Games week"})["id"]
    event = site.api(
        "POST", "events/", {"olympiad": olympiad, "name": "Go", "game": "generic", "fee": 10}
    )["id"]
    desk = f"olympiads/{olympiad}/front-desk/"
    site.api("POST", f"{desk}registration/", {"open": True})
    others = [{"name": f"Player {n}", "checked_in": False} for n in range(8)]
    site.api("POST", f"events/{event}/entries/", others)

    def checked_in():
        entries = site.api("GET", f"events/{event}/entries/")["results"]
        return sorted(entry["name"] for entry in entries if entry["checked_in"])

    phone = new_context(viewport={"width": 360, "height": 740}).new_page()
    phone.goto(f"{site.url}/olympiads/{olympiad}/book/")
    phone.fill("[name=name]", "Ada Lovelace")
    phone.check(f"[name=event_{event}]")
    phone.get_by_text("With a partner").click()
    phone.fill(f"[name=partner_{event}]", "Ben Okri")
    press(phone, "Continue")
    assert_usable(phone)
    phone.go_back()
    expect(phone.locator(f"[name=partner_{event}]")).to_have_value("Ben Okri")
    expect(phone.locator(f"[name=partner_{event}]")).to_be_visible()
    phone.fill(f"[name=partner_{event}]", "")
    press(phone, "Continue")
    press(phone, "Confirm")
    phone.get_by_role("link", name="Register someone else").click()
    expect(phone.get_by_role("link", name="See or change")).to_have_count(1)

    site.sign_in(page)
    page.goto(f"{site.url}/{desk}badges/")
    press(page, "Print for everyone")
    urls = [badge["url"] for badge in site.api("GET", f"{desk}badges/")["results"]]
    for paper in ("A4", "Letter"):
        sheets = printed_codes(page, paper, tmp_path)
        assert list(map(sorted, sheets)) == [sorted(urls[:8]), urls[8:]]

    page.goto(f"{site.url}/{desk}")
    page.keyboard.type(f"{urls[1]}\n{urls[0].upper()}\n")  # with no pause between two scans
    expect(page.locator("#outcome")).to_contain_text("Ada Lovelace")
    expect(page.locator("#outcome")).to_contain_text("Owes 10.00")
    assert_usable(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#outcome")).to_contain_text("Not checked in.")
    page.keyboard.type("yer 7")
    expect(page.locator("[data-choice]")).to_have_text("Check in Player 7")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Checked in.")
    expect(page.locator("#q")).to_be_focused()
    assert checked_in() == ["Player 0", "Player 7"]

    page.locator(".pay [value=card]").check()
    page.locator(".pay [name=amount]").click()
    page.keyboard.type(f"{urls[1]}\n")
    expect(page.locator("#outcome")).to_contain_text("Player 0")
    expect(page.locator("#unrecorded")).to_contain_text("for Player 7 was not recorded")
    assert_usable(page)

    with page.expect_navigation():
        page.locator("#unrecorded a").click()
    page.locator(".pay [value=cash]").check()
    page.locator(".pay [name=note]").first.click()
    page.keyboard.type(f"{urls[0]}\n\n")
    expect(page.locator("#stray-scan")).to_be_visible()
    expect(page.locator(".pay [name=note]").first).to_have_value("")
    assert site.api("GET", f"olympiads/{olympiad}/money/ledger/")["results"] == []
    page.locator(".pay [name=amount]").first.fill("1")
    press(page, "Record the payment")
    expect(page.locator("main")).to_contain_text("Recorded 1.00 from Player 7")
    page.keyboard.type(f"{urls[1]}\n")
    expect(page.locator("main")).not_to_contain_text("Recorded")

    page.goto(f"{site.url}/{desk}registration/")
    page.get_by_role("button", name="Close them all").focus()
    page.keyboard.type(f"{urls[0]}\n")
    expect(page.locator("#stray-scan")).to_be_visible()
    assert len(site.api("GET", f"olympiads/{olympiad}/book/")["events"]) == 1

    page.goto(f"{site.url}/events/{event}/players/")
    page.locator("textarea").fill("Cy Twombly\n")
    page.keyboard.type(f"{urls[0]}\n")
    expect(page.locator("textarea")).to_have_value("Cy Twombly\n")

    site.sign_in(phone)
    phone.goto(urls[0], wait_until="commit")
    expect(phone.locator("main")).to_contain_text("Checked in.")
    assert_usable(phone)
    assert checked_in() == ["Ada Lovelace", "Player 0", "Player 7"]
