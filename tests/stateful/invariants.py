"""What must hold after every step that an arbiter takes."""

import re
from contextlib import contextmanager, nullcontext
from functools import partial
from unittest.mock import patch

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.test import override_settings

from tests.stateful.formats import Pools
from tests.support.pages import text
from tournaments.core.cache import LRUCache

ANOTHER_CACHE = {"default": settings.CACHES["default"] | {"LOCATION": "another"}}
DROP_IN_ROUNDS = 3  # after which the arbiter ends it


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def standings_equal_the_model(arbiter):
    for number, stage in enumerate(arbiter.started, 1):
        shown = arbiter.call("GET", f"events/{arbiter.id}/standings/", stage=number)
        rows = {row["entry"]: row for row in shown["rows"]}
        assert rows.keys() >= {entry for match in stage.matches for entry in match.seats}
        stage.read(rows)
        stage.lapse_rulings()
        if stage.format == "poker" and stage.rounds:
            stage.check_tables(arbiter.poker_tables(stage))
        for entry, (best, worst) in stage.pool_ranks().items() if _in_pools(stage) else ():
            assert best <= rows[entry]["pool_rank"] <= worst, f"{stage.pool_ranks()} but {rows}"
        if not stage.eliminates and stage.format != "poker":
            points = {entry: float(stage.points(entry)) for entry in rows}
            assert {e: row["points"] for e, row in rows.items()} == pytest.approx(points), "points"
        for entry, (best, worst) in stage.ranks().items():
            assert best <= rows[entry]["rank"] <= worst, f"order: {stage.ranks()} but {rows}"
    if arbiter.event.needs_repair or arbiter.event.disputed:
        assert shown["provisional"], "not provisional"


def _in_pools(stage):
    return isinstance(stage, Pools) and stage.rounds


@contextmanager
def empty_caches():
    """Unlike `bypassed`, a request may reuse what it has computed, which is much quicker."""
    kept = {}
    with (
        override_settings(CACHES=ANOTHER_CACHE),
        patch.object(LRUCache, "get", lambda lru, key, any_version=False: kept.get((lru, key))),
        patch.object(LRUCache, "set", lambda lru, key, value: kept.setdefault((lru, key), value)),
    ):
        cache.clear()
        yield


def read_everything(arbiter, around_each=nullcontext):
    event = f"events/{arbiter.id}"
    paths = [f"{event}/{what}/" for what in ("standings", "progress", "medals", "ratings")]
    paths.append(f"events/{arbiter.other_event}/ratings/")
    reads = [
        *(partial(arbiter.call, "GET", path) for path in paths),
        lambda: text(arbiter.visitor.get(f"/{event}/")),
        lambda: arbiter.visitor.get(f"/{event}/projector/", HTTP_X_SEEN="").json()["events"],
    ]
    responses = []
    for read in reads:
        with around_each():
            responses.append(read())
    return responses


def cached_reads_equal_uncached_ones(arbiter, uncached=empty_caches):
    """Compare them, and return what was read."""
    cached = read_everything(arbiter)
    assert cached == read_everything(arbiter, uncached), "cached"
    return cached


def medals_cannot_be_awarded_too_early(arbiter):
    if arbiter.event.blocks_medals:
        with rolled_back():
            assert not arbiter.award(), "awarded too early"


def nothing_returns_500(arbiter):
    event, last = f"events/{arbiter.id}", arbiter.entries()[-1]
    pages = ["tables", "crosstable", "order", "medals", "players", "log", "take-back"]
    pages += ["seat/by-hand", "print/standings", "print/crosstable", "affected/accept"]
    paths = [f"/{event}/{page}/" for page in pages]
    paths += [f"/entries/{last}/", f"/entries/{last}/manage/"]
    paths += [f"/olympiads/{arbiter.olympiad}/{page}/" for page in ("medals", "pentamind")]
    for stage in arbiter.event.stages:
        paths += [f"/stages/{stage.id}/{page}/" for page in ("bracket", "ties", "repair")]
        paths.append(f"/stages/{stage.id}/print/bracket/")
        for round_ in stage.rounds[-1:]:
            pages = ("grid", "change", "print/slips", "print/names", "print/tables")
            paths += [f"/rounds/{round_.id}/{page}/" for page in pages]
    for path in paths:
        assert arbiter.web.get(path, follow=True).status_code < 500
    for path in (f"{event}/trf/", f"{event}/desk/", f"olympiads/{arbiter.olympiad}/archive/"):
        arbiter.send("GET", path)


def take_next_step(arbiter, scores):
    """Do what the desk says to do next, which must work. Return False once nothing is left."""
    desk = arbiter.web.get(f"/events/{arbiter.id}/desk/").content.decode()
    step = re.search(r'<section class="next-step".*?</section>', desk, re.S)[0]
    if link := re.search(r'href="(/matches/(\d+)/games/(\d+)/enter/)"', step):
        assert arbiter.web.get(link[1]).status_code == 200
        stage, match = next(pair for pair in arbiter.matches() if pair[1].id == int(link[2]))
        arbiter.enter(stage, match, int(link[3]), scores)
        return True
    assert not any(stage.open_matches for stage in arbiter.event.stages), "no way to a result"
    first = arbiter.event.stages[0]
    if "Tap a player" in step and "<form" not in step:
        arbiter.put_out(first, int(re.search(r'name="out" value="(\d+)"', desk)[1]))
    elif "Let it stand" in desk:
        assert arbiter.let_stand(), "next step refused"
    elif "Keep the saved result" in desk:
        arbiter.settle_disputes()
    elif "End the drop-in" in desk and len(first.rounds) >= DROP_IN_ROUNDS:
        arbiter.call("POST", f"stages/{first.id}/close/")
        first.rulings = []
    elif "Review the draft" in step:
        arbiter.publish()
        assert not arbiter.draft, "next step refused"
    elif "Award the medals" in step:
        with rolled_back():
            assert arbiter.award(), f"next step refused: {step}"
        return False
    elif "Settle the tie" in step:
        stage = arbiter.started[-1]
        tied = arbiter.call("GET", f"stages/{stage.id}/ties/")["results"][0]["entries"]
        if not (_in_pools(stage) or stage.format == "double-elimination"):
            tied = next(tie for tie in stage.tied_groups() if tied[0] in tie)
        assert arbiter.rule(stage, sorted(tied))
    else:
        return _press_the_button(arbiter, step)
    return True


def _press_the_button(arbiter, step):
    form = re.search(r'action="([^"]+)".*?</form>', step, re.S)
    if form is None and "Add players" in step:
        assert arbiter.enter_late(), "next step refused"
        return True
    if form is None:
        assert "Nobody has played" in step, f"no next step in {step}"
        return False
    values = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form[0]))
    response = arbiter.web.post(form[1], values, follow=True)
    refusals = [
        str(message) for message in response.context["messages"] if message.level_tag != "success"
    ]
    if refusals and "have opponents for" in refusals[0] and "add players" in refusals[0]:
        assert arbiter.enter_late(), "next step refused"  # one of the remedies that it names
    else:
        assert not refusals, f"next step refused: {refusals}"
    if "Seat the late entries" in step:
        arbiter.seat_latecomers(arbiter.event.stages[0])
    if form[1].endswith("/remove/"):
        arbiter.event.stages.pop()
    arbiter.read_rounds(new_draft=True)
    return True
