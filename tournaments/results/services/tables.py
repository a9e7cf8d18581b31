"""Which table each match is played at."""

from collections.abc import Iterator, Sequence
from itertools import count

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Event, Match, Stage, User
from tournaments.models.events import MAX_TABLE
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.rules.results import MatchResult, Note
from tournaments.rules.seating.plan import Table
from tournaments.rules.sentences import seating_message


class _TableAllocator:
    """Hands out table numbers, given which tables and players are busy."""

    def __init__(self, stage: Stage) -> None:
        self.event = stage.event
        fixed = self.event.entries.exclude(fixed_table=None)
        self.fixed: dict[int, int] = dict(fixed.values_list("id", "fixed_table"))  # type: ignore[arg-type]
        self.table_of: dict[int, int] = {}  # by entry, for those who are playing now
        self.waiting: list[MatchResult] = []
        if out := unfinished_matches(stage, published_matches(stage)):
            recent = published_matches(stage).filter(round__number__gte=out[0].round)
            numbers = dict(recent.values_list("id", "table"))
            for match in out:
                if number := numbers[match.id]:
                    self.table_of |= dict.fromkeys(_present(match), number)
                elif len(_present(match)) > 1:
                    self.waiting.append(match)
        self.busy = set(self.table_of.values())

    def allocate(self, tables: Sequence[Sequence[int]]) -> list[int | None]:
        return self._without_limit(tables) if self.event.sets is None else self._in_turn(tables)

    def _without_limit(self, tables: Sequence[Sequence[int]]) -> list[int | None]:
        """Fixed tables first. A match whose player is still at a table follows on at that one."""
        numbers: list[int | None] = [None] * len(tables)
        taken: set[int] = set()
        for preferred in (self.fixed, self.table_of):
            for index, players in enumerate(tables):
                wishes = (preferred[p] for p in players if p in preferred)
                if not numbers[index] and (wish := next((n for n in wishes if n not in taken), 0)):
                    numbers[index] = wish
                    taken.add(wish)
        following_on = free_numbers(self.event, taken)
        free = free_numbers(self.event, taken, self.busy)
        for source, waits in ((free, False), (following_on, True)):
            for index, players in enumerate(tables):
                if not numbers[index] and any(p in self.table_of for p in players) == waits:
                    numbers[index] = number = next(source)
                    taken.add(number)
        return numbers

    def _in_turn(self, tables: Sequence[Sequence[int]]) -> list[int | None]:
        """A match waits for a set, for its players, and for its fixed table."""
        numbers: list[int | None] = [None] * len(tables)
        wishes = [next((self.fixed[p] for p in t if p in self.fixed), None) for t in tables]
        free = free_numbers(self.event, self.busy, {wish for wish in wishes if wish})
        for index in sorted(range(len(tables)), key=lambda index: wishes[index] is None):
            if len(self.busy) >= (self.event.sets or 0):
                break
            if wishes[index] in self.busy or any(p in self.table_of for p in tables[index]):
                continue
            numbers[index] = number = wishes[index] or next(free)
            self.busy.add(number)
            self.table_of |= dict.fromkeys(tables[index], number)
        return numbers


def table_numbers(stage: Stage, tables: Sequence[Table]) -> tuple[list[int | None], list[Note]]:
    """A number for each match, or None where it must wait or there is nothing to play."""
    allocator = _TableAllocator(stage)
    playing = {i: players for i, table in enumerate(tables) if len(players := _present(table)) > 1}
    numbers = dict(zip(playing, allocator.allocate(list(playing.values())), strict=True))
    warnings = [
        Note(seating_message("fixed_table_taken"), (entry,))
        for index, number in numbers.items()
        for entry in playing[index]
        if number and allocator.fixed.get(entry, number) != number
    ]
    return [numbers.get(index) for index in range(len(tables))], warnings


def hand_out_tables(stage: Stage) -> None:
    """Give free tables to the matches that are waiting for one."""
    tableless = published_matches(stage).filter(table=None, ended=False)
    if stage.table_size < 2 or not tableless.exists():  # every save gets here, so keep it cheap
        return
    present = Count("seats", filter=Q(seats__absent=False))
    if not tableless.annotate(present=present).filter(present__gt=1).exists():
        return
    allocator = _TableAllocator(stage)
    numbers = allocator.allocate([_present(match) for match in allocator.waiting])
    for match, number in zip(allocator.waiting, numbers, strict=True):
        if number:
            Match.objects.filter(pk=match.id).update(table=number)


def move_match(actor: User, match: Match, table: int, seen: int | None = None) -> None:
    """If a match of the same round is being played there, the two change places.

    `seen` is the table number that the arbiter's page showed, or 0 for none.
    """
    with changing(actor, Right.RUN, match):
        stage, old = match.round.stage, match.table
        if not 1 <= table <= MAX_TABLE:
            raise Refused(_("Table numbers run from 1 to %(most)d.") % {"most": MAX_TABLE}, "table")
        if not match.round.published:
            raise Refused(_("Publish the round first, then move the match."))
        if stage.table_size < 2:
            raise Refused(_("A score list has no tables."))
        if table == old:
            return
        if seen is not None and seen != (old or 0):
            raise Conflict(_("This match has been moved in the meantime."), {"table": old})
        there = [m.id for m in unfinished_matches(stage, match.round.matches.filter(table=table))]
        text = gettext_noop("{match} ({all}): moved to table {table}.")
        for moved in [match, *match.round.matches.filter(pk__in=there)]:
            target = table if moved is match else old
            players = moved.seats.values_list("entry_id", flat=True)
            log(actor, match, text, entries=players, match=moved, table=target or "–")
            moved.table = target
            moved.save(update_fields=["table"])
        hand_out_tables(stage)


def _present(table: Table | MatchResult) -> list[int]:
    return [entry for entry in table.seats if entry not in table.absent]


def free_numbers(event: Event, *unusable: set[int]) -> Iterator[int]:
    """Yield unused numbers. The caller may add to the `unusable` sets between numbers."""
    avoid = (*unusable, set(event.skipped_tables))
    return (n for n in count(event.first_table) if not any(n in numbers for numbers in avoid))
