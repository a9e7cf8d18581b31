"""Time the pages of awards for 2,000 made-up people in 100 events: `python -m benchmarks.awards`.

It uses the laptop set-up's database and cache, in a temporary folder.
"""

import random
import sys
from datetime import date
from functools import partial
from typing import Any

from benchmarks.made_up import report, scratch_data
from benchmarks.pentamind import PEOPLE, TARGET_SECONDS, made_up_events

EVENTS_A_PERSON = 10
CACHED_SECONDS = 0.5


def made_up_olympiad() -> Any:
    from tournaments.accounts.services import accounts
    from tournaments.awards.services import groups
    from tournaments.events.services import events, olympiads
    from tournaments.models import Entry, Member, Participant, Person

    rng, owner = random.Random(1), accounts.create_account("benchmark", None)
    olympiad = olympiads.create_olympiad(owner, name="Benchmark")
    people = Person.objects.bulk_create(
        Person(organiser=owner, name=f"P {n}", born=date(rng.randint(1950, 2018), 1, 1)).keyed()
        for n in range(PEOPLE)
    )
    participants = Participant.objects.bulk_create(
        Participant(olympiad=olympiad, person=one, country=f"C {one.pk % 40}") for one in people
    )
    for made in made_up_events(EVENTS_A_PERSON):
        kind = {"discipline": made.discipline, "category": made.category, "long": made.long}
        event = events.create_event(owner, olympiad, name=f"E {made.id}", game="generic", **kind)
        entries = Entry.objects.bulk_create(
            Entry(event=event, imported_rank=placing.rank) for placing in made.order
        )
        Member.objects.bulk_create(
            Member(event=event, entry=entry, participant=participants[placing.entry])
            for entry, placing in zip(entries, made.order, strict=True)
        )
    olympiad.events.update(elsewhere=True)
    day = date(2026, 8, 20)
    groups.create_group(owner, olympiad, name="Juniors", max_age=17, age_on=day)
    groups.create_group(owner, olympiad, name="Seniors", min_age=60, age_on=day)
    return olympiad


def measure() -> bool:
    from django.test import Client
    from django.urls import reverse

    from tournaments.awards.queries.titles import main_title
    from tournaments.awards.services import awards
    from tournaments.core.cache import clear_all
    from tournaments.core.changes import renew_version

    olympiad, client = made_up_olympiad(), Client(SERVER_NAME="localhost")
    owner, event = olympiad.organiser, olympiad.events.first()
    someone = olympiad.participants.last()

    def get(name: str, row: Any = olympiad) -> None:
        status = client.get(reverse(name, args=[row.pk])).status_code
        if status != 200:
            raise RuntimeError(f"{name} returned {status}")

    ranking = partial(get, "pentamind")
    ranking()
    report("Pentamind, nothing cached", ranking, clear_all, runs=3)
    fresh = report("Pentamind, after a change to one event", ranking, partial(renew_version, event))
    cached = [
        report("Pentamind, unchanged", ranking),
        report("One person's scores", partial(get, "pentamind-scores", someone)),
        report("Medals by event", partial(get, "medals")),
        report("Medals by person", partial(get, "medals-by-person")),
        report("Medals by country", partial(get, "medals-by-country")),
    ]
    report("Awarding every event", partial(awards.award_finished, owner, olympiad), runs=1)
    report(
        "Awarding the Pentamind", partial(awards.award_title, owner, main_title(olympiad)), runs=1
    )
    report("Pentamind as awarded, after a change", ranking, partial(renew_version, olympiad))
    return fresh < TARGET_SECONDS and max(cached) < CACHED_SECONDS


if __name__ == "__main__":
    with scratch_data():
        sys.exit(not measure())
