"""Time files of made-up players: `python -m benchmarks.files [tables] [archive]`."""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import django
from django.core.management import call_command

from benchmarks.people import made_up_names

ENTRIES, PLAYERS, ROUNDS = 20_000, 10_000, 9


def timed(what: str, work: Callable[..., Any], *arguments: Any) -> Any:
    start = time.process_time()
    result = work(*arguments)
    size = f", {len(result.content) / 2**20:.1f} MB" if hasattr(result, "content") else ""
    print(f"{what:50} {time.process_time() - start:6.1f} s of CPU{size}", flush=True)
    return result


def play_at_once(round_: Any, rng: random.Random) -> None:
    """The rows that saving each result would write."""
    from tournaments.models import Change, Check, Game, Score

    seats = list(round_.seats.order_by("match", "position"))
    tables = list(zip(seats[::2], seats[1::2], strict=True))
    games = Game.objects.bulk_create(Game(match_id=a.match_id, number=1) for a, _b in tables)
    Check.objects.bulk_create(Check(game=game, revision=1, status="plausible") for game in games)
    scores, changes = [], []
    event = round_.stage.event
    for number, (game, table) in enumerate(zip(games, tables, strict=True), 1):
        points = rng.sample(range(17), 2)
        places = [1, 2] if points[0] > points[1] else [2, 1]
        for seat, place, value in zip(table, places, points, strict=True):
            scores.append(Score(game=game, seat=seat, place=place, units=value * 10_000))
        change = Change(olympiad=event.olympiad, event=event, actor=event.olympiad.organiser)
        change.text = "{match}, game {number} ({all}): entered the result."
        change.values = {"match": f"{round_}, table {number}", "number": "1"}
        change.entries = [seat.entry_id for seat in table]
        change.after = {"scores": list(map(str, points)), "places": places, "extras": {}}
        change.after |= {"marks": [], "record": "", "record_seats": []}
        changes.append(change)
    Score.objects.bulk_create(scores)
    Change.objects.bulk_create(changes)


def entered(count: int, extension: str) -> Any:
    from tournaments.files import writing
    from tournaments.files.imports.entries import EntriesImporter
    from tournaments.files.imports.table import Choices
    from tournaments.models import User
    from tournaments.services import events, olympiads

    rng = random.Random(1)
    rows = [["Name", "Rating", "Club"]]
    rows += [[name, rng.randint(800, 2400), f"Club {len(name)}"] for name in made_up_names(count)]
    owner = User.objects.create_user(f"{extension}-{count}")
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    settings = {"game": "generic", "format": "swiss", "rounds_planned": ROUNDS}
    event = events.create_event(owner, olympiad, name="Open", **settings)
    file = (writing.spreadsheet(event, "entries", extension, rows).content, "", Choices())
    timed(
        f"import {count:,} entries from {extension}", EntriesImporter(owner, event).carry_out, *file
    )
    return event


def tables() -> None:
    from tournaments.files.imports.results import MAX_CHANGES, ResultsImporter
    from tournaments.files.imports.table import Choices
    from tournaments.services import rounds

    entered(ENTRIES, "csv")
    entered(ENTRIES, "xlsx")
    event = entered(2 * MAX_CHANGES, "csv")
    importer = ResultsImporter(event.olympiad.organiser, event)
    rounds.seat_next(event.olympiad.organiser, event, publish=True)
    lines = "".join(f"{table},{table % 17},8\n" for table in range(1, MAX_CHANGES + 1))
    file = (f"Table,Score 1,Score 2\n{lines}".encode(), "", Choices())
    timed(f"preview {MAX_CHANGES:,} results", importer.preview, *file)
    timed(f"import {MAX_CHANGES:,} results", importer.carry_out, *file)


def archive() -> None:
    from tournaments.files import exports
    from tournaments.files.archive.importing import import_archive
    from tournaments.files.archive.packing import archive_of
    from tournaments.models import User
    from tournaments.queries.rights import access_to
    from tournaments.services import rounds

    event, rng = entered(PLAYERS, "csv"), random.Random(1)
    owner = event.olympiad.organiser
    for _round in range(ROUNDS):
        play_at_once(rounds.seat_next(owner, event, publish=True), rng)
    size = f"{PLAYERS:,} players, {ROUNDS} rounds"
    file = timed(f"write the archive, {size}", archive_of, owner, event.olympiad)
    other = User.objects.create_user("other")
    copy = timed("import it, as an upload", import_archive, other, file.content).events.get()
    access = access_to(owner, event)
    first, second = (
        timed("standings as csv", exports.standings_file, one, access, "csv")
        for one in (event, copy)
    )
    assert first == second


def main() -> None:
    parts = {"tables": tables, "archive": archive}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
        os.environ.update(FLOCKMASTER_DATA=folder, DATABASE_URL="", REDIS_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
