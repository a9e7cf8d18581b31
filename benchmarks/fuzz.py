"""Feeds damaged and oversized input to each parser, which must read it or refuse it with a message.

Run as `python -m benchmarks.fuzz [--inputs N] [--seed N] [--keep FOLDER] [PARSER ...]`, on Linux.
It exits with 1 if any input raises another exception, or exceeds the cap on time or memory.
To add a parser, list it in `parsers`.
"""

import argparse
import io
import multiprocessing
import signal
import sys
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.made_up import scratch_data

SECONDS = 20  # of CPU, for one input
MEMORY = 2 * 2**30  # of address space, for one parser's process
PIECES = [
    *(mark.encode() for mark in " \t\n\r\0,;|:\"'()[]{}-+=?/#.½²٣一轮Ã\ufeff\u202e\U0001f411"),
    *(b"   ", b"\xff", b"\x81", b"0", b"1", b"-1", b"1e99", b"9" * 5000, b"NaN", b"1 ", b"1. "),
    *(b"Round 2", b"bye", b"Total", b"Name", b"sep=", b"31/02/2011", b"99999", b"&#0;", b"<a>"),
]
# Repeated to great lengths, these make a careless regular expression or loop quadratic.
FILLERS = [b" ", b"1", b"a", b"\n", b"a,", b"1 ", b"a  ", b"(", b"-", b'"', "é".encode(), b"1\n"]

PEOPLE = [
    "Spring Open\n\nRk.;Name;Rtg;Club;Born;TB1;Status\n1;Lowe, Ada;1850;Otley;25/3/11;4,5;paid\n"
    "=;Zoë Müller;;York;2011-03-25;4½;\n\nTie Break1: points (game-points)\n",
    "Team\tPlayer 1\tPlayer 2\tGrade\nOwls\tAda\tBen\t120\nTotal\t2\n",
    "1.您的姓名（必填）,Child's name,Email / 邮箱\n李娜,Cy Ward,cy@example.org\n",
    "Results\n1 Ada Lowe 4.5\n2= Ben Abbott 3\n2= Cy Ward 3\n",
    "; EV[Spring]\n; Pl Name          Rk Co  MMS\n   1 Lowe Ada      2d UK   32  2+/w0\n",
    "1\tAda Lowe\tOtley\t1850\n2\tBen Abbott\tYork\t1700\n",
]
RESULTS = [
    "Round 1\nBo.\tWhite\tPts.\tResult\tPts.\tBlack\n1\tAda\t0\t½ - ½\t0\tBen\n"
    "2\tCy\t0\t+ - -\t0\tDi\n3\tEve\t0\t0\t\tnot paired\n",
    "Round,Game,Player 1,Player 2,Score 1,Score 2,Note 1\n1,1,Ada,Ben,16,14.5,resigned\n",
    "Winner;Winners Score;Opponent;Opponents Score\nBen;455;Ada;390\n",
    "Table,Place 1,Place 2,Result\n1,1,2,1-0\n2,,,3:-1\n",
]


class Parser(NamedTuple):
    read: Callable[[bytes], object]  # raises `Refused`, or one of the games' own errors
    samples: Sequence[bytes]
    limit: int  # the size of the largest input that it takes


def parsers() -> dict[str, Parser]:
    """Needs a database, in which it makes an olympiad."""
    from benchmarks.records import random_game
    from games import record, registry
    from games.birds import Deck, deck
    from games.birds.selfplay import self_play
    from games.sheep import Pasture
    from tournaments.playing.spreadsheets import MAX_BYTES

    cards, names = Deck.practice().text, ["Ada", "Ben"]
    decks, pastures = (registry.get(game).kits for game in ("angry-birds", "battle-sheep"))
    sheep = [random_game(seed).record(names).encode() for seed in range(4)]
    birds = [self_play(seed=seed).record(names).encode() for seed in range(4)]
    tiles = [Pasture.random(seed, 8).text.encode() for seed in range(4)]
    return {
        **table_parsers(),
        "sheep-record": Parser(verify, sheep, record.MAX_BYTES),
        "birds-record": Parser(verify, birds, record.MAX_BYTES),
        "deck-text": Parser(partial(read_text, decks), [cards.encode()], deck.MAX_BYTES),
        "deck-file": Parser(partial(read_upload, decks), with_workbook([cards]), MAX_BYTES),
        "pasture": Parser(partial(read_text, pastures), tiles, record.MAX_BYTES),
    }


