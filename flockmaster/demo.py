"""A made-up olympiad to explore. Its people are invented, and its games played at random."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import time
from random import Random

from django.db import transaction
from django.utils import timezone

from games.birds import self_play
from games.sheep import Board, Pasture
from tournaments.accounts.services import accounts
from tournaments.entries.services import entries
from tournaments.events.services import events, olympiads
from tournaments.models import Event, Match, Official, Olympiad, Role, User
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import checks, results
from tournaments.rounds.services import rounds
from tournaments.rules.entered_results import EnteredResult
from tournaments.schedule import services as schedule

NAME = "Meadow Games (made-up demo)"
PEOPLE = (
    ("Amara Fenwick", "Hilltop Club", "Nigeria"),
    ("Björn Hollin", "Riverside", "Sweden"),
    ("Carmen Aldecoa", "Hilltop Club", "Spain"),
    ("Devi Ramanan", "Old Mill", "India"),
    ("Emil Kowarski", "Riverside", "Poland"),
    ("Fumiko Arai", "Old Mill", "Japan"),
    ("Gareth Pell", "Hilltop Club", "Wales"),
    ("Hélène Brisac", "Riverside", "France"),
    ("Idris Tamm", "Old Mill", "Estonia"),
    ("June Okoro", "Hilltop Club", "Nigeria"),
    ("Kaspar Lind", "Riverside", "Estonia"),
    ("Lucía Ferrán", "Old Mill", "Spain"),
)


@transaction.atomic
def make_demo() -> Olympiad:
    """Create the demo, once. The site's first account owns it, even if that is created later."""
    host = accounts.demo_host()
    if made := host.olympiads.first():
        return made
    olympiad = olympiads.create_olympiad(host, name=NAME)
    if first := accounts.with_passwords().order_by("id").first():
        Official.objects.get_or_create(olympiad=olympiad, user=first, role=Role.OWNER)
    chance = Random(2)
    sheep = _event(host, olympiad, "Battle Sheep Open", 8, "battle-sheep", games_per_match=2)
    _sheep(host, sheep, chance)
    birds = {"format": "swiss", "table_size": 3, "rounds_planned": 3}
    cup = _event(host, olympiad, "Card Battle Cup", 12, "angry-birds", **birds)
    _birds(host, cup, chance)
    for event, start, end in ((cup, time(10), time(13)), (sheep, time(14), time(18))):
        when = {"day": timezone.localdate(), "start": start, "end": end}
        schedule.add_session(host, event, room="Main hall", **when)
    return olympiad


def _event(
    host: User, olympiad: Olympiad, name: str, players: int, game: str, **more: object
) -> Event:
    event = events.create_event(host, olympiad, name=name, game=game, seed=1, **more)
    new = [entries.NewEntry(who, club=club, country=land) for who, club, land in PEOPLE[:players]]
    entries.add_entries(host, event, new)
    return event


def _matches(host: User, event: Event, count: int) -> Iterator[Match]:
    for _round in range(count):
        yield from rounds.seat_next(host, event, publish=True).matches.order_by("id")


def _movers(match: Match, number: int) -> list[str]:
    detail = match_detail(match)
    return [detail.names[seat] for seat in detail.game_context(number).rotation]


def _save(host: User, match: Match, number: int, result: EnteredResult) -> None:
    results.save_game(host, match, number, result)
    checks.run_check(match.games.get(number=number).checks.get().pk)


def _sheep(host: User, event: Event, chance: Random) -> None:
    """Three whole rounds with one miswritten record, and a fourth under way."""
    for index, match in enumerate(_matches(host, event, 4)):
        pasture = Pasture.random(chance.randrange(10**6), 8, True)
        for number in (1, 2) if index <= 12 else ():
            board = Board(pasture)
            while moves := list(board.legal_moves):
                board.push(chance.choice(moves))
            result = EnteredResult(record=board.record(_movers(match, number)))
            if (index, number) == (9, 1):
                move = str(board.moves[6])
                counted = results.validated(match_detail(match), number, result)
                result = replace(
                    counted, record=result.record.replace(move, move.split(":")[0] + ":16")
                )
            _save(host, match, number, result)


def _birds(host: User, event: Event, chance: Random) -> None:
    for match in _matches(host, event, 3):
        table = self_play(players=3, seed=chance.randrange(10**6))
        _save(host, match, 1, EnteredResult(record=table.record(_movers(match, 1))))
