"""What the benchmarks share: made-up people and events, a temporary site, and timing.

The benchmarks import the site inside functions, because `scratch_data` must set Django up first.
"""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.management import call_command

ROUNDS = 9
SYLLABLES = [start + vowel for start in "bcdfghjklmnprstvwz" for vowel in "aeiou"]


@contextmanager
def scratch_data() -> Iterator[str]:
    """Set Django up on a new laptop database, never on the data or the cache of a real site."""
    from django.db import connections

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(FLOCKMASTER_DATA=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        yield folder
        connections.close_all()


def cpu_seconds(
    work: Callable[[], object], before: Callable[[], object] = tuple, runs: int = 3
) -> float:
    """Return the median CPU time of `work`, calling `before` ahead of each run."""
    seconds = []
    for _ in range(runs):
        before()
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return statistics.median(seconds)


def report(what: str, work: Callable[[], object], *args: Any, **options: Any) -> float:
    seconds = cpu_seconds(work, *args, **options)
    print(f"{what:52} {seconds * 1000:6.0f} ms of CPU", flush=True)
    return seconds


def made_up_names(count: int) -> list[str]:
    """As in life, a few given names and surnames are very common."""
    rng = Random(1)
    given = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(1500)]
    family = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) for _ in range(12_000)]
    names: dict[str, None] = {}
    while len(names) < count:
        words = (pool[int(len(pool) * rng.random() ** 3)] for pool in (given, family))
        names[" ".join(words)] = None
    return list(names)


def entered_swiss(players: int, rounds_planned: int, olympiad: Any = None) -> Any:
    """A Swiss of Battle Sheep for two, with its players entered and no round yet."""
    from tournaments.entries.services import entries
    from tournaments.events.services import events, olympiads
    from tournaments.models import User

    if olympiad is None:
        owner, _new = User.objects.get_or_create(username="organiser")
        olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    settings = {"format": "swiss", "games_per_match": 1, "rounds_planned": rounds_planned}
    owner = olympiad.organiser
    event = events.create_event(owner, olympiad, name="Open", game="battle-sheep", **settings)
    entries.add_entries(owner, event, list(map(entries.NewEntry, made_up_names(players))))
    return event


def large_swiss(players: int, olympiad: Any = None) -> Any:
    """Play nine rounds, then seat a tenth and return it."""
    from tournaments.rounds.services import rounds

    event, rng = entered_swiss(players, ROUNDS + 1, olympiad), Random(1)
    for _round in range(ROUNDS):
        bulk_play(rounds.seat_next(event.olympiad.organiser, event, publish=True), rng)
    return rounds.seat_next(event.olympiad.organiser, event, publish=True)


def bulk_play(round_: Any, rng: Random, every: int = 1) -> None:
    """Bulk-create the rows that saving a result at every `every`th table would write."""
    from tournaments.core.changes import renew_version
    from tournaments.models import Change, Check, Game, Score

    seats = round_.seats.exclude(match=None).order_by("match", "position")
    tables = [list(table) for _match, table in groupby(seats, lambda seat: seat.match_id)][::every]
    games = Game.objects.bulk_create(Game(match_id=table[0].match_id, number=1) for table in tables)
    Check.objects.bulk_create(Check(game=game, revision=1, status="plausible") for game in games)
    scores, changes = [], []
    event = round_.stage.event
    for number, (game, table) in enumerate(zip(games, tables, strict=True), 1):
        points = rng.sample(range(2, 17), len(table))
        places = [1 + sum(other > value for other in points) for value in points]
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
    renew_version(event)
