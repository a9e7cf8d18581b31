"""Open pages and half-filled forms, while the event or the reader's access changes."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.events import FIVE_THREE, NAMES
from tests.support.site import ORGANISER, PASSWORD


class SeatedEvent:
    """An event of six with its first round seated."""

    def __init__(self, site):
        self.site = site
        self.olympiad = site.api("POST", "olympiads/", {"name": "Interrupted"})["id"]
        body = {"olympiad": self.olympiad, "name": "Open", "game": "battle-sheep"}
        event = site.api("POST", "events/", body | {"format": "swiss", "games_per_match": 1})["id"]
        entries = site.api("POST", f"events/{event}/entries/", [{"name": n} for n in NAMES[:6]])
        tables = [[entries[n]["id"], entries[n + 1]["id"]] for n in (0, 2, 4)]
        self.round = site.api("POST", f"events/{event}/rounds/", {"tables": tables})
        self.matches = [match["id"] for match in self.round["matches"]]
        self.url = f"{site.url}/events/{event}"

    def finish(self, table):
        self.site.api("PUT", f"matches/{self.matches[table]}/games/1/", {"scores": [16, 14]})

    def make_public(self, public):
        path = f"olympiads/{self.olympiad}/"
        revision = self.site.api("GET", path)["revision"]
        self.site.api("PATCH", path, {"public": public, "revision": revision})


@pytest.fixture
def seated(site):
    return SeatedEvent(site)


def test_the_desk_updates_without_losing_typed_text_or_the_cursor(site, seated, page):
    site.sign_in(page)
    page.goto(f"{seated.url}/desk/")
    unfinished_matches, minutes = page.locator(".matches > li"), page.get_by_label("minutes")
    minutes.fill("45")
    page.keyboard.press("ArrowLeft")
    seated.finish(0)
    expect(unfinished_matches).to_have_count(2)
    page.keyboard.type("0")
    expect(minutes).to_have_value("405")
    minutes.blur()
    seated.finish(1)
    expect(unfinished_matches).to_have_count(1)
    expect(minutes).to_have_value("405")


def test_a_redraw_keeps_an_open_section_with_its_text_cursor_and_revision(site, page):
    page.goto(site.url)
    page.evaluate("""async () => {
        const { redraw } = await import("/static/js/redraw.js");
        window.draw = (n, tag) => {
            const row = (id) => `<${tag}><details><summary>Table ${id}, ${n} left</summary>
                <form action="/${id}/"><input type="hidden" name="revision" value="${n}">
                <input name="reason" aria-label="Reason ${id}"></form></details></${tag}>`;
            const fresh = document.createElement("main");
            fresh.innerHTML = [3, 2, 1].slice(3 - n).map(row).join("");
            redraw(document.querySelector("main"), fresh);
        };
        draw(1, "div");
    }""")
    page.get_by_text("Table 1").click()
    page.get_by_label("Reason 1").fill("ad")
    page.keyboard.press("ArrowLeft")
    for count, tag, letter in ((2, "div", "b"), (3, "section", "c")):
        page.evaluate("([count, tag]) => draw(count, tag)", [count, tag])
        page.keyboard.type(letter)
    expect(page.locator("details[open]")).to_have_text(["Table 1, 3 left"])
    values = page.locator("input").evaluate_all("all => all.map((input) => input.value)")
    assert values == ["3", "", "3", "", "1", "abcd"]


def test_a_message_goes_once_the_page_below_it_has_changed(site, seated, page):
    site.sign_in(page)
    page.goto(f"{seated.url}/desk/")
    page.locator("form[action$='/close/'] button").click()
    message = page.locator("main > .notice.success")
    expect(message).to_be_visible()
    seated.finish(0)
    expect(message).to_have_count(0)


def test_a_visitor_and_the_projector_are_told_of_a_private_olympiad(seated, page, new_context):
    projector = new_context().new_page()
    projector.goto(f"{seated.url}/projector/?seconds=600")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{seated.url}/")
    screens = ((page, "has been removed, or it is private"), (projector, "This is private"))
    for public in (True, False, True):
        seated.make_public(public)
        for screen, notice in screens:
            expect(screen.get_by_text(notice)).to_be_visible(visible=not public)
            expect(screen.get_by_text("Ada").first).to_be_visible(visible=public)
        assert_usable(page)


def test_an_official_is_told_of_a_sign_out_and_of_a_lost_role(site, seated, page):
    key = site.api("POST", f"olympiads/{seated.olympiad}/invitations/", {"role": "arbiter"})["key"]
    official = site.api("POST", "invitations/accept/", {"key": key}, name="ari")["id"]
    site.sign_in_by_form(page, "ari")
    desk, tables = page.context.new_page(), page.context.new_page()
    desk.goto(f"{seated.url}/desk/")
    desk.get_by_label("minutes").fill("45")
    tables.goto(f"{site.url}/rounds/{seated.round['id']}/")
    expect(tables.get_by_text("Take back this round")).to_be_visible()

    page.goto(f"{site.url}/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(desk.get_by_text("You are signed out, so")).to_be_visible()
    expect(desk.locator("#live")).to_be_hidden()
    expect(tables.get_by_text("only what you may still see")).to_be_visible()
    expect(tables.get_by_text("Take back this round")).to_be_hidden()

    site.sign_in_by_form(page, "ari")
    expect(desk.get_by_text("You are signed out, so")).to_be_hidden()
    expect(desk.get_by_label("minutes")).to_have_value("45")
    expect(tables.get_by_text("Take back this round")).to_be_visible()
    site.api("DELETE", f"officials/{official}/")
    expect(desk.get_by_text("Your role no longer")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_an_uploaded_record_survives_an_expired_sign_in(site, seated, new_context, scripts):
    page = new_context(java_script_enabled=scripts).new_page()
    page.set_viewport_size({"width": 360, "height": 700})
    site.sign_in(page)
    page.goto(f"{site.url}/matches/{seated.matches[0]}/games/1/enter/")
    record = FIVE_THREE.format("Ada", "Ben").encode()
    page.set_input_files(
        "[name=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": record}
    )
    page.context.clear_cookies()
    page.get_by_role("button", name="Save and go on").click()
    page.get_by_label("Username").fill(ORGANISER)
    page.get_by_label("Password").fill(PASSWORD)
    if scripts:
        assert_usable(page)
    page.get_by_role("button", name="Sign in and send it").click()
    page.wait_for_url(f"**/matches/{seated.matches[1]}/games/1/enter/*")
    assert site.api("GET", f"matches/{seated.matches[0]}/games/1/")["scores"] == [5, 3]


def test_an_invalid_hidden_field_does_not_block_the_form(site, seated, page):
    site.sign_in(page)
    page.goto(f"{site.url}/olympiads/{seated.olympiad}/events/new/")
    page.fill("[name=name]", "Cup")
    page.select_option("[name=format]", "swiss")
    page.fill("[name=rounds_planned]", "-1")
    page.select_option("[name=format]", "knockout")
    page.press("[name=name]", "Enter")
    page.wait_for_url("**/players/")


def count_polls(page):
    """Counts in the page, so that a poll is counted as soon as it is sent."""
    page.clock.install()
    page.add_init_script("""
        window.polls = 0;
        for (const [owner, name] of [[XMLHttpRequest.prototype, "send"], [window, "fetch"]]) {
            const real = owner[name];
            owner[name] = function (...given) { polls += 1; return real.apply(this, given); };
        }
        window.hide = (hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        };
    """)

    def polls_in(seconds):
        before = page.evaluate("polls")
        page.clock.run_for(1000 * seconds)
        return page.evaluate("polls") - before

    return polls_in


@pytest.mark.parametrize("path", ["tables", "projector"])
def test_a_hidden_tab_does_not_poll_and_catches_up_when_it_is_shown(seated, page, path):
    polls_in = count_polls(page)
    with page.expect_response(lambda response: "x-seen" in response.request.headers):
        page.goto(f"{seated.url}/{path}/")
        page.clock.run_for(5000 if path == "tables" else 0)
    page.evaluate("hide(true)")
    assert polls_in(60) == 0
    with page.expect_request(f"{seated.url}/{path}/"):
        page.evaluate("hide(false)")


def test_a_page_waits_as_long_as_a_busy_site_asks(seated, page):
    polls_in = count_polls(page)
    page.goto(f"{seated.url}/tables/")
    page.route(
        "**/tables/", lambda route: route.fulfill(status=204, headers={"Retry-After": "600"})
    )
    page.evaluate("""() => new Promise((done) => {
        document.addEventListener("htmx:afterRequest", () => done());
        hide(false);
    })""")
    assert polls_in(60) == 0
    expect(page.locator("#offline")).to_be_hidden()
    assert polls_in(550) > 0
