"""Takes the manual's pictures: `.venv/bin/python -m docs.make_pictures [NAME ...]`.

It starts its own site on loopback, with the demo and a temporary data folder, and adds a club and
a school through the API. All the people and results are made up. It needs what `./test` installs.
"""

import argparse
import shutil
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import LOOPBACK_ONLY, PROGRAMS
from tests.support.site import Site

FOLDER = Path(__file__).resolve().parent / "pictures"
ADDRESS = "http://games.example.org"  # for QR codes only; nothing connects to it
LAPTOP, PHONE = 1000, 390  # widths
COLOURS = 128
REGULARS = ("Ada Quill", "Ben Marsh", "Cleo Varga", "Dan Osei", "Eva Lund", "Finn Roche")
PUPILS = ("Ava Birch", "Bo Hale", "Cai Nash", "Dora Pike", "Eli Stone", "Fay Wren", "Gus Yates")

Json = dict[str, Any]


class Picture(NamedTuple):
    path: str  # with placeholders for what `fill` returns
    height: int = 640
    width: int = LAPTOP
    signed_in: bool = True
    part: str = ""  # a selector; the picture starts there, and not at the top of the page
    press: str = ""  # a button to press first


def on_a_phone(path: str, height: int = 700) -> Picture:
    return Picture(path, height, PHONE, signed_in=False)


PICTURES = {
    "standings": Picture("/events/{sheep}/", 720, signed_in=False),
    "new-club": Picture("/olympiads/new/", 480),
    "club-night": Picture("/olympiads/{club}/events/new/night/", 800, press="#tick-last"),
    "school": Picture("/events/{pupils}/", 520, signed_in=False),
    "today": Picture("/olympiads/{demo}/today/", 720),
    "new-event": Picture("/olympiads/{club}/events/new/", 720),
    "result-buttons": Picture("/matches/{chess_match}/games/1/enter/"),
    "league": Picture("/titles/{league}/", 670, signed_in=False),
    "people": Picture("/olympiads/{demo}/people/"),
    "privacy": Picture("/olympiads/{school}/settings/privacy/", 760),
    "personal-links": Picture("/olympiads/{demo}/people/links/print/", 480, part=".sheet"),
    "timetable": Picture("/olympiads/{demo}/timetable/", 520, signed_in=False),
    "programme": Picture("/olympiads/{demo}/", 600, signed_in=False),
    "front-desk": Picture("/people/{person}/front-desk/", 720),
    "fees": Picture("/olympiads/{demo}/money/balances/"),
    "pentamind": Picture("/olympiads/{demo}/pentamind/", 720, signed_in=False),
    "officials": Picture("/olympiads/{demo}/officials/", 720),
    "public-copy": Picture("/olympiads/{demo}/public-copy/", 720),
    "files": Picture("/olympiads/{demo}/files/", 720),
    "desk": Picture("/events/{sheep}/desk/", 810),
    "grid": Picture("/rounds/{round}/grid/", 720),
    "draft": Picture("/rounds/{draft}/", 740),
    "slips": Picture("/rounds/{round}/print/slips/", 520, part=".sheet"),
    "projector": Picture("/events/{sheep}/projector/?show=seatings", 560, signed_in=False),
    "replay": Picture("/matches/{recorded}/games/1/?move=14", 900, signed_in=False),
    "tie-breaks": Picture("/entries/{entry}/", 800, signed_in=False),
    "tables": Picture("/events/{birds}/tables/", signed_in=False),
    "my-page": on_a_phone("{my_page}"),
    "where-do-i-sit": on_a_phone("/olympiads/{demo}/where/?person={person}"),
    "report": on_a_phone("/slip/{secret}/{entry}/games/1/", 620),
    "register": on_a_phone("/olympiads/{demo}/book/"),
}


def fill(site: Site) -> Json:
    """Adds what the demo lacks, and returns the ids that the pictures' paths need."""
    site.signed_in_session().close()  # makes the first account, which then owns the demo
    site.command("demo")
    return _festival(site) | _club(site) | _school(site)


