"""A small olympiad in a hall: the organiser's laptop, a phone and the projector, all at once."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.paper import printed_codes

NAMES = ["Ada Lovelace", "Ben Okafor", "Zoë Øster", "Di Nielsen"]


def seated_event(site, olympiad, name, players, **settings):
    body = {"olympiad": olympiad, "name": name, "game": "battle-sheep", "format": "swiss"}
    event = site.api("POST", "events/", body | {"table_size": 2, "games_per_match": 1} | settings)
    entries = site.api("POST", f"events/{event['id']}/entries/", [{"name": n} for n in players])
    ids, size = [entry["id"] for entry in entries], settings.get("table_size", 2)
    tables = [ids[start : start + size] for start in range(0, len(ids), size)]
    return event["id"], site.api("POST", f"events/{event['id']}/rounds/", {"tables": tables})


def report(phone, link, name, *hexes):
    phone.goto(link)
    phone.get_by_role("link", name=name).click()
    phone.get_by_role("link", name=re.compile("Report the result|Give your version")).click()
    for seat, score in enumerate(hexes):
        phone.fill(f"[name=scores_{seat}]", str(score))
    phone.get_by_role("button", name="Send the report").click()
    phone.wait_for_load_state()


def turn_to(projector, kind):
    for _ in range(6):
        if projector.get_attribute("#screen", "data-kind") == kind:
            return
        projector.keyboard.press("ArrowRight")
    raise AssertionError(f"the projector has no {kind}")


def test_a_round_with_an_organiser_a_phone_and_the_projector(
    site, page, new_context, browser_errors, tmp_path
):
    olympiad = site.api("POST", "olympiads/", {"name": "Winter Games"})["id"]
    event, _round = seated_event(site, olympiad, "Sheep", NAMES, rounds=2)
    seated_event(site, olympiad, "Draughts", [NAMES[2], "Hal Wu"], game="generic")
    desk = page
    phone = new_context(viewport={"width": 360, "height": 700}).new_page()
    projector = new_context(viewport={"width": 1024, "height": 768}).new_page()
    phone.clock.set_system_time(time.time() + 3 * 3600)
    projector.clock.set_system_time(time.time() - 400 * 86400)
    phone.on("dialog", lambda dialog: dialog.accept())

    # The organiser prints the slips and starts the clock. A device's own time does not matter.
    site.sign_in(desk)
    desk.goto(f"{site.url}/events/{event}/hall/")
    desk.get_by_role("link", name="Result slips").click()
    desk.wait_for_url("**/print/slips/")
    ((first_table, second_table),) = printed_codes(desk, "A4", tmp_path)
    projector.goto(f"{site.url}/olympiads/{olympiad}/projector/?seconds=600")
    expect(projector.locator("li").last).to_have_text(re.compile("Zoë Øster.*Di Nielsen2"))
    desk.goto(f"{site.url}/events/{event}/desk/")
    desk.get_by_label("minutes").fill("40")
    desk.get_by_role("button", name="Start the clock").click()
    about_40 = re.compile(r"^(40:0[01]|39:\d\d)")
    expect(projector.get_by_role("timer")).to_have_text(about_40)
    phone.goto(f"{site.url}/olympiads/{olympiad}/where/")
    phone.get_by_label("Your name").fill("zoe")
    phone.keyboard.press("Enter")
    expect(phone.locator(".where")).to_contain_text(["Against Di Nielsen", "Against Hal Wu"])
    expect(phone.get_by_role("timer")).to_have_text(about_40)
    assert_usable(phone)

    # One player reports, which counts for nothing until the other confirms.
    turn_to(projector, "standings")
    report(phone, first_table, "Ada", 12, 16)
    expect(desk.get_by_role("link", name="1 reported")).to_be_visible()
    expect(projector.locator("li .figure")).to_have_text(["0"] * 4)
    phone.get_by_role("link", name="Not you?").click()
    phone.get_by_role("link", name="Ben").click()
    assert_usable(phone)
    phone.get_by_role("button", name="That is right").click()
    expect(projector.locator("li").first).to_have_text("1Ben Okafor1")

    # The projector loses the Wi-Fi while the other table disagrees and the arbiter decides.
    projector.context.set_offline(True)
    expect(projector.get_by_text("No connection")).to_be_visible()
    report(phone, second_table, "Zoë", 16, 10)
    phone.goto(second_table)
    phone.get_by_role("link", name="Di Nielsen").click()
    phone.get_by_role("button", name="That is wrong").click()
    expect(desk.get_by_role("link", name="2 disputed")).to_be_visible()
    assert_usable(desk)
    desk.get_by_role("button", name="Save 16–10").click()
    expect(phone.get_by_text("This match is over.")).to_be_visible()
    expect(projector.locator("li .figure")).to_have_text(["1", "0", "0", "0"])
    projector.context.set_offline(False)
    expect(projector.locator("li .figure")).to_have_text(["1", "1", "0", "0"])
    expect(projector.get_by_text("No connection")).to_be_hidden()
    assert_usable(projector)

    # The next round closes this one's links.
    site.api("POST", f"events/{event}/rounds/", {})
    expect(projector.locator("#subject")).to_have_text("Round 2 · Standings")
    expect(phone.get_by_role("heading", name="This round is over")).to_be_visible()
    browser_errors[:] = [error for error in browser_errors if "DISCONNECTED" not in error]


def test_the_projector_fits_every_name_keeps_cycling_and_survives_a_frozen_server(site, page):
    olympiad = site.api("POST", "olympiads/", {"name": "Large"})["id"]
    names = [f"Player {n:02}" for n in range(60)]
    event, round_ = seated_event(site, olympiad, "Open", names)
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"{site.url}/events/{event}/projector/?show=seatings&seconds=600")
        expect(page.locator("#count")).to_contain_text("1 / ")
        shown = []
        for _ in range(int(page.inner_text("#count").split("/")[1])):
            expect(page.locator("ol:first-child li").last).to_be_in_viewport(ratio=1)
            shown += page.locator(".name").all_inner_texts()
            page.keyboard.press("ArrowRight")
        assert shown == names

    # Frequent updates must not stop the pages from turning.
    page.goto(f"{site.url}/events/{event}/projector/?seconds=2")
    for match in round_["matches"]:
        site.api("PUT", f"matches/{match['id']}/games/1/", {"scores": [16, 14]})
        page.wait_for_timeout(300)
        if page.inner_text("#count")[:1] not in ("", "1"):
            break
    else:
        raise AssertionError("the cycle never left its first page")

    with site.frozen():
        expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("No connection")).to_be_hidden()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_printed_slip_carries_its_own_link(site, page, paper, tmp_path):
    olympiad = site.api("POST", "olympiads/", {"name": "Paper"})["id"]
    names = [f"Player {n}" for n in range(20)]
    _event, round_ = seated_event(site, olympiad, "Open", names, table_size=4, games_per_match=2)
    links = [slip["url"] for slip in site.api("GET", f"rounds/{round_['id']}/slips/")["results"]]
    site.sign_in(page)
    page.goto(f"{site.url}/rounds/{round_['id']}/print/slips/")
    assert printed_codes(page, paper, tmp_path) == [links[:3], links[3:]]


def test_the_timetable_is_printed_in_the_olympiads_language(site, new_context):
    olympiad = site.api("POST", "olympiads/", {"name": "Week", "language": "es"})["id"]
    event, _round = seated_event(site, olympiad, "Go", NAMES, game="generic")
    times = {"day": "2030-08-19", "start": "10:00", "end": "12:00"}
    site.api("POST", f"events/{event}/sessions/", times)
    page = new_context(locale="de").new_page()
    page.add_init_script("window.print = () => (window.printed = document.documentElement.lang)")
    page.goto(f"{site.url}/olympiads/{olympiad}/timetable/")
    page.get_by_role("link", name="Drucken").click()
    page.wait_for_url("**/?language=es")
    assert page.wait_for_function("() => window.printed").json_value() == "es"
