"""Time the hall's pages in the middle of a large round: `python -m benchmarks.hall`."""

import os
import random
import tempfile
from functools import partial
from typing import Any

import django

from benchmarks.people import PLAYERS, ROUNDS, made_up_names, report


def last_round() -> Any:
    """In it, a third of the tables are done, a third have reported, and a third are out."""
    from tournaments import models
    from tournaments.models.reports import Report
    from tournaments.rules.slips import Slip
    from tournaments.services import entries, events, olympiads

    owner = models.User.objects.create_user("owner")
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    settings = {"game": "battle-sheep", "format": "swiss", "games_per_match": 1}
    event = events.create_event(owner, olympiad, name="Open", **settings)
    field = entries.add_entries(owner, event, list(map(entries.NewEntry, made_up_names(PLAYERS))))
    stage, rng = event.stages.get(), random.Random(1)
    rows: list[Any] = [models.Starter(stage=stage, entry=e, seed=e.pk) for e in field]
    for number in range(1, ROUNDS + 1):
        round_ = stage.rounds.create(number=number, published=True)
        rng.shuffle(field)
        for table, pair in enumerate(zip(field[::2], field[1::2], strict=True), 1):
            match = models.Match(round=round_, table=table)
            seats = [
                models.Seat(round=round_, match=match, entry=entry, position=position)
                for position, entry in enumerate(pair)
            ]
            rows += [match, *seats]
            if number < ROUNDS or table % 3 == 0:
                rows.append(game := models.Game(match=match, number=1))
                rows += [models.Score(game=game, seat=s, place=s.position + 1) for s in seats]
            elif table % 3 == 1:
                said = {"result": Slip(places=(1, 2)).as_json(), "lineup": [e.pk for e in pair]}
                rows.append(Report(match=match, number=1, entry=pair[0], revision=0, **said))
    for model in (models.Starter, models.Match, models.Seat, models.Game, models.Score, Report):
        model.objects.bulk_create(row for row in rows if isinstance(row, model))
    return round_


def pages() -> None:
    from django.core.cache import cache
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    call_command("migrate", verbosity=0)
    round_ = last_round()
    event, match = round_.stage.event, round_.matches.first()
    client = Client(headers={"Host": "localhost", "X-Seen": "nothing"})
    client.force_login(event.olympiad.organiser, "django.contrib.auth.backends.ModelBackend")

    def get(url: str) -> None:
        if (status := client.get(url).status_code) != 200:
            raise RuntimeError(f"{url} answered {status}")

    seat = match.seats.first()
    pages = dict.fromkeys(("desk", "hall", "projector", "print-standings"), (event.pk,))
    pages |= dict.fromkeys(("print-slips", "print-names", "print-tables"), (round_.pk,))
    urls = {name: reverse(name, args=args) for name, args in pages.items()} | {
        "print-crosstable": reverse("print-crosstable", args=[event.pk]),
        "slip": reverse("slip-seat", args=[match.secret, seat.entry_id]),
        "find-seat": f"{reverse('find-seat', args=[event.olympiad_id])}?name={made_up_names(1)[0]}",
    }
    for name, url in urls.items():
        report(f"{name}, nothing cached", partial(get, url), cache.clear)
        report(f"{name}, cached", partial(get, url))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(FLOCKMASTER_DATA=folder, DJANGO_SETTINGS_MODULE="flockmaster.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        pages()
