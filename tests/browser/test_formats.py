"""Each of the further formats is set up, played and awarded on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable, type_keys

NAMES = ["Ana", "Bo", "Cal", "Dee", "Eli", "Fay", "Gil", "Hu", "Ike", "Jun"]


class Organiser:
    def __init__(self, site, page):
        self.site, self.page = site, page
        site.sign_in(page)
        page.set_viewport_size({"width": 360, "height": 740})

    def create(self, format_, players, **fields):
        page = self.page
        olympiad = self.site.api("POST", "olympiads/", {"name": format_})["id"]
        page.goto(f"{self.site.url}/olympiads/{olympiad}/events/new/")
        page.check("[name=game][value=generic]")
        page.select_option("[name=format]", label=format_)
        page.fill("[name=name]", "Cup")
        for name, value in fields.items():
            field = page.locator(f"[name={name}]")
            if value is True:
                field.check()
            elif name == "table_size":
                field.select_option(str(value))
            else:
                field.fill(str(value))
        self.press("Create the event")
        self.event = page.url.split("/events/")[1].split("/")[0]
        self.names = [f"{name} {format_.split()[0]}{olympiad}" for name in NAMES[:players]]
        self.site.api("POST", f"events/{self.event}/entries/", [{"name": n} for n in self.names])
        self.open("desk/")

    def open(self, path):
        self.page.goto(f"{self.site.url}/events/{self.event}/{path}")

    def press(self, name, role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).first.click()

    def play_round(self, start):
        """Whoever is first in `NAMES` wins."""
        self.open("desk/")
        self.press(start)
        self.press("Publish the round")
        for match in self.site.api("GET", f"events/{self.event}/rounds/")["results"][-1]["matches"]:
            scores = [-entry for entry in match["seats"]]
            self.site.api("PUT", f"matches/{match['id']}/games/1/", {"scores": scores})
            self.site.verdict(match["id"])

    def play_out(self, start="Pair round"):
        while not self.site.api("GET", f"events/{self.event}/progress/")["finished"]:
            self.play_round(start)

    def medals(self):
        """Award them, and return the first names in the order shown."""
        self.open("desk/")
        self.press("Award the medals", "link")
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.press("Award the medals")
        shown = self.page.locator("main").inner_text()
        winners = sorted((name for name in self.names if name in shown), key=shown.index)
        first_names = [name.split()[0] for name in winners]
        return first_names[:2] + sorted(first_names[2:])  # a shared bronze has no order


@pytest.fixture
def organiser(site, page):
    return Organiser(site, page)


def test_a_table_of_ten(organiser, page):
    organiser.create("Final at one table", 10, table_size=10)
    organiser.press("Seat round 1")
    organiser.press("Publish the round")
    organiser.press("Enter results", "link")
    assert_usable(page)
    seated = page.locator("form").last.inner_text()
    in_seat_order = sorted(organiser.names, key=seated.index)
    type_keys(page, *(str(20 - organiser.names.index(name)) for name in in_seat_order))
    expect(page.locator(".saved")).to_contain_text("Plausible")
    assert organiser.medals() == ["Ana", "Bo", "Cal"]


def test_pools_then_a_knockout(organiser, page):
    organiser.create("All-play-all", 6, pools=2)
    organiser.play_round("Pair round 1")
    organiser.open("")
    assert_usable(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    first, second = (table.bounding_box() for table in page.locator("table.standings").all())
    assert first["y"] == second["y"]
    organiser.open("projector/?show=standings")
    expect(page.locator("#screen .pool")).to_have_text(["Pool A", "Pool B"])
    organiser.play_out()
    organiser.open("")
    organiser.press("Bracket", "link")
    expect(page.locator(".box").last).to_contain_text(f"{organiser.names[0]} (won)")
    assert organiser.medals() == ["Ana", "Bo", "Cal", "Dee"]


@pytest.mark.parametrize(
    ("format_", "fields", "second", "medals"),
    [
        ("Double elimination", {}, "Losers", ["Ana", "Bo", "Cal"]),
        ("Knockout", {"plate": True}, "Plate", ["Ana", "Bo", "Cal", "Dee"]),
    ],
)
def test_two_brackets(organiser, page, format_, fields, second, medals):
    organiser.create(format_, 6, **fields)
    organiser.play_out()
    organiser.open("")
    organiser.press("Bracket", "link")
    expect(page.get_by_role("heading", name=second).first).to_be_visible()
    assert_usable(page)
    assert organiser.medals() == medals


def test_a_drop_in(organiser, page):
    organiser.create("Drop-in", 3)
    organiser.press("Seat whoever is free")
    expect(page.get_by_text("Free: 1. Playing: 2.")).to_be_visible()
    assert_usable(page)
    winner = page.locator(".seats a").first.inner_text()
    organiser.press("Enter results", "link")
    type_keys(page, "2", "1")
    expect(page.locator(".saved")).to_contain_text("Plausible")
    organiser.press(f"Leaving {winner}")
    organiser.press("Seat whoever is free")
    assert winner not in page.locator(".seats").inner_text()
    organiser.press("Enter results", "link")
    type_keys(page, "1", "1")
    expect(page.locator(".saved")).to_contain_text("Plausible")
    organiser.press("End the drop-in")
    assert organiser.medals()[0] == winner.split()[0]


def test_poker(organiser, page):
    organiser.create("Poker", 5, table_size=4)
    organiser.press("Draw the tables")
    organiser.press("Publish the round")
    organiser.press(organiser.names[0])
    expect(page.get_by_text("breaks.")).to_be_visible()
    assert_usable(page)
    organiser.press("Undo")
    expect(page.locator(".poker-tables section")).to_have_count(2)
    for name in reversed(organiser.names[1:]):
        with page.expect_navigation():
            page.locator(".poker-tables button", has_text=name).click()
    assert organiser.medals() == ["Ana", "Bo", "Cal"]
