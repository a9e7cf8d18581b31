"""The page cache in front of Django. A stand-in for the site counts what reaches it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from flockmaster.serving import calls, renderers, visitors
from flockmaster.serving.calls import Request, Response
from flockmaster.serving.page_cache import PageCache
from flockmaster.serving.renderers import Renderer

PATH, MEDALS = "/events/1/", "/olympiads/1/medals/"


class FakeSite:
    def __init__(self):
        self.version, self.status, self.headers = "v1", 200, []
        self.requests, self.compared_with = [], None
        self.open = threading.Event()
        self.open.set()

    def respond(self, request):
        self.requests.append(request)
        version = self.version
        assert self.open.wait(30)
        headers = [("X-Live", f"event 1 {version} 0"), *self.headers]
        if request.seen == version:
            return Response(204, headers)
        return Response(self.status, headers, version.encode())

    def current_versions(self, subjects):
        return dict.fromkeys(subjects, self.version)

    async def versions_read(self):
        """Wait until the cached pages have been compared with the current version."""
        async with asyncio.timeout(30):
            while self.compared_with != self.version:
                await asyncio.sleep(0.005)


@pytest.fixture
def fake(monkeypatch):
    site, real_compare = FakeSite(), PageCache.compare

    def compare(cache, versions, current, read_at):
        real_compare(cache, versions, current, read_at)
        (site.compared_with,) = current.values()

    monkeypatch.setattr(calls, "respond", site.respond)
    monkeypatch.setattr(visitors, "_versions", site.current_versions)
    monkeypatch.setattr(PageCache, "compare", compare)
    monkeypatch.setattr(renderers, "BUSY_SHARE", 100)  # so that no process is started
    monkeypatch.setattr(renderers, "BUSY_QUEUE", 1000)
    # Nothing here may depend on how fast the machine is.
    for name, seconds in {
        "WATCH_EVERY": 0.01,
        "OLDEST": 60,
        "DOUBTFUL": 60,
        "SLOW_WAIT": 60,
    }.items():
        monkeypatch.setattr(visitors, name, seconds)
    monkeypatch.setattr(visitors, "_pause", lambda page, least: 0)
    monkeypatch.setattr(visitors, "BRIEF_WAIT", 30)
    return site


def run(scenario):
    """In another thread, because Playwright may have an event loop running in this one."""
    front = visitors.Visitors()

    def ask(seen=None, path=PATH, **meta):
        polling = {} if seen is None else {"HTTP_X_SEEN": seen}
        return front.respond(Request({"REQUEST_METHOD": "GET", "PATH_INFO": path} | polling | meta))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scenario(ask)).result()


def test_a_hundred_phones_share_one_render_and_unchanged_polls_cost_none(fake):
    async def scenario(ask):
        responses = await asyncio.gather(*(ask(f"old{n}") for n in range(100)))
        assert {(one.status, one.body, one.header("X-Live")) for one in responses} == {
            (200, b"v1", "")
        }
        await fake.versions_read()
        assert {(await ask("v1")).status for _ in range(100)} == {204}
        assert len(fake.requests) == 1

        fake.version = "v2"
        await fake.versions_read()
        responses = await asyncio.gather(*(ask("v1") for _ in range(100)))
        assert ({one.body for one in responses}, len(fake.requests)) == ({b"v2"}, 2)

    run(scenario)


@pytest.mark.parametrize(("phones", "renders"), [(1, 1), (2, 2)])
def test_a_page_that_phones_share_is_rendered_before_they_next_ask(fake, phones, renders):
    async def scenario(ask):
        for _ in range(phones):
            await ask("old")
        fake.version = "v2"
        await fake.versions_read()
        await ask("old", "/other/")  # queued behind any render that has been started
        assert [one.path for one in fake.requests].count(PATH) == renders
        assert (await ask("v1")).body == b"v2"
        assert [one.path for one in fake.requests].count(PATH) == 2

    run(scenario)


def test_the_first_poll_of_an_opened_page_costs_no_render_whatever_its_address(fake):
    async def scenario(ask):
        await ask(QUERY_STRING="name=Ada")
        assert ((await ask("v1", QUERY_STRING="person=1")).status, len(fake.requests)) == (204, 1)

    run(scenario)


def test_polls_wait_for_a_late_reading_of_the_versions_and_cost_no_render(fake, monkeypatch):
    monkeypatch.setattr(visitors, "OLDEST", 0)

    async def scenario(ask):
        await ask("old")
        assert {one.status for one in await asyncio.gather(*(ask("v1") for _ in range(9)))} == {204}
        assert len(fake.requests) == 1
        fake.version = "v2"
        await fake.versions_read()
        assert (await ask("v1")).body == b"v2"

    run(scenario)


@pytest.mark.parametrize(
    ("path", "strained", "shown"),
    [(MEDALS, False, b"v2"), (MEDALS, True, b""), (PATH, True, b"v2")],
)
def test_medals_give_way_to_tables_on_a_strained_site(fake, monkeypatch, path, strained, shown):
    monkeypatch.setattr(Renderer, "strained", strained)
    monkeypatch.setattr(visitors, "_site_is_large", lambda: False)
    monkeypatch.setattr(visitors, "_pause", lambda page, least: least)
    monkeypatch.setattr(visitors, "SHORTEST_PAUSE", 0)
    monkeypatch.setattr(visitors, "LONGEST_PAUSE", 60)

    async def scenario(ask):
        await ask("old", path)
        fake.version = "v2"
        await fake.versions_read()
        assert (await ask("v1", path)).body == shown

    run(scenario)


def test_a_phone_that_is_behind_gets_the_page_though_the_first_to_ask_was_current(fake):
    async def scenario(ask):
        responses = await asyncio.gather(ask("v1"), ask("v0"), ask("v0"))
        assert [(one.status, one.body) for one in responses] == [(204, b""), *[(200, b"v1")] * 2]
        assert len(fake.requests) == 2

    run(scenario)


@pytest.mark.parametrize(
    ("status", "headers"),
    [(200, [("Set-Cookie", "a=b")]), (200, [("Vary", "Cookie, User-Agent")]), (404, [])],
)
def test_a_response_that_may_be_someones_own_goes_to_nobody_else(fake, status, headers):
    fake.status, fake.headers = status, headers

    async def scenario(ask):
        await asyncio.gather(*(ask("old") for _ in range(5)))
        await ask("old")
        assert len(fake.requests) == 6

    run(scenario)


@pytest.mark.parametrize(
    "difference",
    [
        {"HTTP_COOKIE": "csrftoken=a; messages=b"},
        {"HTTP_HOST": "other"},
        {"HTTP_ACCEPT_ENCODING": "gzip"},
        {"QUERY_STRING": "page=2"},
        {"REQUEST_METHOD": "HEAD"},
    ],
)
def test_a_request_that_could_get_another_page_is_not_given_the_cached_one(fake, difference):
    async def scenario(ask):
        await ask("old")
        await ask("old", **difference)
        assert len(fake.requests) == 2

    run(scenario)


def test_a_page_that_has_become_private_is_dropped(fake):
    async def scenario(ask):
        await ask("old")
        fake.version, fake.status = "v2", 404
        await fake.versions_read()
        assert [(await ask(seen)).status for seen in ("v1", "old")] == [404, 404]

    run(scenario)


def test_a_page_is_not_called_current_while_its_version_cannot_be_read(fake, monkeypatch):
    monkeypatch.setattr(visitors, "_versions", lambda subjects: 1 / 0)
    monkeypatch.setattr(visitors, "OLDEST", 0.02)

    async def scenario(ask):
        await ask("old")
        fake.version = "v2"
        await asyncio.sleep(0.05)
        assert (await ask("v1")).body == b"v2"

    run(scenario)


@pytest.mark.parametrize(("busy", "renders"), [(False, 3), (True, 1)])
def test_opening_a_page_shares_a_render_only_on_a_busy_site(fake, monkeypatch, busy, renders):
    monkeypatch.setattr(Renderer, "busy", busy)
    monkeypatch.setattr(Renderer, "_start_process", lambda renderer: None)

    async def scenario(ask):
        assert [(await ask()).body for _ in range(3)] == [b"v1"] * 3
        assert len(fake.requests) == renders

    run(scenario)


def test_a_busy_site_opens_a_live_page_from_what_it_sent_to_polls(fake, monkeypatch):
    monkeypatch.setattr(Renderer, "busy", True)
    monkeypatch.setattr(Renderer, "_start_process", lambda renderer: None)
    monkeypatch.setattr(visitors, "REUSED_FOR", 60)

    async def scenario(ask):
        await ask("old", HTTP_HX_REQUEST="true")
        assert ((await ask()).body, len(fake.requests)) == (b"v1", 1)
        await ask("old", "/events/1/projector/")  # its data, which is not its page
        await ask(None, "/events/1/projector/")
        assert len(fake.requests) == 3

    run(scenario)


def test_opening_a_page_that_has_become_private_is_refused_as_a_page(fake, monkeypatch):
    monkeypatch.setattr(Renderer, "busy", True)
    monkeypatch.setattr(Renderer, "_start_process", lambda renderer: None)
    monkeypatch.setattr(visitors, "REUSED_FOR", 60)

    async def scenario(ask):
        await ask("old", HTTP_HX_REQUEST="true")
        fake.version, fake.status = "v2", 404
        await fake.versions_read()
        assert (await ask()).status == 404
        assert "HTTP_HX_REQUEST" not in fake.requests[-1].meta

    run(scenario)


def test_a_poll_that_waits_too_long_collects_its_page_next_time(fake, monkeypatch):
    monkeypatch.setattr(visitors, "LONGEST_WAIT", 0.02)
    monkeypatch.setattr(visitors, "SLOW_WAIT", 0.01)
    fake.open.clear()

    async def scenario(ask):
        slowed = await ask("old")
        assert (slowed.status, slowed.header("Retry-After")) == (204, "")
        monkeypatch.setattr(visitors, "LONGEST_WAIT", 30)
        asyncio.get_running_loop().call_later(0.05, fake.open.set)
        late = await ask("old")
        assert (late.body, len(fake.requests)) == (b"v1", 1)
        assert late.header("Retry-After").isdigit()

    run(scenario)
