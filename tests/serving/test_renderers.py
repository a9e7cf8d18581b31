"""When a renderer leaves its thread for a process. The process is real."""

import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from flockmaster.serving import renderers, visitors
from flockmaster.serving.renderers import Priority, Renderer
from tests.support.events import make_event


def run(scenario):
    """In another thread, because Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scenario()).result()


@pytest.mark.parametrize("too_slow", [False, True])
def test_only_work_that_is_too_slow_for_a_thread_starts_in_a_process(too_slow, monkeypatch):
    monkeypatch.setattr(renderers, "LONGEST_START", 300)
    renderer = Renderer(5, lambda: too_slow)

    async def scenario():
        return await renderer.call(Priority.PAGE, os.getpid)

    assert (run(scenario) != os.getpid()) == too_slow
    if renderer.process:
        renderer.process.close()


def test_a_queue_behind_one_long_call_makes_a_renderer_busy(monkeypatch):
    monkeypatch.setattr(renderers, "BUSY_SHARE", 100)
    renderer, done = Renderer(5), threading.Event()

    async def scenario():
        calls = [renderer.call(Priority.PAGE, done.wait, 30)]
        assert not renderer.busy
        calls += [renderer.call(Priority.PAGE, int) for _ in range(5)]
        assert renderer.busy
        done.set()
        await asyncio.gather(*calls)
        assert not renderer.busy

    run(scenario)


@pytest.mark.parametrize(("least", "large"), [(3, True), (4, False)])
def test_a_site_is_large_from_a_number_of_entries(owner, monkeypatch, least, large):
    make_event(owner, ["Ada", "Ben", "Cy"])
    monkeypatch.setattr(visitors, "LARGE_SITE", least)
    assert visitors._site_is_large() == large
