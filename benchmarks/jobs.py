"""Time long jobs and the saves made meanwhile: `python -m benchmarks.jobs [--times N] [JOB...]`.

At `--times 1` the olympiad has 1,000 people and 100 finished events. Each job runs in a new process
with an empty cache. A result is saved five times a second from another process, as beside a worker
or a command, and from another thread of the job's process, as beside the API.
"""

import argparse
import json
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import django
import psutil

from benchmarks.made_up import bulk_play, entered_swiss, made_up_names, scratch_data

PLAYERS, ROUNDS = 30, 5  # in each event
LONGEST_WAIT = 1.0
LARGE = "Large"


def made_up_archive(people: int, events: int) -> bytes:
    """Plays one event, and returns an archive that repeats it with other people."""
    from tournaments.core.spreadsheets.limits import unzipped
    from tournaments.files.archive import format
    from tournaments.files.archive.packing import archive_of
    from tournaments.rounds.services import rounds

    event, rng = entered_swiss(PLAYERS, ROUNDS), Random(1)
    owner = event.olympiad.organiser
    for _round in range(ROUNDS):
        bulk_play(rounds.seat_next(owner, event, publish=True), rng)
    document = json.loads(unzipped(archive_of(owner, event.olympiad).content, None)[format.PART])
    tables = document["tables"]
    one = {
        name: [dict(zip(table["fields"], row, strict=True)) for row in table["rows"]]
        for name, table in tables.items()
    }
    made: dict[str, list] = {
        "olympiad": [one["olympiad"][0] | {"name": LARGE}],
        "people": [
            one["people"][0] | {"uuid": str(uuid4()), "name": f"{name}son"}
            for name in made_up_names(people)
        ],
        "participants": [one["participants"][0] | {"person": n + 1} for n in range(people)],
    }
    repeated = [table for table in format.TABLES if table.name not in made]
    for table in repeated:
        tables[table.name]["rows"] = []
    for number in range(events):
        ids: dict[str, Any] = {
            name: {at: at + number * len(rows) for at in range(1, len(rows) + 1)}
            for name, rows in one.items()
        }
        ids["participants"] = dict(enumerate(rng.sample(range(1, people + 1), PLAYERS), 1))
        ids["accounts"] = {owner.username: owner.username}
        for table in repeated:
            links = format.relinkers(table, ids)
            for values in one[table.name]:
                row = list((values | _own(table.name, values, number)).values())
                for at, relink in links:
                    row[at] = relink(row[at])
                tables[table.name]["rows"].append(row)
    for name, rows in made.items():
        tables[name]["rows"] = [list(row.values()) for row in rows]
    return json.dumps(document).encode()


def _own(table: str, values: dict, number: int) -> dict:
    """Returns the values that differ between the copies of an event, other than plain links."""
    if table == "events":
        return {"name": f"Event {number}"}
    notes = values.keys() & {"reasons", "warnings"}
    return {key: [note[:2] for note in values[key]] for key in notes}