def table_parsers() -> dict[str, Parser]:
    from django.conf import settings

    from tests.support.trf import SWISS
    from tournaments.entries.services.entries import NewEntry, add_entries
    from tournaments.events.services import events, olympiads
    from tournaments.files.imports import entries, people, ranking, results, trf
    from tournaments.models import User
    from tournaments.rounds.services import rounds

    def names_box(data: bytes) -> None:
        importer = entries.NamesImporter(owner, empty, namesakes=False, later=False)
        preview(importer, data, separator="tab" if b"\t" in data else "none")

    owner = User.objects.create_user("fuzz")
    olympiad = olympiads.create_olympiad(owner, name="Fuzz")
    swiss = {"game": "generic", "format": "swiss", "rounds_planned": 3}
    empty, seated = (events.create_event(owner, olympiad, name=name, **swiss) for name in "AB")
    add_entries(owner, seated, [NewEntry(name) for name in ("Ada", "Ben", "Cy", "Di", "Eve")])
    ids = list(seated.entries.order_by("id").values_list("id", flat=True))
    rounds.seat_next(owner, seated, publish=True, tables=[ids[:2], ids[2:4]])
    lists, limit = with_workbook(PEOPLE), settings.UPLOAD_LIMIT
    importers = {
        "people": (people.PeopleImporter(owner, olympiad), lists),
        "entries": (entries.EntriesImporter(owner, empty), lists),
        "ranking": (ranking.RankingImporter(owner, empty), lists),
        "results": (results.ResultsImporter(owner, seated), with_workbook(RESULTS)),
        "trf": (trf.TrfImporter(owner, olympiad), [SWISS.encode()]),
    }
    return {
        name: Parser(partial(preview, importer), samples, limit)
        for name, (importer, samples) in importers.items()
    } | {"names-box": Parser(names_box, lists[:-1], limit)}


def with_workbook(texts: Sequence[str]) -> list[bytes]:
    """Returns the texts, and then the first of them as an XLSX file."""
    from tournaments.core.spreadsheets.reading import read_table
    from tournaments.core.spreadsheets.writing import spreadsheet

    rows = read_table(texts[0].encode())
    width = max(map(len, rows))
    book = spreadsheet("", "sheet", "xlsx", [[*row, *[""] * width][:width] for row in rows])
    return [*(text.encode() for text in texts), book.content]


def preview(importer: Any, data: bytes, separator: str = "") -> None:
    from tournaments.files.imports.plan import RefusedRows
    from tournaments.files.imports.table import Choices

    plan = importer.preview(data, "", Choices(separator=separator))
    if not plan.is_valid:
        raise plan.refusal or RefusedRows(plan.faults)


def verify(data: bytes) -> None:
    from games import registry
    from tournaments.core.errors import Refused

    if fault := registry.verify(data).fault:
        raise Refused(fault.message)


def read_text(equipment: Any, data: bytes) -> None:
    equipment.picture(equipment.read(data.decode(errors="replace")))


def read_upload(equipment: Any, data: bytes) -> None:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from tournaments.playing.spreadsheets import text_of_upload

    text_of_upload(equipment, SimpleUploadedFile("file", data))


def outcome(parser: Parser, data: bytes) -> str:
    """Returns "read" or "refused", and lets any other exception through."""
    from games.parts import KitError
    from tournaments.core.errors import Refused

    try:
        parser.read(data)
    except (Refused, KitError) as refusal:
        if not str(refusal).strip():
            raise
        return "refused"
    return "read"


