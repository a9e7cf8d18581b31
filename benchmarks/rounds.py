"""Seats a large Swiss through the services, and opens the arbiter's pages, on a fresh database.

python -m benchmarks.rounds [PLAYERS] [ROUNDS]
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import django


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what:<28}{time.process_time() - start:7.2f} s of CPU")


def enter_results(round_: Any, dice: Random) -> None:
    """Straight into the tables: entering results is not what is measured here."""
    from tournaments.models import Game, Score
    from tournaments.services.changes import touch

    games = Game.objects.bulk_create(Game(match=match, number=1) for match in round_.matches.all())
    won = {game.match_id: (game, dice.randrange(2)) for game in games}
    Score.objects.bulk_create(
        Score(game=won[match][0], seat_id=seat, place=1 + (position != won[match][1]))
        for seat, match, position in round_.seats.exclude(match=None).values_list(
            "id", "match_id", "position"
        )
    )
    touch(round_.stage.event)


def measure(players: int, count: int) -> None:
    from django.core.cache import cache
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    from tournaments.models import User
    from tournaments.services import drafts, entries, events, olympiads, rounds

    call_command("migrate", verbosity=0)
    owner, dice = User.objects.create_user("arbiter"), Random(1)
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    event = events.create_event(owner, olympiad, name="Open", game="generic", format="swiss")
    added = entries.add_entries(owner, event, [entries.NewEntry(f"P {n}") for n in range(players)])
    for number in range(1, count + 1):
        with timed(f"seat round {number}"):
            round_ = rounds.seat_next(owner, event, publish=number < count, play_on=True)
        if round_.published:
            enter_results(round_, dice)
    with timed("swap two players"):
        drafts.swap(owner, round_, added[0].pk, added[-1].pk)
    client = Client(SERVER_NAME="localhost")
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    client.get(reverse("about", args=[event.pk]))  # loads the routes and templates
    pages = {"players": event, "manage-entry": added[0], "round": round_}
    for name, row in (pages | {"seat-by-hand": event, "event-order": event}).items():
        cache.clear()
        with timed(f"page {name}, uncached"):
            assert client.get(reverse(name, args=[row.pk])).status_code == 200


def main() -> None:
    players, count = map(int, [*sys.argv[1:], *["1000", "9"][len(sys.argv) - 1 :]])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(FLOCKMASTER_DATA=folder, DJANGO_SETTINGS_MODULE="flockmaster.settings")
        for server in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(server, None)
        django.setup()
        measure(players, count)


if __name__ == "__main__":
    main()
