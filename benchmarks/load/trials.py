"""The two trials. Each prints its figures, and returns whether the targets were met."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.load import analyses, phones, scorers
from benchmarks.load.client import Connection, percentile, summary
from benchmarks.load.hall import Hall
from benchmarks.load.olympiad import PEOPLE
from benchmarks.load.phones import (
    DESK,
    KINDS,
    MY_PAGE,
    OWN_RESULTS,
    PROJECTOR,
    SEAT,
    STANDINGS,
    TABLES,
    Browser,
)

RESULTS_A_SECOND = 5
OPENING, MEASURED = 30, 55  # seconds; the round's 438 results last for both
FULL_HALL = 1000  # with more phones than this, they may be slow


async def results(hall: Hall, count: int, half_sent: int, foreign: int) -> bool:
    """The phones open their pages on a site that has just started, while results come in."""
    if large := len(hall.players) > PEOPLE:
        await _first_visits(hall)
    browsers, began = phones.browsers_in(hall, count, foreign), time.perf_counter()
    steady, end = began + OPENING, began + OPENING + MEASURED
    polling = asyncio.create_task(phones.run_all(hall, browsers, OPENING, lambda: end))
    scoring = asyncio.create_task(scorers.enter_results(hall, RESULTS_A_SECOND, end - began))
    await asyncio.sleep(OPENING)
    async with scorers.half_sent_forms(hall, half_sent):
        if hall.analysed:
            await analyses.try_moves(hall, end)
        saved, _ = await asyncio.gather(scoring, polling)
    if hall.analysed:
        analyses.report(hall)

    opening = [one.asked[0].answered - one.asked[0].due for one in browsers[:-2]]
    print(f"  In the first {OPENING} s, opening a page and its files: {summary(opening)}")
    early = [one.answered - one.due for one in saved if one.due < steady]
    print(f"  In the first {OPENING} s, a save: {summary(early)}")
    seconds = {
        kind.name: [
            asked.answered - asked.due
            for one in browsers
            for asked in one.asked
            if one.kind is kind and asked.due >= steady
        ]
        for kind in (*KINDS, PROJECTOR, DESK)
    }
    fetched = [asked for one in browsers for asked in one.results_asked]
    seconds[OWN_RESULTS] = [one.answered - one.due for one in fetched if one.due >= steady]
    seconds["A save"] = [one.answered - one.due for one in saved if one.due >= steady]
    seconds["The next form"] = [one.next_form - one.answered for one in saved if one.due >= steady]
    for name, each in seconds.items():
        print(f"  {name + ':':19}{summary(each)}")
    late = max(_lateness(hall, browsers, saved, steady))
    print(f"  A result reached every phone within its poll's interval and {late:.1f} s")
    errors = _report_errors(browsers) + sum(not one.ok for one in saved)
    p95 = {name: percentile(each, 0.95) for name, each in seconds.items()}
    if count > FULL_HALL:
        return not errors and max(p95["A save"], p95[DESK.name]) < 0.3
    if large:  # some pages show more, and so take longer
        return not errors and p95["A save"] < 0.1
    return not errors and p95["A save"] < 0.1 and max(p95.values()) < 0.3 and late <= 2


async def _first_visits(hall: Hall) -> None:
    """In a larger olympiad these take so long that they would be all that the trial measured."""
    began, browser = time.perf_counter(), Connection(hall.site.port)
    for kind in KINDS:
        await browser.request("GET", kind.path(hall.with_link(hall.players[0])))
    browser.close()
    print(f"  A first visit to each kind of page took {time.perf_counter() - began:.0f} s in all")


def _lateness(
    hall: Hall, browsers: list[Browser], saved: list[scorers.Saved], since: float
) -> Iterator[float]:
    """For each result and each open page that should show it: the wait, less one interval."""
    by_event, by_match = defaultdict(list), {one.match: one.answered for one in saved}
    for one in sorted(saved, key=lambda one: one.answered):
        by_event[hall.tables[one.match][0].event].append(one.answered)
    for browser in (one for one in browsers if one.reads_english):
        me, asked = browser.player, browser.asked
        if browser.kind in (SEAT, MY_PAGE):
            players, times = 1, [by_match[me.match]] if me.match in by_match else []
        elif browser.kind in (TABLES, STANDINGS):
            players, times = len(hall.tables[me.match]), by_event[me.event]
        else:
            continue
        for number, at in enumerate(times, 1):
            if at > max(since, asked[0].answered):
                showing = (a.answered for a in asked if a.shown.played >= number * players)
                yield next(showing, asked[-1].answered) - at - browser.kind.every


def _report_errors(browsers: list[Browser]) -> int:
    asked = [asked for one in browsers for asked in (*one.asked, *one.results_asked)]
    errors, slowed = sum(not one.ok for one in asked), sum(one.slowed for one in asked)
    print(f"  Of {len(asked):,} requests, {errors} failed and {slowed} were told to ask less often")
    return errors


async def rounds(hall: Hall, count: int, half_sent: int, foreign: int) -> bool:
    """The round is played out, and then every event publishes its next one at the same moment."""
    saved = await scorers.enter_results(hall, 3 * RESULTS_A_SECOND)
    drafts = [
        hall.site.api("POST", f"events/{pk}/rounds/", {"publish": False}) for pk in hall.events
    ]
    browsers, end = phones.browsers_in(hall, count, foreign), math.inf
    polling = asyncio.create_task(phones.run_all(hall, browsers, OPENING, lambda: end))
    await asyncio.sleep(OPENING + 30)  # long enough for the site to go quiet

    async def publish(draft: dict) -> bool:
        program = Connection(hall.site.port, hall.program)
        response = await program.request("POST", f"/api/v1/rounds/{draft['id']}/publish/")
        program.close()
        return response.status == 200

    async with scorers.half_sent_forms(hall, half_sent):
        began = time.perf_counter()
        end = began + 30
        published = await asyncio.gather(*map(publish, drafts))
        print(f"  Publishing {len(drafts)} rounds took {time.perf_counter() - began:.1f} s")
        await polling
    waits = [
        _wait_for_round(one, began)
        for one in browsers
        if one.kind in (SEAT, MY_PAGE, TABLES, STANDINGS) and one.reads_english
    ]
    print(f"  From sending them to each phone's having its new page: {summary(waits)}")
    errors = _report_errors(browsers) + sum(not one.ok for one in saved) + published.count(False)
    return not errors and (max(waits) <= 10 or count > FULL_HALL)


def _wait_for_round(browser: Browser, began: float) -> float:
    before = [asked.shown for asked in browser.asked if asked.answered < began][-1]
    for asked in browser.asked:
        changed = asked.answered > began and asked.shown.version != before.version
        if changed and (asked.shown.next_round or browser.kind is STANDINGS):
            return asked.answered - began
    return math.inf
