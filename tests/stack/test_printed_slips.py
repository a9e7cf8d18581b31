"""With `serve --hall`, the QR code on a printed result slip opens its match on a phone."""

import re
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from flockmaster.processes.network import hall_addresses
from tests.browser.test_hall import printed_codes, seated_event
from tests.support.stack import skip_unless_ci

TABLES = [("Ada", "Ben"), ("Cyrus", "Dilys")]


def test_the_code_on_a_printed_slip_opens_its_match(
    new_site, on_sqlite, page, browser_type, browser_type_launch_args, tmp_path
):
    if not hall_addresses():
        skip_unless_ci("This computer is on no network, which `serve --hall` needs")
    site = on_sqlite(new_site("--hall")).start()
    olympiad = site.api("POST", "olympiads/", {"name": "Club night"})["id"]
    _event, round_ = seated_event(site, olympiad, "Sheep", [*TABLES[0], *TABLES[1]])
    site.sign_in(page)  # at 127.0.0.1, which would be of no use to a phone
    page.goto(f"{site.url}/rounds/{round_['id']}/print/slips/")
    (links,) = printed_codes(page, "A4", tmp_path)

    hall = re.search(r"Phones in the hall reach it at (\S+)", site.output)[1]
    host = urlsplit(hall).hostname
    assert host in hall_addresses()
    assert all(link.startswith(hall) for link in links)
    sockets = [each for process in site.processes() for each in process.net_connections()]
    assert {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN} == {
        ("0.0.0.0", site.port)
    }

    # The phone opens the link as it was printed, but its packets stay on loopback.
    to_loopback = [
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {host} 127.0.0.1, MAP * ~NOTFOUND",
    ]
    with browser_type.launch(**browser_type_launch_args | {"args": to_loopback}) as browser:
        for link, names, others in zip(links, TABLES, reversed(TABLES), strict=True):
            for name in names:
                phone = browser.new_page(viewport={"width": 360, "height": 700})
                assert phone.goto(link).server_addr()["ipAddress"] == "127.0.0.1"
                expect(phone.locator("main")).not_to_contain_text(re.compile("|".join(others)))
                phone.get_by_role("link", name=name).click()
                if name == names[0]:
                    phone.get_by_role("link", name="Report the result").click()
                    phone.fill("[name=scores_0]", "16")
                    phone.fill("[name=scores_1]", str(10 + links.index(link)))
                    phone.get_by_role("button", name="Send the report").click()
                else:
                    phone.get_by_role("button", name="That is right").click()
                phone.wait_for_load_state()
    games = [site.api("GET", f"matches/{match['id']}/games/1/") for match in round_["matches"]]
    assert [game["scores"] for game in games] == [[16, 10], [16, 11]]
