"""Time every page and every GET endpoint, uncached, on a large event.

python -m benchmarks.pages [PLAYERS] [PART OF A ROUTE ...]
"""

import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from datetime import date, time
from functools import partial
from random import Random
from typing import Any

import psutil

from benchmarks.made_up import bulk_play, cpu_seconds, large_swiss, report, scratch_data

PAGE_SECONDS, STANDINGS_SECONDS, USUAL_SIZE = 0.5, 0.3, 1000


def clear_caches() -> None:
    from tournaments.core.cache import clear_all

    clear_all()


def large_sample_olympiad(players: int) -> tuple[Any, dict[str, Any]]:
    """Create one row of every kind, and point each route at the large event where possible.

    In its tenth round, a third of the tables are done, a third have reported, and a third have not.
    """
    from tests.support.sample_olympiad import make_sample_olympiad
    from tournaments.models.reports import Report
    from tournaments.rules.entered_results import EnteredResult
    from tournaments.schedule import services as schedule

    olympiad, values = make_sample_olympiad()
    round_ = large_swiss(players, olympiad)
    event = round_.stage.event
    schedule.add_session(
        olympiad.organiser, event, day=date(2031, 1, 1), start=time(9), end=time(17)
    )
    bulk_play(round_, Random(1), every=3)
    matches = list(round_.matches.order_by("id").prefetch_related("seats"))
    fields = {"number": 1, "revision": 0, "result": EnteredResult(places=(1, 2)).as_json()}
    Report.objects.bulk_create(
        Report(match=match, entry_id=lineup[0], lineup=lineup, **fields)
        for match in matches[1::3]
        for lineup in [[seat.entry_id for seat in match.seats.all()]]
    )
    entry = matches[2].seats.first().entry
    rows = event, round_, matches[0], entry, entry.members.get().participant
    values |= {type(row).__name__: row.pk for row in rows}
    values |= {"secret": matches[2].secret, "entry": entry.pk, "name": rows[-1].person.name}
    values["by_route"] |= {"stages/<int:pk>/(?!bracket)": {"pk": round_.stage_id}}
    values["by_route"].pop("trf|<int:kit_id>", None)
    return round_.stage, values


def peak_megabytes(work: Callable[[], object]) -> float:
    clear_caches()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def standings(stage: Any) -> float:
    from tournaments.results.queries.stage_results import results_of
    from tournaments.rules import standings as rules
    from tournaments.rules.tiebreaks import TIEBREAKS

    def work() -> None:
        rules.standings(replace(results_of(stage), tiebreaks=tuple(TIEBREAKS)))

    seconds = report(f"Standings with all {len(TIEBREAKS)} tie-breaks, loading included", work)
    print(f"Their peak of memory: {peak_megabytes(work):.0f} MB")
    return seconds


def pages(stage: Any, values: dict[str, Any], only: list[str]) -> float:
    """Time the pages as the owner sees them, and return the time of the slowest."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tests.support.sample_olympiad import route_requests
    from tournaments.accounts.services.accounts import token_for

    owner = stage.event.olympiad.organiser
    token = f"Token {token_for(owner.username)}"
    client = Client(headers={"Host": "localhost", "Authorization": token, "X-Seen": "nothing"})
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    lines = []
    for method, route, path in route_requests(values):
        if method != "GET" or (only and not any(part in route for part in only)):
            continue
        get = partial(client.get, path, {"name": values["name"]})  # for "Where do I sit?"
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            response = get()
        count, kind = len(queries), response.get("Content-Type", "")
        is_page = "html" in kind or route.endswith("projector/")
        seconds = cpu_seconds(get, clear_caches, runs=1)
        if is_page and PAGE_SECONDS / 2 < seconds < 2 * PAGE_SECONDS:  # too close for one run
            seconds = cpu_seconds(get, clear_caches)
        lines.append(
            (is_page, seconds, cpu_seconds(get, runs=1), count, response.status_code, route)
        )

    for heading, wanted in (("Pages", True), ("Files and the API", False)):
        print(f"{heading:52} status  uncached  cached  queries")
        listed = sorted((line for line in lines if line[0] == wanted), key=lambda line: -line[1])
        for _page, cold, warm, count, status, route in listed:
            print(f"{route or '/':52}{status:7}{cold * 1e3:7.0f} ms{warm * 1e3:5.0f} ms{count:9}")
    return max(line[1] for line in lines if line[0])


def main() -> int:
    players = int(sys.argv[1]) if sys.argv[1:] else USUAL_SIZE
    with scratch_data():
        stage, values = large_sample_olympiad(players)
        print(f"{players:,} players; CPU time; load average {psutil.getloadavg()[0]:.1f}")
        ranking, slowest = standings(stage), pages(stage, values, sys.argv[2:])
    return int(players <= USUAL_SIZE and (ranking > STANDINGS_SECONDS or slowest > PAGE_SECONDS))


if __name__ == "__main__":
    sys.exit(main())
