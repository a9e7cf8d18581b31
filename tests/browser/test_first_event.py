"""From a new install to checked standings, against a real worker."""

from playwright.sync_api import expect

from tests.support.browser import press, type_keys
from tests.support.events import FIVE_THREE, NAMES, STOPS_EARLY


def paste_record(page, record):
    if not page.get_by_label("Paste the record").is_visible():
        page.get_by_text("The game's record").click()
    page.get_by_label("Paste the record").fill(record)


def test_an_event_from_start_to_finish(new_site, page, new_context):
    site = new_site()
    site.start()
    submissions = []
    page.on("request", lambda request: request.method == "POST" and submissions.append(request))

    page.goto(site.first_account_url)
    type_keys(page, "olga", "sheep-on-the-hill")
    type_keys(page, "Club night")
    page.get_by_label("Battle Sheep", exact=True).check()
    press(page, "Create the event")
    page.get_by_label("Names", exact=True).fill("\n".join(NAMES))
    press(page, "Add the players")
    press(page, "Pair round 1")
    press(page, "Publish the round")
    assert len(submissions) <= 6
    desk = page.url

    phone = new_context(viewport={"width": 360, "height": 640}).new_page()
    phone.goto(desk.replace("desk/", ""))
    expect(phone.locator(".standings tbody tr")).to_have_count(8)

    # Berger's first round for eight is 1-8, 2-7, 3-6, 4-5.
    page.get_by_role("link", name="Enter results").click()
    expect(page.locator(".slip label")).to_contain_text(["Ada", "Hal"])
    type_keys(page, "16", "41")
    expect(page.locator(".errorlist")).to_contain_text("1 to 16")
    expect(page.get_by_role("textbox", name="Ada")).to_have_value("16")
    type_keys(page, "14")
    expect(page.locator(".saved")).to_contain_text("Plausible")

    type_keys(page, "12", "12")
    expect(page.locator(".errorlist")).to_contain_text("herd")
    page.locator("[name=herds_1]").fill("9")
    page.locator("[name=herds_0]").focus()
    type_keys(page, "4")

    paste_record(page, FIVE_THREE.format("Cy", "Flo"))
    press(page, "Save and go on")
    expect(page.locator(".saved")).to_contain_text("5–3")
    expect(page.locator(".saved")).to_contain_text("Verified")

    paste_record(page, STOPS_EARLY.format("Di", "Eve"))
    page.get_by_role("textbox", name="Di").fill("3")
    page.get_by_role("textbox", name="Eve").fill("5")
    press(page, "Save and go on")
    expect(page.locator(".attention")).to_contain_text("Move 4")
    expect(phone.get_by_text("Provisional.")).to_be_visible(timeout=15_000)

    page.get_by_role("link", name="Accept").click()
    page.get_by_label("Reason").fill("Both agree on the count")
    press(page, "Let the result stand")

    page.keyboard.press("Alt+t")
    type_keys(page, "1")
    page.get_by_role("link", name="Correct").click()
    type_keys(page, "13", "14")
    page.get_by_role("link", name="Log", exact=True).click()
    expect(page.locator(".log li").first).to_contain_text("olga")
    expect(page.locator(".log li").first).to_contain_text("Was: 16–14")

    phone.reload()
    expect(phone.get_by_text("Provisional.")).to_have_count(0)
    winners = phone.locator(".standings tbody tr:has(.points:text-is('1')) th a").all_inner_texts()
    assert sorted(winners) == ["Cy", "Eve", "Gus", "Hal"]
    phone.get_by_role("link", name="Hal").click()
    expect(phone.locator(".match")).to_contain_text("13–14")
    phone.get_by_role("link", name="Crosstable").click()
    expect(phone.locator(".crosstable tbody tr")).to_have_count(8)


def test_results_can_be_entered_without_javascript(site, new_context):
    olympiad = site.api("POST", "olympiads/", {"name": "No scripts"})["id"]
    event = site.api("POST", "events/", {"olympiad": olympiad, "name": "Go", "game": "generic"})
    site.api("POST", f"events/{event['id']}/entries/", [{"name": "Ada"}, {"name": "Ben"}])
    match = site.api("POST", f"events/{event['id']}/rounds/")["matches"][0]["id"]
    page = new_context(java_script_enabled=False).new_page()
    site.sign_in_by_form(page)
    page.goto(f"{site.url}/matches/{match}/games/1/enter/")
    page.get_by_role("textbox", name="Ada").fill("6.5")
    page.get_by_role("textbox", name="Ben").fill("0")
    press(page, "Save and go on")
    assert site.api("GET", f"matches/{match}/games/1/")["scores"] == [6.5, 0]
