"""An event with many mistakes, from a new install to medals that were worked out by hand."""

from playwright.sync_api import expect

from tests.support.browser import assert_usable, press, type_keys

PASSWORD = "sheep-on-the-hill"


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def enter(page, **scores):
    for name, score in scores.items():
        page.get_by_role("textbox", name=name).fill(str(score))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def start_round(page, number):
    press(page, f"Pair round {number}")
    press(page, "Publish the round")
    follow(page, "Enter results")


def test_corrected_mistakes_lead_to_the_right_medals(new_site, on_sqlite, page, new_context):
    site = on_sqlite(new_site()).start()
    page.goto(site.first_account_url)
    type_keys(page, "olga", PASSWORD)
    type_keys(page, "Club night")

    # Choose a Swiss of one round, change it to an all-play-all, and double-click to create it.
    page.get_by_label("Battle Sheep", exact=True).check()
    page.get_by_label("Format").select_option("swiss")
    page.get_by_label("Rounds").fill("1")
    page.get_by_label("Format").select_option("round-robin")
    page.get_by_role("button", name="Create the event").dblclick()
    expect(page.get_by_label("Names", exact=True)).to_be_focused()
    page.reload()  # the second click may have landed on this page
    page.get_by_label("Names", exact=True).fill("Ada\nBen\nCy\nDi")
    press(page, "Add the players")
    (event,) = site.api("GET", "olympiads/1/events/", name=None)["results"]
    base = f"{site.url}/events/{event['id']}/"

    # Round 1 is Ada-Di and Ben-Cy. Cy really won, but the scores go in the wrong way round.
    start_round(page, 1)
    enter(page, Ada=16, Di=10)
    mistyped = page.url.partition("games/")[0]
    page.context.clear_cookies(name="sessionid")
    enter(page, Ben=15, Cy=12)
    page.get_by_label("Username").fill("olga")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in and send it")
    expect(page.locator(".saved")).to_contain_text("15–12")

    # Round 2 is Di-Cy and Ada-Ben. Di is at lunch.
    start_round(page, 2)
    page.get_by_text("Somebody is absent").click()
    page.get_by_role("checkbox", name="Di").check()
    press(page, "Save and go on")
    enter(page, Ada=16, Ben=14)

    # Round 3 is Ben-Di and Cy-Ada. Di disputes the result from a phone.
    start_round(page, 3)
    disputed = page.url
    enter(page, Ben=13, Di=11)
    enter(page, Ada=14, Cy=13)
    phone = new_context(viewport={"width": 360, "height": 640}).new_page()
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(site.api("GET", "rounds/3/slips/", name="olga")["results"][0]["url"])
    follow(phone, "Di seat 2")
    press(phone, "That is wrong")
    phone.goto(base)
    expect(phone.get_by_text("A disputed result is waiting")).to_be_visible()
    page.goto(disputed)
    press(page, "Save the correction")
    expect(page.get_by_text("the dispute is settled")).to_be_visible()

    # Ada has 3, Ben 2, Cy 1 and Di 0, so Ada and Ben play a final.
    page.goto(f"{base}desk/")
    follow(page, "Add a stage")
    page.get_by_label("How many go through").fill("2")
    press(page, "Add the stage")
    start_round(page, 1)
    enter(page, Ada=12, Ben=16)

    # Round 1 is corrected: Cy has 2 and Ben 1, so the wrong player was in the final.
    page.goto(mistyped)
    follow(page, "Correct")
    enter(page, Ben=12, Cy=15)
    expect(phone.get_by_text("who should have gone through")).to_be_visible()
    page.goto(f"{base}medals/")
    expect(page.get_by_role("button", name="Award the medals")).to_have_count(0)
    follow(page, "Go to the desk")
    page.set_viewport_size({"width": 360, "height": 640})
    assert_usable(page)
    follow(page, "Repair the stage")
    expect(page.get_by_text("This will be lost: 1 result.")).to_be_visible()
    assert_usable(page)
    press(page, "Make these changes")
    page.goto(f"{base}desk/")
    follow(page, "Enter results")
    enter(page, Ada=9, Cy=16)
    expect(page.locator(".saved")).to_contain_text("Plausible")

    follow(page, "Award the medals")
    press(page, "Award the medals")
    expect(page.locator(".podium li")).to_contain_text(["Cy", "Ada", "Ben"])
    expect(page.get_by_text("The medals are awarded")).to_be_visible()
    phone.goto(f"{base}order/")
    expect(phone.locator("tbody .rank")).to_have_text(["1", "2", "3", "4"])
    expect(phone.locator("tbody th a")).to_have_text(["Cy", "Ada", "Ben", "Di"])
