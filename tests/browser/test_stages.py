"""An arbiter checks players in, changes a draft, settles a tie and draws a knockout."""

from playwright.sync_api import expect

from tests.support.events import NAMES


def test_from_check_in_to_the_bracket(site, page):
    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()

    olympiad = site.api("POST", "olympiads/", {"name": "Stages"})["id"]
    settings = {"name": "Cup", "game": "generic", "format": "swiss", "rounds": 1}
    event = site.api("POST", "events/", {"olympiad": olympiad, **settings})["id"]
    entries = [{"name": name, "checked_in": name not in ("Flo", "Gus")} for name in NAMES[:7]]
    site.api("POST", f"events/{event}/entries/", entries)
    site.sign_in(page)
    page.set_viewport_size({"width": 360, "height": 640})

    page.goto(f"{site.url}/events/{event}/players/")
    page.get_by_label("Find a player").fill("flo")
    press("Find")
    press("Check in Flo")
    press("Pair round 1")
    page.get_by_text("Change the pairings").click()
    page.get_by_label("Swap", exact=True).fill("Ben")
    page.get_by_label("With", exact=True).fill("Di")
    press("Swap the two")
    assert sorted(page.locator(".seats").first.inner_text().split()) == ["Ada", "Ben"]
    press("Publish the round")
    for match in site.api("GET", f"events/{event}/rounds/")["results"][0]["matches"]:
        earlier_wins = [1, 2] if match["seats"] == sorted(match["seats"]) else [2, 1]
        site.api("PUT", f"matches/{match['id']}/games/1/", {"places": earlier_wins})

    page.reload()
    press("Add a stage", "link")
    press("Add the stage")
    expect(page.get_by_text("3 players are level for the last place")).to_be_visible()
    press("Settle the tie", "link")
    tie = page.locator("form.attention")
    tie.get_by_label("Ben", exact=True).fill("1")
    tie.get_by_label("Reason").fill("Won the play-off")
    press("Save the order")
    press("Pair round 1")
    press("Publish the round")
    press("Bracket", "link")
    expect(page.locator(".box").first).to_have_text("Ada Ben")
    expect(page.locator(".box").last).to_contain_text("To be decided")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
