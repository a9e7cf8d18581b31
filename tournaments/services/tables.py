"""Which table each match is played at."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from django.utils.translation import gettext as _

from tournaments.models import Event, Match, Seat
from tournaments.queries.matches import open_matches
from tournaments.rules.results import Note
from tournaments.rules.seating.plan import Table


def table_numbers(event: Event, tables: Sequence[Table]) -> tuple[list[int | None], list[Note]]:
    """A number for each match, or None while it must wait for a set or for its fixed table."""
    fixed = dict(event.entries.exclude(fixed_table=None).values_list("id", "fixed_table"))
    numbers: list[int | None] = [None] * len(tables)
    taken: set[int] = set()
    anywhere, warnings = [], []
    for index, table in enumerate(tables):
        if len(table.seats) == 1 or len(table.seats) - len(table.absent) < min(2, len(table.seats)):
            continue  # nothing to play
        wishes = [entry for entry in table.seats if entry in fixed]
        number = next((fixed[entry] for entry in wishes if fixed[entry] not in taken), None)
        if number is None:
            anywhere.append(index)
        else:
            numbers[index] = number
            taken.add(number)
        text = _("{0} is not at their fixed table: another player needs a fixed table too.")
        warnings += [Note(text, (entry,)) for entry in wishes if fixed[entry] != number]
    free = None if event.sets is None else max(event.sets - len(taken), 0)
    for index, number in zip(anywhere, islice(_free_numbers(event, taken), free), strict=False):
        numbers[index] = number
    return numbers, warnings


def pass_table_on(match: Match) -> None:
    """Once a match is over, give its table to the first one that waits."""
    if match.table is None or match.round.stage.event.sets is None:
        return
    if not match.round.matches.filter(table=None).exists():
        return
    still_out = Match.objects.filter(pk__in=open_matches(match.round))
    if still_out.filter(table=match.table).exists():
        return
    waiting = still_out.filter(table=None).order_by("id")
    theirs = Seat.objects.filter(entry__fixed_table=match.table).values("match")
    chosen = waiting.filter(pk__in=theirs).first() or waiting.first()
    if chosen:
        Match.objects.filter(pk=chosen.pk).update(table=match.table)


def _free_numbers(event: Event, taken: set[int]) -> Iterator[int]:
    unusable = taken | set(event.skipped_tables)
    return (number for number in count(event.first_table) if number not in unusable)
