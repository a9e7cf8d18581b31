"""Starting with a double click, and letting phones join from a page."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress

import pytest
import requests

from flockmaster.processes.network import hall_addresses
from tests.support.servers import wait_until
from tests.support.site import ROOT
from tests.support.stack import skip_unless_ci

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These use shell scripts")
STARTER = "Start Flockmaster.command"


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def listens_for_phones(site):
    with socket.socket() as phone:
        return phone.connect_ex((hall_addresses()[0], site.port)) == 0


def test_the_browser_opens_and_the_host_switches_phones_on_and_off(new_site, on_sqlite, tmp_path):
    if not hall_addresses():
        skip_unless_ci("This computer is on no network, which phones need")
    opened = tmp_path / "opened"
    browser = script(tmp_path / "browser", f'echo "$1" >> {opened}')
    site = on_sqlite(new_site("--open", BROWSER=str(browser))).start()
    wait_until(opened.exists, "the browser")
    site.command("serve", "--open", "--port", site.port)  # a second double click
    assert opened.read_text().split() == [site.first_account_url, f"{site.url}/"]
    assert not listens_for_phones(site)

    page, address = f"{site.url}/account/phones/", f"http://{hall_addresses()[0]}:{site.port}"
    host, helper = site.signed_in_session(), site.signed_in_session("helper")

    def says(words):
        with suppress(requests.RequestException):
            return words in host.get(page, timeout=5).text
        return False

    assert helper.post(page, {"url": address}).status_code == 403
    assert "no longer has that address" in host.post(page, {"url": "http://192.0.2.1:1"}).text
    assert "Switching." in host.post(page, {"url": address}).text
    wait_until(lambda: says(f"<code>{address}/</code>"), "the switch")
    assert listens_for_phones(site)
    olympiad = site.api("POST", "olympiads/", {"name": "Club"})["id"]
    ada = site.api("POST", f"olympiads/{olympiad}/people/", {"name": "Ada"})["id"]
    assert site.api("GET", f"people/{ada}/link/")["url"].startswith(address)

    site.stop()
    site.start()
    assert listens_for_phones(site)
    host.post(page, {"url": ""})
    wait_until(lambda: says("It is off"), "the switch")
    assert not listens_for_phones(site)


@pytest.mark.parametrize("has_python", [True, False])
def test_the_file_for_macos_starts_the_site_or_says_how_to_get_python(tmp_path, has_python):
    folder, programs = tmp_path / "My games", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    shutil.copy(ROOT / STARTER, folder)
    for name in ("dirname", "uname"):
        (programs / name).symlink_to(shutil.which(name))
    script(programs / "python3", "exit 1")  # too old
    if has_python:
        script(programs / "python3.12", '[ "$1" = -c ] || echo "ran $* in $PWD"')
    done = subprocess.run(
        [folder / STARTER], env={"PATH": str(programs)}, capture_output=True, text=True
    )
    expected = (
        f"ran serve --open in {folder}" if has_python else "https://www.python.org/downloads/"
    )
    assert (expected in done.stdout, done.returncode) == (True, int(not has_python))


def test_the_file_for_windows_keeps_the_line_ends_that_its_labels_need():
    lines = (ROOT / "Start Flockmaster.bat").read_bytes().split(b"\n")[:-1]
    assert lines
    assert all(line.endswith(b"\r") and line.isascii() for line in lines)