def mutated(data: bytes, chance: Random) -> bytes:
    if data.startswith(b"PK") and chance.random() < 0.9:
        with suppress(zipfile.BadZipFile):
            return _with_a_mutated_part(data, chance)
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 2, 5, 30])
        source = chance.randint(0, len(data))
        lines = data.splitlines(keepends=True) or [b""]
        new = chance.choice(
            [
                b"",
                chance.randbytes(1),
                data[source : source + chance.randint(1, 9)],
                chance.choice(lines),
                *chance.choices(PIECES, k=3),
            ]
        )
        data = data[:start] + new + data[end:]
    return data


def _with_a_mutated_part(data: bytes, chance: Random) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        chosen = chance.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            new.writestr(
                name, mutated(old.read(name), chance) if name == chosen else old.read(name)
            )
    return out.getvalue()


def enlarged(parser: Parser, chance: Random) -> bytes:
    """Returns a sample with one long run, with many copies of a line, or with many long lines."""
    data = chance.choice([sample for sample in parser.samples if not sample.startswith(b"PK")])
    room, lines = parser.limit - len(data), data.splitlines(keepends=True)
    at = chance.randrange(len(lines))
    line, filler = lines[at], chance.choice(FILLERS)
    run = min(chance.choice([0, 0, 200, 60_000, 120_000, room]), room)
    cut = chance.randrange(len(line))
    line = line[:cut] + filler * (run // len(filler)) + line[cut:]
    copies = min(chance.choice([1, 49_990]), max(room // len(line), 1))
    return b"".join([*lines[:at], line * copies, *lines[at + 1 :]])


def inputs(parser: Parser, count: int, chance: Random) -> Iterator[bytes]:
    for number in range(1, count + 1):
        if number % 100:
            yield mutated(chance.choice(parser.samples), chance)
        else:
            yield enlarged(parser, chance)


class OutOfTime(BaseException):
    pass


def _out_of_time(*_frame: object) -> None:
    raise OutOfTime


def fuzz(name: str, parser: Parser, options: argparse.Namespace) -> None:
    """Runs in a process of its own, and exits with 1 if an input fails."""
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, _out_of_time)
    counts: Counter[str] = Counter()
    slowest = (0.0, 0, b"")
    for number, data in enumerate(inputs(parser, options.inputs, Random(f"{options.seed}{name}"))):
        start = time.process_time()
        # Code in C may never look at the timer's signal. The kernel then ends the process.
        resource.setrlimit(resource.RLIMIT_CPU, (int(start) + 2 * SECONDS, resource.RLIM_INFINITY))
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            counts[outcome(parser, data)] += 1
        except (Exception, OutOfTime):
            counts["failed"] += 1
            print(f"{name}, input {number}: {data[:200]!r}\n{traceback.format_exc(-3)[-1500:]}")
            _keep(options.keep, f"{name}-{number}", data)
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, (time.process_time() - start, number, data))
    seconds, number, data = slowest
    _keep(options.keep, f"{name}-slowest", data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{name:13} {counts['read']:6} read {counts['refused']:6} refused {counts['failed']:3} "
        f"failed in {time.process_time():3.0f} s, {peak:4} MB; slowest {seconds:5.2f} s "
        f"(input {number}, {len(data):,} bytes)"
    )
    sys.exit(bool(counts["failed"]))


def _keep(folder: Path | None, name: str, data: bytes) -> None:
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def main() -> int:
    from django.db import connections

    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("names", nargs="*", metavar="PARSER")
    arguments.add_argument("--inputs", type=int, default=2000, help="for each parser")
    arguments.add_argument("--seed", type=int, default=1)
    arguments.add_argument("--keep", type=Path, help="a folder for the failed and slowest inputs")
    options, failed = arguments.parse_args(), False
    with scratch_data():
        known = parsers()
        if unknown := set(options.names) - set(known):
            arguments.error(f"no parser {min(unknown)}; choose from {', '.join(known)}")
        connections.close_all()
        for name in options.names or known:
            child = multiprocessing.get_context("fork").Process(
                target=fuzz, args=(name, known[name], options)
            )
            child.start()
            child.join()
            if (child.exitcode or 0) < 0:
                print(f"{name} was ended by {signal.Signals(-(child.exitcode or 0)).name}")
            failed |= child.exitcode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
