"""At the desk, known people are suggested, a doubtful name is asked about, and a double merged."""

from playwright.sync_api import expect

from tests.support.browser import serious_violations


def test_names_are_suggested_and_asked_about(site, new_context):
    page = new_context(viewport={"width": 360, "height": 740}).new_page()
    site.sign_in(page)
    olympiad = site.api("POST", "olympiads/", {"name": "Autumn"})["id"]
    event = site.api("POST", "events/", {"olympiad": olympiad, "name": "Go", "game": "generic"})[
        "id"
    ]
    for name, club in (("Ulla Pike", "Leeds"), ("Ulla Pike", "York"), ("Ingrid Lovelace", "")):
        person = {"name": name, "club": club, "namesake": True}
        site.api("POST", f"olympiads/{olympiad}/people/", person)

    page.goto(f"{site.url}/events/{event}/players/")
    box = page.get_by_role("textbox", name="Names")
    box.press_sequentially("ull")
    expect(page.get_by_role("option")).to_have_text(["Ulla PikeLeeds", "Ulla Pike (2)York"])
    assert serious_violations(page) == []
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        box.press(key)
    box.press_sequentially("pike")
    page.get_by_role("option", name="Leeds").click()
    box.press_sequentially("Ingrid Lovelase\nLovelace I")
    expect(box).to_have_value("Ulla Pike (2)\nUlla Pike\nIngrid Lovelase\nLovelace I")
    expect(page.get_by_role("option")).to_have_count(1)
    page.get_by_role("button", name="Add the players").click()  # while the list is open

    question = page.get_by_role("group", name="Line 3: Ingrid Lovelase")
    question.get_by_label("Ingrid Lovelace").check()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_violations(page) == []
    page.get_by_role("button", name="Confirm").click()
    names = ["Ingrid Lovelace", "Lovelace I", "Ulla Pike", "Ulla Pike (2)"]
    expect(page.locator(".roll tbody a")).to_have_text(names)

    page.goto(f"{site.url}/olympiads/{olympiad}/people/duplicates/")
    page.get_by_role("listitem").filter(has_text="Lovelace I").get_by_text("Compare").click()
    page.get_by_role("button", name="Merge them").click()
    page.get_by_text("The two are now one person").wait_for()
    assert site.api("GET", f"events/{event}/entries/")["count"] == 3
