"""Which table each match is played at."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, groupby

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import lock_table_numbers
from tournaments.core.permissions import Right
from tournaments.models import Match, Round, Stage, User
from tournaments.models.events import MAX_TABLE
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.results.queries.rooms import SESSION, Rooms, RoomShare, Use, kept_tables
from tournaments.rules.results import MatchResult, Note
from tournaments.rules.seating.plan import Table
from tournaments.rules.sentences import seating_message


class TableNumbers:
    """The numbers that a round may use. Every new table number comes from here.

    In a room with numbered tables, they are those that other events leave free. Nothing is loaded
    or locked until a number is needed.
    """

    def __init__(self, round_: Round) -> None:
        self.event, self.session = round_.stage.event, round_.basis.get(SESSION)

    @cached_property
    def place(self) -> RoomShare | None:
        event, rooms = self.event, Rooms(self.event.olympiad_id)
        if (room := rooms.room_of(event.pk, self.session)) is None:
            return None
        lock_table_numbers(event.olympiad_id)
        return rooms.share(event, room, Use(kept=kept_tables(event)))

    def is_held(self, number: int) -> bool:
        """Whether another event has this table."""
        return self.place is not None and number in self.place.share.held

    def follows_on(self, number: int) -> bool:
        """Whether a match may be next at a table in play, which might be in another room."""
        place = self.place
        return not place or (number in place.share.own and not self.is_held(number))

    def free(self, *unusable: set[int]) -> Iterator[int]:
        """Yield unused numbers. The caller may add to the `unusable` sets between numbers."""
        avoid = (*unusable, set(self.event.skipped_tables))
        for number in self.place.numbers() if self.place else count(self.event.first_table):
            if not any(number in numbers for numbers in avoid):
                yield number


class _TableAllocator:
    """Hands out table numbers, given which tables and players are busy."""

    def __init__(self, stage: Stage) -> None:
        self.event = stage.event
        fixed = self.event.entries.exclude(fixed_table=None)
        self.wished: dict[int, int] = dict(fixed.values_list("id", "fixed_table"))  # type: ignore[arg-type]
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

    def allocate(self, source: TableNumbers, tables: Sequence[Sequence[int]]) -> list[int | None]:
        self.source = source
        self.fixed = {entry: n for entry, n in self.wished.items() if not source.is_held(n)}
        return self._without_limit(tables) if self.event.sets is None else self._in_turn(tables)

    def _without_limit(self, tables: Sequence[Sequence[int]]) -> list[int | None]:
        """Fixed tables first. A match whose player is still at a table follows on at that one."""
        numbers: list[int | None] = [None] * len(tables)
        taken: set[int] = set()
        follows = {entry: n for entry, n in self.table_of.items() if self.source.follows_on(n)}
        for preferred in (self.fixed, follows):
            for index, players in enumerate(tables):
                wishes = (preferred[p] for p in players if p in preferred)
                if not numbers[index] and (wish := next((n for n in wishes if n not in taken), 0)):
                    numbers[index] = wish
                    taken.add(wish)
        following_on = self.source.free(taken)
        free = self.source.free(taken, self.busy)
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
        free = self.source.free(self.busy, {wish for wish in wishes if wish})
        for index in sorted(range(len(tables)), key=lambda index: wishes[index] is None):
            if len(self.busy) >= (self.event.sets or 0):
                break
            if wishes[index] in self.busy or any(p in self.table_of for p in tables[index]):
                continue
            numbers[index] = number = wishes[index] or next(free)
            self.busy.add(number)
            self.table_of |= dict.fromkeys(tables[index], number)
        return numbers


def table_numbers(round_: Round, tables: Sequence[Table]) -> tuple[list[int | None], list[Note]]:
    """A number for each match, or None where it must wait or there is nothing to play."""
    allocator, source = _TableAllocator(round_.stage), TableNumbers(round_)
    playing = {i: players for i, table in enumerate(tables) if len(players := _present(table)) > 1}
    numbers = dict(zip(playing, allocator.allocate(source, list(playing.values())), strict=True))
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
    rounds = {round_.number: round_ for round_ in stage.rounds.all()}
    for _session, group in groupby(allocator.waiting, lambda m: rounds[m.round].basis.get(SESSION)):
        waiting = list(group)
        source = TableNumbers(rounds[waiting[0].round])
        numbers = allocator.allocate(source, [_present(match) for match in waiting])
        for match, number in zip(waiting, numbers, strict=True):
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
        if (place := TableNumbers(match.round).place) and table in place.share.playing:
            message = _("%(event)s has a match at table %(table)d in %(room)s. Choose another.")
            values = {"event": place.share.playing[table], "table": table, "room": place.room}
            raise Refused(message % values, "table")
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
