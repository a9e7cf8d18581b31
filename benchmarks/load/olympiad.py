"""A made-up olympiad in full swing: 1,000 people and 100 events, or a multiple of that."""

from random import Random
from typing import Any

from benchmarks.made_up import bulk_play, made_up_names

PEOPLE, FINISHED = 1000, 88
LIVE_FIELDS = [84] * 10 + [80] * 2  # everyone is in one, and nobody has a bye
FINISHED_FIELDS = (16, 24, 32, 40, 48, 80)
ROUND = 4  # of the live events
DISCIPLINES, CATEGORIES, COUNTRIES = 40, 6, 40


def build(scale: int = 1) -> None:
    """Write it to the site's database. Every fourth event is at tables of four."""
    from flockmaster.storage import snapshots
    from tournaments.awards.services import awards
    from tournaments.core.signals import round_seating
    from tournaments.events.services import olympiads
    from tournaments.models import User

    round_seating.disconnect(snapshots.before_round)
    rng, names = Random(1), made_up_names(PEOPLE * scale)
    owner, _new = User.objects.get_or_create(username="organiser")
    olympiad = olympiads.create_olympiad(owner, name="Made-up olympiad")
    for number in range(FINISHED * scale):
        players = rng.sample(names, rng.choice(FINISHED_FIELDS))
        event = made_up_event(olympiad, number, players, rounds=4, live=False)
        _play(event, 4, rng)
        awards.award_event(owner, event)
    rng.shuffle(names)
    for number, size in enumerate(LIVE_FIELDS * scale, FINISHED * scale):
        event = made_up_event(
            olympiad, number, [names.pop() for _ in range(size)], rounds=6, live=True
        )
        _play(event, ROUND - 1, rng)
        next_round(event)


def made_up_event(olympiad: Any, number: int, players: list[str], rounds: int, live: bool) -> Any:
    """The live events and a fifth of the others are Battle Sheep, and so share one rating list."""
    from tournaments.entries.services import entries
    from tournaments.events.services import events

    discipline = number % DISCIPLINES
    event = events.create_event(
        olympiad.organiser,
        olympiad,
        name=f"Event {number + 1}",
        game="battle-sheep" if live or number % 5 == 0 else "generic",
        discipline=f"Game {discipline + 1}",
        category=f"Category {discipline % CATEGORIES + 1}",
        long=number % 3 == 0,
        format="swiss",
        table_size=4 if number % 4 == 0 else 2,
        games_per_match=1,
        rounds_planned=rounds,
        seed=number,
    )
    new = [entries.NewEntry(name, country=_country(name)) for name in players]
    entries.add_entries(olympiad.organiser, event, new)
    return event


def _country(name: str) -> str:
    return f"Country {sum(name.encode()) % COUNTRIES + 1}"


def _play(event: Any, rounds: int, rng: Random) -> None:
    for _round in range(rounds):
        bulk_play(next_round(event), rng)


def next_round(event: Any) -> Any:
    from tournaments.rounds.services import rounds

    return rounds.seat_next(event.olympiad.organiser, event, publish=True)
