"""An event is scheduled and opened, players register by phone, and a duplicate is merged."""

from concurrent.futures import ThreadPoolExecutor

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import local_session


def events_on(site, *names):
    spring = {"name": "Spring", "time_zone": "Europe/London"}
    olympiad = site.api("POST", "olympiads/", spring)["id"]
    plan = {"olympiad": olympiad, "game": "generic", "format": "swiss", "table_size": 2}
    return olympiad, *(site.api("POST", "events/", {**plan, "name": name})["id"] for name in names)


def test_from_the_schedule_to_the_waiting_list(site, page, new_context):
    site.sign_in(page)
    olympiad, go, chess = events_on(site, "Go", "Chess")
    site.api("POST", f"events/{chess}/entries/", [{"name": "Mina Rao"}, {"name": "Olu Adeyemi"}])
    session = {"day": "2031-07-01", "start": "11:00", "end": "15:00"}
    site.api("POST", f"events/{chess}/sessions/", session)
    schedule = f"{site.url}/olympiads/{olympiad}/schedule/"

    page.goto(schedule)
    page.get_by_role("link", name="Set the times").click()
    page.get_by_label("From").fill("10:00")
    page.get_by_label("Until").fill("12:00")
    page.get_by_role("button", name="Add the session").click()
    expect(page.get_by_text("Tue 1 Jul, 10:00")).to_be_visible()
    page.goto(f"{site.url}/events/{go}/registration/")
    page.get_by_label("Players can register themselves").check()
    page.get_by_label("Places").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Nobody has registered yet")).to_be_visible()

    phone = new_context(viewport={"width": 360, "height": 700}).new_page()
    phone.goto(schedule)
    for action, name, message in (
        ("Register", "mina rao", "Go and Chess clash on Tuesday 1 July, 11:00"),
        ("Join the waiting list", "Olu Adeyeni", "number 1 on the waiting list"),
    ):
        phone.get_by_role("link", name=action).click()
        phone.get_by_label("Name", exact=True).fill(name)
        phone.get_by_role("button", name=action).click()
        expect(phone.get_by_text(message)).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.wait_for_load_state()
    assert Axe().run(phone).violations_count == 0

    page.get_by_label("Places").fill("2")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Give them a place").click()
    page.get_by_text("has a place").wait_for()
    page.get_by_role("button", name="It is Olu Adeyemi").click()
    page.get_by_text("The registration is dealt with").wait_for()
    page.goto(f"{site.url}/olympiads/{olympiad}/people/")
    expect(page.get_by_role("row", name="Olu Adeyemi")).to_contain_text("Clash: Go and Chess")


def test_simultaneous_registrations_do_not_exceed_the_cap(site):
    _olympiad, event = events_on(site, "Go")
    site.api("PATCH", f"events/{event}/registration/", {"open": True, "cap": 3})

    def register(number):
        with local_session() as http:
            url = f"{site.url}/api/v1/events/{event}/sign-ups/"
            return http.post(url, json={"name": f"Rusher {number}"}, timeout=60).json()

    with ThreadPoolExecutor(8) as pool:
        places = [response["place_in_queue"] or 0 for response in pool.map(register, range(8))]
    assert sorted(places) == [0, 0, 0, 1, 2, 3, 4, 5]
