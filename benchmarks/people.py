"""Time duplicates and the pages about people, on made-up names: `python -m benchmarks.people`."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from datetime import date
from datetime import time as clock
from functools import partial

import django

from tournaments.rules.duplicates import likely_duplicates

PLAYERS, ROUNDS = 1000, 9
SYLLABLES = [start + vowel for start in "bcdfghjklmnprstvwz" for vowel in "aeiou"]


def made_up_names(count: int) -> list[str]:
    """As in life, a few given names and surnames are very common."""
    rng = random.Random(1)
    given = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(1500)]
    family = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) for _ in range(12_000)]
    names: dict[str, None] = {}
    while len(names) < count:
        words = (pool[int(len(pool) * rng.random() ** 3)] for pool in (given, family))
        names[" ".join(words)] = None
    return list(names)


def report(what: str, work: Callable[[], object], before: Callable[[], object] = tuple) -> None:
    seconds = []
    for _ in range(3):
        before()
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    print(f"{what:50} {sorted(seconds)[1] * 1000:6.0f} ms of CPU")


def pages() -> None:
    from django.core.cache import cache
    from django.core.management import call_command
    from django.test import Client

    from tournaments.models import Game, Match, Round, Score, Seat, Starter, User
    from tournaments.services import anonymising, entries, events, olympiads, schedule

    call_command("migrate", verbosity=0)
    owner = User.objects.create_user("owner")
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    field = [entries.NewEntry(name) for name in made_up_names(PLAYERS)]
    for name in ("Other", "Open"):
        event = events.create_event(owner, olympiad, name=name, game="generic", format="swiss")
        entered = entries.add_entries(owner, event, field)
        schedule.add_session(owner, event, day=date(2031, 1, 1), start=clock(9), end=clock(17))
    stage, rng = event.stages.get(), random.Random(1)
    Starter.objects.bulk_create(Starter(stage=stage, entry=e, seed=e.pk) for e in entered)
    for number in range(1, ROUNDS + 1):
        round_ = Round.objects.create(stage=stage, number=number, published=True)
        matches = Match.objects.bulk_create(Match(round=round_) for _ in range(PLAYERS // 2))
        games = Game.objects.bulk_create(Game(match=match, number=1) for match in matches)
        seats = Seat.objects.bulk_create(
            Seat(round=round_, match=matches[n // 2], position=n % 2, entry=entry)
            for n, entry in enumerate(rng.sample(entered, PLAYERS))
        )
        Score.objects.bulk_create(
            Score(game=games[n // 2], seat=seat, place=1 + n % 2) for n, seat in enumerate(seats)
        )
    client = Client(headers={"host": "localhost"})
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")

    def visit(path: str) -> None:
        assert client.get(path).status_code == 200

    here = f"/olympiads/{olympiad.pk}"
    for path in (f"{here}/people/", f"{here}/schedule/", f"{here}/ratings/", "/people/1/"):
        report(f"{path}, uncached", partial(visit, path), cache.clear)
        report(f"{path}, cached", partial(visit, path))
    people = iter(olympiad.participants.all())
    report("anonymising", lambda: anonymising.anonymise(owner, next(people)))


def main() -> None:
    for count in (5000, 10_000, 20_000):
        names = dict(enumerate(made_up_names(count)))
        report(f"duplicates among {count:,}", partial(likely_duplicates, names))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Never the data or the cache of a real site.
        os.environ.update(FLOCKMASTER_DATA=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
        django.setup()
        pages()


if __name__ == "__main__":
    main()
