"""The search above a long list of events, and the grid of rooms on paper."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.browser import assert_usable, press

# Ten events: Go 1 to Go 5 on the 19th, and Hex 1 to Hex 5 on the 20th.
MAKE_WEEK = """
from datetime import date, time
from tests.support.events import make_event, play, seat
from tournaments.events.services.olympiads import create_olympiad
from tournaments.schedule.services import add_session
owner = User.objects.get(username="organiser")
week = create_olympiad(owner, name="Week")
for name, day in (("Go", 19), ("Hex", 20)):
    for number in range(1, 6):
        event = make_event(owner, ["Finder One", "Finder Two"], week, name=f"{name} {number}")
        add_session(owner, event, day=date(2030, 8, day), start=time(10), end=time(13), room="Café")
        play(match := seat(event)[0], 1, 0)
print(week.pk, match.pk)
"""
BLOCK_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); } })"""


def test_the_finder(site, new_context):
    site.token()
    week, match = site.python(MAKE_WEEK).split()
    page = new_context(viewport={"width": 360, "height": 640}).new_page()
    page.clock.set_fixed_time(datetime(2030, 8, 20, 12, tzinfo=UTC))
    site.sign_in(page)
    home, shown = f"{site.url}/olympiads/{week}/", page.locator("[data-event]:visible")
    search = page.get_by_role("searchbox", name="Find an event")

    def button(name):
        return page.get_by_role("button", name=name)

    page.goto(home)
    expect(shown).to_have_text([re.compile(f"Hex {number}") for number in range(1, 6)])
    page.evaluate("scrollTo(0, 150)")
    place = search.bounding_box()
    search.fill("cafe go 2")
    expect(shown).to_have_count(1)
    assert search.bounding_box() == place
    shown.click()
    page.wait_for_url("**/events/**")
    page.go_back()
    expect(shown).to_have_text([re.compile("Go 2")])

    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{home}medals/")
    button("All days").click()
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [1, 1], "revision": 1})
    page.evaluate("htmx.trigger('#live', 'poll')")
    expect(shown.last.get_by_text("Gold")).to_have_count(2)
    expect(shown).to_have_count(10)
    expect(button("All days")).to_be_focused()
    search.fill("hex 5")
    site.api("PUT", f"matches/{match}/games/1/", {"scores": [0, 1], "revision": 2})
    page.evaluate("htmx.trigger('#live', 'poll')")
    expect(shown.get_by_text("Gold")).to_have_count(1)
    expect(search).to_be_focused()

    page.goto(f"{home}titles/new/")
    page.fill("[name=name]", "Abstracts")
    page.get_by_label("Only the ones I tick").check()
    page.get_by_label("Hex 1").check()
    search.fill("go 3")
    search.press("Enter")
    page.get_by_label("Go 3").check()
    button("Ticked: 2").click()
    page.get_by_label("Hex 1").uncheck()
    expect(shown).to_have_count(2)
    button("Today").click()
    assert_usable(page)
    press(page, "Create the title")
    titles = site.api("GET", f"olympiads/{week}/titles/")["results"]
    assert [len(title["events"]) for title in titles if title["name"] == "Abstracts"] == [1]

    page.goto(f"{home}timetable/all/")
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", page.pdf(prefer_css_page_size=True))
    assert [float(width) > float(height) for width, height in boxes] == [True, True]