class Jobs:
    """Each method prepares a job, and returns the work to time. They run in this order."""

    def __init__(self, folder: Path, people: int) -> None:
        from tournaments.models import User

        self.folder, self.people = folder, people
        self.owner = User.objects.get(username="organiser")
        self.olympiad: Any = self.owner.olympiads.filter(name=LARGE).last()

    def import_archive(self) -> Callable:
        from tournaments.files.archive.importing import import_archive

        data = (self.folder / "archive.json").read_bytes()
        return lambda: import_archive(self.owner, data, again=True, uploaded=False)

    def export_archive(self) -> Callable:
        from tournaments.files.archive.packing import archive_response

        return lambda: archive_response(self.owner, self.olympiad)

    def award_medals(self) -> Callable:
        from tournaments.awards.services import awards

        return lambda: awards.award_finished(self.owner, self.olympiad)

    def award_title(self) -> Callable:
        from tournaments.awards.queries.titles import main_title
        from tournaments.awards.services import awards

        return lambda: awards.award_title(self.owner, main_title(self.olympiad))

    def reopen_title(self) -> Callable:
        from tournaments.awards.queries.titles import main_title
        from tournaments.awards.services import awards

        return lambda: awards.reopen_title(self.owner, main_title(self.olympiad), "A mistake")

    def anonymise(self) -> Callable:
        from tournaments.people.services.anonymising import anonymise

        listed = self.olympiad.participants.filter(person__anonymised=False)
        return lambda: anonymise(self.owner, listed.exclude(memberships=None).first())

    def import_second_copy(self) -> Callable:
        return self.import_archive()

    def import_people(self) -> Callable:
        from tournaments.events.services import olympiads
        from tournaments.files.imports.people import PeopleImporter

        olympiad = olympiads.create_olympiad(self.owner, name="Lists")
        return self._spreadsheet(PeopleImporter(self.owner, olympiad), self._names("a"))

    def import_entries(self) -> Callable:
        from tournaments.events.services import events, olympiads
        from tournaments.files.imports.entries import EntriesImporter

        olympiad = olympiads.create_olympiad(self.owner, name="Entries")
        event = events.create_event(self.owner, olympiad, name="Open", game="generic")
        return self._spreadsheet(EntriesImporter(self.owner, event), self._names("b"))

    def import_results(self) -> Callable:
        from tournaments.files.imports.results import MAX_CHANGES, ResultsImporter
        from tournaments.rounds.services import rounds

        tables = min(MAX_CHANGES, self.people // 2)
        event = entered_swiss(2 * tables, ROUNDS)
        rounds.seat_next(self.owner, event, publish=True)
        lines = [f"{table},{table % 7 + 9},8" for table in range(1, tables + 1)]
        importer = ResultsImporter(self.owner, event)
        return self._spreadsheet(importer, ["Table,Score 1,Score 2", *lines])

    def delete_olympiad(self) -> Callable:
        from tournaments.events.services import olympiads
        from tournaments.jobs.services.jobs import run_job

        olympiad = self.owner.olympiads.get(name="Entries")

        def delete() -> None:
            olympiads.delete_olympiad(self.owner, olympiad)
            for job in self.owner.jobs.all():
                run_job(job.pk)

        return delete

    def _names(self, ending: str) -> list[str]:
        return ["Name,Club", *(f"{name}{ending}x,Ely" for name in made_up_names(self.people))]

    def _spreadsheet(self, importer: Any, lines: list[str]) -> Callable:
        from tournaments.files.imports.table import Choices

        file = ("\n".join(lines).encode(), "", Choices())
        return lambda: importer.apply(*file, importer.preview(*file).fingerprint)


JOBS = [name for name in vars(Jobs) if not name.startswith("_")]


@contextmanager
def repeating(step: Callable[[], float], seconds: float) -> Iterator[list[float]]:
    """Calls `step` in a thread while the block runs, and collects what it returns."""
    found: list[float] = []
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(seconds):
            found.append(step())

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield found
    finally:
        alive = thread.is_alive()
        stop.set()
        thread.join()
    if not alive:
        raise RuntimeError("A save failed.")


def saver(match_id: int) -> Callable[[], float]:
    """Returns a function that corrects this match's result, and returns how long that took."""
    from tournaments.models import Match
    from tournaments.results.services.results import save_game
    from tournaments.rules.entered_results import EnteredResult

    match = Match.objects.get(pk=match_id)
    owner = match.round.stage.event.olympiad.organiser

    def save() -> float:
        start = time.perf_counter()
        revision = match.games.values_list("revision", flat=True).first()
        scores = (Decimal(2 + (revision or 0) % 2), Decimal(9))
        save_game(owner, match, 1, EnteredResult(scores=scores), revision)
        return time.perf_counter() - start

    save()
    return save


def run_one(name: str, folder: Path, people: int, match: int, pipe: Any) -> None:
    django.setup()
    from flockmaster.processes.web import SWITCH_SECONDS
    from tournaments.core.cache import clear_all

    sys.setswitchinterval(SWITCH_SECONDS)  # as the web server does, where saves share a process
    work, save, process = getattr(Jobs(folder, people), name)(), saver(match), psutil.Process()
    clear_all()
    pipe.send("ready")
    start = time.perf_counter()
    with repeating(save, 0.2) as waits, repeating(lambda: process.memory_info().rss, 0.02) as sizes:
        work()
    pipe.send((time.perf_counter() - start, max(sizes, default=0), max(waits, default=0)))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=float, default=10, help="the size (default: 10)")
    parser.add_argument("jobs", nargs="*", help=f"any of: {', '.join(JOBS)}")
    asked = parser.parse_args()
    people, events, longest = int(1000 * asked.times), int(100 * asked.times), 0.0
    with scratch_data() as folder:
        from tournaments.rounds.services import rounds

        Path(folder, "archive.json").write_bytes(made_up_archive(people, events))
        live = entered_swiss(PLAYERS, ROUNDS)
        seated = rounds.seat_next(live.olympiad.organiser, live, publish=True)
        own, theirs = seated.matches.all()[:2]
        print(f"{people:,} people, {events:,} events of {PLAYERS} players and {ROUNDS} rounds")
        print(f"{'':20}{'time':>9}{'memory':>10}  longest save: other process, same process")
        for name in asked.jobs or JOBS:
            spawn, save = multiprocessing.get_context("spawn"), saver(own.pk)
            pipe, child_end = spawn.Pipe()
            arguments = (name, Path(folder), people, theirs.pk, child_end)
            (child := spawn.Process(target=run_one, args=arguments)).start()
            child_end.close()
            pipe.recv()
            with repeating(save, 0.2) as waits:
                seconds, size, inside = pipe.recv()
            child.join()
            outside = max(waits, default=0)
            print(
                f"{name:20}{seconds:7.1f} s{size / 2**20:7.0f} MB{outside:27.2f} s{inside:12.2f} s",
                flush=True,
            )
            longest = max(longest, outside, inside)
    return longest <= LONGEST_WAIT


if __name__ == "__main__":
    sys.exit(not main())
