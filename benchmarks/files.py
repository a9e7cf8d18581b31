"""Time imports and archives of made-up players: `python -m benchmarks.files [PART ...]`."""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

from benchmarks.made_up import ROUNDS, bulk_play, made_up_names, scratch_data

ENTRIES, PLAYERS = 20_000, 10_000


def timed(what: str, work: Callable[..., Any], *arguments: Any) -> Any:
    start = time.process_time()
    result = work(*arguments)
    size = f", {len(result.content) / 2**20:.1f} MB" if hasattr(result, "content") else ""
    print(f"{what:50} {time.process_time() - start:6.1f} s of CPU{size}", flush=True)
    return result


def import_entries(count: int, extension: str) -> Any:
    from tournaments.core.spreadsheets import writing
    from tournaments.events.services import events, olympiads
    from tournaments.files.imports.entries import EntriesImporter
    from tournaments.files.imports.table import Choices
    from tournaments.models import User

    rng = random.Random(1)
    rows = [["Name", "Rating", "Club"]]
    rows += [[name, rng.randint(800, 2400), f"Club {len(name)}"] for name in made_up_names(count)]
    owner = User.objects.create_user(f"organiser-{User.objects.count()}")
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    settings = {"game": "generic", "format": "swiss", "rounds_planned": ROUNDS}
    event = events.create_event(owner, olympiad, name="Open", **settings)
    file = (writing.spreadsheet(event, "entries", extension, rows).content, "", Choices())
    timed(f"import {count:,} entries from {extension}", EntriesImporter(owner, event).apply, *file)
    return event


def tables() -> None:
    from tournaments.files.imports.results import MAX_CHANGES, ResultsImporter
    from tournaments.files.imports.table import Choices
    from tournaments.rounds.services import rounds

    import_entries(ENTRIES, "csv")
    import_entries(ENTRIES, "xlsx")
    event = import_entries(2 * MAX_CHANGES, "csv")
    importer = ResultsImporter(event.olympiad.organiser, event)
    rounds.seat_next(event.olympiad.organiser, event, publish=True)
    lines = "".join(f"{table},{table % 17},8\n" for table in range(1, MAX_CHANGES + 1))
    file = (f"Table,Score 1,Score 2\n{lines}".encode(), "", Choices())
    timed(f"preview {MAX_CHANGES:,} results", importer.preview, *file)
    timed(f"import {MAX_CHANGES:,} results", importer.apply, *file)


def matching() -> None:
    """A third of the names are known, a third are known with the surname first, a third are new."""
    from tournaments.events.services import events
    from tournaments.files.imports.entries import EntriesImporter
    from tournaments.files.imports.table import Choices

    olympiad, third = import_entries(ENTRIES, "csv").olympiad, ENTRIES // 3
    event = events.create_event(olympiad.organiser, olympiad, name="Second", game="generic")
    names = made_up_names(ENTRIES + third)[third:]
    names[:third] = [", ".join(name.split()[::-1]) for name in names[:third]]
    file = ("\n".join(["Name;Club", *(f"{name};Club" for name in names)]).encode(), "", Choices())
    importer = EntriesImporter(olympiad.organiser, event)
    plan = timed(f"preview {ENTRIES:,} names against {ENTRIES:,} people", importer.preview, *file)
    print(f"  {len(plan.questions):,} questions, {len(plan.faults)} faults")
    timed("import them", importer.apply, *file)


def archive() -> None:
    from tournaments.core.permissions import access_to
    from tournaments.files import exports
    from tournaments.files.archive.importing import import_archive
    from tournaments.files.archive.packing import archive_of
    from tournaments.models import User
    from tournaments.rounds.services import rounds

    event, rng = import_entries(PLAYERS, "csv"), random.Random(1)
    owner = event.olympiad.organiser
    for _round in range(ROUNDS):
        bulk_play(rounds.seat_next(owner, event, publish=True), rng)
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
    parts = {"tables": tables, "matching": matching, "archive": archive}
    with scratch_data():
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
