"""Playwright on the system's Chromium. A test fails if any of its pages reports an error."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.servers import wait_until
from tests.support.stack import skip_unless_ci

# The headless shell is Chromium without its windows, and opens a page in a third of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
LOOPBACK_ONLY = [
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
RUN_AXE = """async (options) => (await axe.run(options)).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id} at ${found.nodes[0].target}`)"""
NEVER_SERIOUS = {"region": {"enabled": False}, "no-autoplay-audio": {"enabled": False}}  # and slow
expect.set_options(timeout=20_000)  # so that a busy machine does not fail a test


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    found = next(filter(None, map(shutil.which, PROGRAMS)), playwright.chromium.executable_path)
    if not Path(found).exists():
        skip_unless_ci(
            "Chromium is not installed (apt install chromium, or playwright install chromium)"
        )
    return {**browser_type_launch_args, "executable_path": found, "args": LOOPBACK_ONLY}


@pytest.fixture
def browser_errors():
    """The errors that pages have reported. A test that expects one must check it and remove it."""
    errors = []
    yield errors
    assert not errors, "\n".join(errors)


@pytest.fixture
def new_context(new_context, browser_errors):
    """Another browser, such as a phone beside the organiser's `page`."""

    def on_console(message):
        # Content security policy violations arrive here. `on_response` checks HTTP statuses.
        if message.type == "error" and "responded with a status of" not in message.text:
            browser_errors.append(f"{message.text} ({message.location['url']})")

    def on_response(response):
        # A 4xx status is allowed for a page or a form, but not for a script, style or image.
        refusable = response.request.resource_type in ("document", "fetch", "xhr")
        if response.status >= (500 if refusable else 400) and "favicon.ico" not in response.url:
            browser_errors.append(f"{response.status} from {response.url}")

    def watched(**options):
        context = new_context(**options)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda error: browser_errors.append(str(error.error)))
        return context

    return watched


def serious_violations(page, *rules):
    """Return axe's serious and critical violations of the given rules, or of all rules."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    chosen = {"runOnly": list(rules)} if rules else {"rules": NEVER_SERIOUS}
    return page.evaluate(RUN_AXE, {"resultTypes": ["violations"], **chosen})


def assert_usable(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def wait_until_seen(page):
    """Wait as a person does: keys that come sooner are taken to have been typed ahead."""
    expect(page.locator("html.too-soon")).to_have_count(0)


def type_keys(page, *keys):
    """Type into the focused field, with Tab between the values and Enter after the last."""
    expect(page.locator("input:focus")).to_have_count(1)
    wait_until_seen(page)
    for key in keys[:-1]:
        page.keyboard.type(key)
        page.keyboard.press("Tab")
    page.keyboard.type(keys[-1])
    with page.expect_navigation():
        page.keyboard.press("Enter")


@contextmanager
def holding_back(page, url):
    """Delay the first request that fits this pattern until the end of the block."""
    held = []
    page.route(url, lambda route: route.continue_() if held else held.append(route))
    yield
    # Playwright reports a request only while it is being called.
    wait_until(lambda: page.evaluate("true") and held, f"a request for {url}", 20)
    held[0].continue_()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