def _festival(site: Site) -> Json:
    demo = site.api("GET", "olympiads/")["results"][0]["id"]
    listed = site.api("GET", f"olympiads/{demo}/events/")["results"]
    sheep, birds = sorted(event["id"] for event in listed)
    site.api("PATCH", f"olympiads/{demo}/", {"currency": "GBP", "fee_cap": 25})
    for event in (sheep, birds):
        revision = site.api("GET", f"events/{event}/")["revision"]
        site.api("PATCH", f"events/{event}/", {"fee": 10, "revision": revision})
    today = datetime.now(UTC).date().isoformat()
    for name, preset, room, start, end in (
        ("Chess", "chess", "Library", "10:00", "13:30"),
        ("Quiz", "quiz", "Library", "19:00", "21:00"),
    ):
        settings = {"olympiad": demo, "name": name, "preset": preset, "fee": 8}
        event = site.api("POST", "events/", settings)["id"]
        session = {"day": today, "start": start, "end": end, "room": room}
        site.api("POST", f"events/{event}/sessions/", session)
        site.api("POST", f"events/{event}/entries/", [{"name": who} for who in REGULARS])
    site.api("POST", f"olympiads/{demo}/front-desk/registration/", {"open": True})
    site.api("POST", f"olympiads/{demo}/invitations/", {"role": "arbiter", "note": "Morning"})
    site.api("POST", f"olympiads/{demo}/announcements/", {"text": "Tea is served in the foyer."})

    rounds = site.api("GET", f"events/{sheep}/rounds/")["results"]
    first, *_, latest = sorted(rounds, key=lambda one: one["number"])
    site.api("POST", f"rounds/{latest['id']}/clock/", {"minutes": 40})
    secret = site.api("GET", f"rounds/{latest['id']}/slips/")["results"][-1]["secret"]
    seat = site.api("GET", f"slips/{secret}/", name=None)["seats"][0]
    entry = site.api("GET", f"entries/{seat['entry']}/")
    person = entry["participants"][0]
    payment = {"amount": 5, "method": "cash", "key": "the-manuals-first-payment"}
    site.api("POST", f"people/{person}/payments/", payment)
    return {
        "demo": demo,
        "sheep": sheep,
        "birds": birds,
        "round": latest["id"],
        "recorded": first["matches"][0]["id"],
        "secret": secret,
        "entry": entry["id"],
        "person": person,
        "my_page": urlsplit(site.api("GET", f"people/{person}/link/")["url"]).path,
    }


def _club(site: Site) -> Json:
    chance = Random(1)
    club = site.api("POST", "olympiads/", {"name": "Thursday Club (made up)"})["id"]
    night = _chess(site, club, "Week 1", REGULARS)
    _play(site, night, 3, chance)
    for _week in range(3):
        came = chance.sample(REGULARS, 5)
        night = site.api("POST", f"events/{night}/next-night/", {"names": came})["id"]
        _play(site, night, 3, chance)
    league = {"name": "Autumn league", "kind": "league", "place_points": [10, 6, 4, 2], "best": 3}
    made = site.api("POST", f"olympiads/{club}/titles/", league | {"attendance": 1})
    site.python(  # so that the last night was not made today
        "from datetime import timedelta; from django.db.models import F;"
        f"Change.objects.filter(event={night}).update(at=F('at') - timedelta(days=7))"
    )
    return {"club": club, "league": made["id"]}


def _school(site: Site) -> Json:
    chance = Random(3)
    settings = {"name": "Brook School (made up)", "children": True, "public_top": 3}
    school = site.api("POST", "olympiads/", settings)["id"]
    pupils = _chess(site, school, "Spring chess", PUPILS)
    _play(site, pupils, 2, chance)
    draft = site.api("POST", f"events/{pupils}/rounds/", {"publish": False})
    blitz = _chess(site, school, "Lunchtime blitz", PUPILS)
    match = site.api("POST", f"events/{blitz}/rounds/")["matches"][0]
    return {"school": school, "pupils": pupils, "draft": draft["id"], "chess_match": match["id"]}


def _chess(site: Site, olympiad: int, name: str, players: tuple[str, ...]) -> int:
    settings = {"olympiad": olympiad, "name": name, "preset": "chess", "rounds": 3}
    event: int = site.api("POST", "events/", settings)["id"]
    site.api("POST", f"events/{event}/entries/", [{"name": player} for player in players])
    return event


def _play(site: Site, event: int, rounds: int, chance: Random) -> None:
    for _round in range(rounds):
        for match in site.api("POST", f"events/{event}/rounds/")["matches"]:
            scores = chance.choice([[1, 0], [1, 0], [0, 1], [0, 1], [0.5, 0.5]])
            site.api("PUT", f"matches/{match['id']}/games/1/", {"scores": scores})


def take(browser: Browser, site: Site, picture: Picture, ids: Json) -> bytes:
    with browser.new_context(
        viewport={"width": picture.width, "height": picture.height},
        locale="en-GB",
        timezone_id="UTC",
        reduced_motion="reduce",
    ) as context:
        page = context.new_page()
        if picture.signed_in:
            site.sign_in(page)
        url = site.url + picture.path.format(**ids)
        response = page.goto(url)
        if not (response and response.ok) or "/sign-in/" in page.url:
            raise SystemExit(f"{url} did not open. Correct its line in PICTURES.")
        if picture.press:
            page.click(picture.press)
        if picture.part:
            page.locator(picture.part).first.evaluate("part => part.scrollIntoView()")
        page.wait_for_timeout(500)  # for what scripts draw, such as the projector's pages
        return page.screenshot()


def save(screenshot: bytes, file: Path) -> None:
    image = Image.open(BytesIO(screenshot)).convert("RGB")
    # Without k-means, large plain areas such as the background change their colour.
    image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1).save(file, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Take the manual's pictures.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all of them")
    names = parser.parse_args().names or list(PICTURES)
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"there is no picture named {unknown[0]}")
    chromium = next(filter(None, map(shutil.which, PROGRAMS)), None)
    with Site(FLOCKMASTER_URL=ADDRESS) as site, sync_playwright() as playwright:
        ids = fill(site)
        with playwright.chromium.launch(executable_path=chromium, args=LOOPBACK_ONLY) as browser:
            for name in names:
                file = FOLDER / f"{name}.png"
                save(take(browser, site, PICTURES[name], ids), file)
                print(f"{file.name}: {file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
