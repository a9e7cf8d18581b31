"""Giving a published round another seating, inside the caller's transaction.

A changed table gets a new match, so that no form, score sheet or QR code of the old one can save
a result for other players than those it shows.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log_entry
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.models import Change, Entry, Match, Round, Seat, User
from tournaments.models.rounds import SEAT_BYES, ReplacedSlip
from tournaments.results.queries.matches import in_table_order
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.results.queries.stage_results import pools_in
from tournaments.results.services.tables import TableNumbers, hand_out_tables, table_numbers
from tournaments.rounds.queries.changes import playing_elsewhere, unchangeable_matches
from tournaments.rounds.queries.drafts import seating_of
from tournaments.rounds.services.seating import Byes, Seater, Tables, enrol, override, write_seats
from tournaments.rounds.services.undoing import before_removing
from tournaments.rules.points import is_over
from tournaments.rules.pools import smallest_pool
from tournaments.rules.results import Bye, Note
from tournaments.rules.seating import review
from tournaments.rules.seating.changes import Difference, TableOrBye, difference, players
from tournaments.rules.seating.plan import Table
from tournaments.standings.queries.progress import progress_and_results
from tournaments.standings.services.ties import lapse_rulings


class Outcome(NamedTuple):
    changed: bool = False
    matches: Sequence[Match] = ()  # the new ones
    notes: Sequence[str] = ()  # what follows for other rounds


class Reseater:
    def __init__(self, actor: User, round_: Round) -> None:
        self.actor, self.round, self.stage = actor, round_, round_.stage
        self.format, number = self.stage.format_rules, round_.number
        self.progress, self.results = progress_and_results(self.stage.event)
        self.enrolled = set(self.stage.starters.values_list("entry_id", flat=True))
        before = replace(
            self.results,
            entrants=[entry for entry in self.results.entrants if entry in self.enrolled],
            rounds_seated=number - 1,
            matches=[match for match in self.results.matches if match.round < number],
            byes=[bye for bye in self.results.byes if bye.round < number],
        )
        self.seater = Seater(self.stage, before, same_field=True)
        self.seater.keep_pools()
        self.old = seating_of(round_)
        seats = {match.id: match.seats for match in self.results.matches if match.round == number}
        self.matches = {seats[match.pk]: match for match in in_table_order(round_)}
        self.tables = list(self.matches)
        self.at_tables = {entry for seats in self.tables for entry in seats}
        self.in_round = self.at_tables | {bye.entry for bye in self.old.byes}
        self.absent = {entry for table in self.old.tables for entry in table.absent}
        left = self.stage.event.entries.exclude(status=Entry.Status.PLAYING)
        self.withdrawn = frozenset(left.values_list("id", flat=True))

    def name(self, entry: int) -> str:
        return entrants_of(self.stage.event, [entry])[entry].name

    def tables_with(self, substitutes: Mapping[int, int]) -> Tables:
        return [[substitutes.get(entry, entry) for entry in seats] for seats in self.tables]

    def swap_pools(self, swapping: Mapping[int, int]) -> bool:
        """While there is only round 1, two who swap seats swap pools, as they do in its draft.

        Returns whether they were in different pools.
        """
        if not self.format.has_pools or self.results.rounds_seated != 1:
            return False
        self.seater.keep_pools(swapping)
        pools = {e: pool for e, pool in self.seater.results.pool_of.items() if e in swapping}
        for entry, pool in pools.items():
            self.stage.starters.filter(entry=entry).update(pool=pool)
        return len(set(pools.values())) > 1

    def check_seated(self, entry: int, field: str) -> None:
        if entry not in self.at_tables:
            message = _("%(name)s is not at a table in this round.")
            raise Refused(message % {"name": self.name(entry)}, field)

    def check_not_seated(self, entries: Iterable[int], field: str) -> None:
        for entry in self.at_tables.intersection(entries):
            message = _("%(name)s is at a table already. Swap or replace them there.")
            raise Refused(message % {"name": self.name(entry)}, field)

    def is_seated_as(self, tables: Tables, byes: Byes | None) -> bool:
        same_byes = sorted(self._byes(tables, byes)) == sorted(self._byes((), None))
        return same_byes and sorted(map(tuple, tables)) == sorted(self.tables)

    def apply(
        self,
        tables: Tables,
        byes: Byes | None = None,
        replacing: Mapping[int, int] | None = None,
        field: str | None = "tables",
    ) -> Outcome:
        """`replacing` says whose seat someone takes, and `field` which input a refusal is about."""
        try:
            change = self._plan(tables, byes, replacing)
            self._check(change)
        except Refused as refusal:
            raise Refused(refusal.message, field) from refusal
        self._remove(change)
        self._admit(change)
        matches = self._add(change)
        self._update_overrides(change)
        self.round.warnings = self._warnings(change)
        self.round.revision += 1
        self.round.save(update_fields=["warnings", "revision"])
        Change.objects.bulk_create(self._log_entries(change, matches))
        if matches:
            lapse_rulings(self.actor, self.stage)
        if draft := self.progress.draft:
            # Its hashes cover the earlier rounds' results, but not who sat where in them.
            draft.basis["players"], draft.revision = "", draft.revision + 1
            draft.save(update_fields=["basis", "revision"])
        return Outcome(True, matches, list(self._consequences(change)))

    def _byes(self, tables: Tables, byes: Byes | None) -> Byes:
        if byes is None:
            seated = {entry for seats in tables for entry in seats}
            return [(bye.entry, bye.kind) for bye in self.old.byes if bye.entry not in seated]
        if "bye" not in self.format.settings:
            return byes
        # As on publishing, nobody gains points after leaving.
        held = {(bye.entry, bye.kind) for bye in self.old.byes}
        return [bye for bye in byes if bye in held or bye[0] not in self.withdrawn]

    def _plan(
        self, tables: Tables, byes: Byes | None, replacing: Mapping[int, int] | None
    ) -> Difference:
        if not tables:
            raise Refused(_("Seat at least one table, or take the round back."))
        byes = self._byes(tables, byes)
        wanted = self.seater.by_hand(tables, byes)
        named = {entry for entry, _kind in byes}
        wanted = replace(wanted, byes=[bye for bye in wanted.byes if bye.entry in named])
        now = {table.seats: table for table in self.old.tables}
        old = replace(self.old, tables=[now[seats] for seats in self.tables])
        return difference(old, wanted, self.withdrawn, replacing)

    def _check(self, change: Difference) -> None:
        unchangeable = unchangeable_matches(self.round)
        for table in change.removed:
            if isinstance(table, Table) and (match := self.matches[table.seats]).pk in unchangeable:
                names = " – ".join(map(self.name, table.seats))
                raise Refused(unchangeable[match.pk] % {"table": f"{match} ({names})"})
        busy = playing_elsewhere(self.round)
        for entry in (e for t in change.new.tables for e in t.seats if e not in t.absent):
            if entry in busy:
                message = _("%(name)s is still playing: %(match)s.")
                match = Match.objects.get(pk=busy[entry])
                raise Refused(message % {"name": self.name(entry), "match": match})

    def _remove(self, change: Difference) -> None:
        old = [self.matches[table.seats] for table in change.removed if isinstance(table, Table)]
        going = Match.objects.filter(pk__in=[match.pk for match in old])
        before_removing(self.actor, self.stage, going)
        ReplacedSlip.objects.bulk_create(
            ReplacedSlip(round=self.round, secret=match.secret) for match in old
        )
        going.delete()
        self._seats(change.removed).delete()

    def _admit(self, change: Difference) -> None:
        """Bring those who are new to the round into the stage, behind its other seeds."""
        new = [entry for entry in _everyone(change.added) if entry not in self.in_round]
        enrol(self.stage, [entry for entry in new if entry not in self.enrolled])
        self._put_in_pools(change)
        Entry.objects.filter(pk__in=new, status=Entry.Status.PLAYING).update(checked_in=True)
        outdated = self.stage.starters.filter(entry__in=new).exclude(status=F("entry__status"))
        for status in Entry.Status:
            outdated.filter(entry__status=status).update(status=status)

    def _put_in_pools(self, change: Difference) -> None:
        """A newcomer joins the pool of their table, or else the smallest."""
        pools = pools_in(self.stage)
        sizes = Counter(pools.values())
        for place in change.added if pools else ():
            if new := [entry for entry in players(place) if entry not in pools]:
                others = _everyone([place, change.predecessors.get(place, place)])
                pool = next((pools[e] for e in others if e in pools), smallest_pool(sizes))
                self.stage.starters.filter(entry__in=new).update(pool=pool)
                sizes[pool] += len(new)

    def _add(self, change: Difference) -> list[Match]:
        write_seats(self.round, change.new, self._numbers(change))
        seats = self._seats(change.added)
        seats.update(changed=True)
        new = self.round.matches.filter(pk__in=seats.values("match_id"))
        new.update(needs_slip=True)
        hand_out_tables(self.stage)
        return list(new.order_by("id"))

    def _seats(self, places: Iterable[TableOrBye]) -> QuerySet[Seat]:
        return self.round.seats.filter(entry__in=_everyone(places))

    def _numbers(self, change: Difference) -> list[int | None]:
        """A changed table keeps its number, unless a forfeit freed it and it was taken since."""
        event, tables = self.stage.event, change.new.tables
        in_play = published_matches(self.stage)
        if self.format.has_schedule and event.sets is None:  # later rounds wait for their tables
            in_play = in_play.filter(round__number__lte=self.round.number)
        out = [match.id for match in unfinished_matches(self.stage, in_play)]
        busy = set(in_play.filter(pk__in=out).exclude(table=None).values_list("table", flat=True))
        was_over = {m.id for m in self.results.matches if m.absent and is_over(m, self.results)}
        earlier = [change.predecessors.get(table) for table in tables]
        old = [self.matches[one.seats] if isinstance(one, Table) else None for one in earlier]
        numbers = [match.table if match and match.pk not in was_over else None for match in old]
        busy.update(filter(None, numbers))
        source = TableNumbers(self.round)
        for index, match in enumerate(old):
            has_set = event.sets is None or len(busy) < event.sets
            freed = match.table if match and match.table not in busy else None
            if freed and has_set and not source.is_held(freed):
                numbers[index] = freed
                busy.add(freed)
        if event.sets is not None:  # the others join the queue for a set
            return numbers
        # No number is used twice in a round, even if its first match is over.
        used = {n for n in (*busy, *self.round.matches.values_list("table", flat=True)) if n}
        free = source.free(used)
        for index, usual in enumerate(table_numbers(self.round, tables)[0]):
            if usual and not numbers[index]:
                numbers[index] = number = next(free) if usual in used else usual
                used.add(number)
        return numbers

    def _update_overrides(self, change: Difference) -> None:
        """Only for those who came or went, so that a swap does not hide a correction."""
        moved = {entry for entry, *_side in _sides(change.removed) ^ _sides(change.added)}
        departures = self.seater.departures(change.seating) & moved
        self.round.overrides.filter(entry__in=moved).delete()
        if self.stage.number > 1 and self.round.number == 1:
            # A substitute who is taken out again must not be ranked among those who qualified.
            seated = Seat.objects.filter(round__stage=self.stage).values("entry_id")
            gone = self.stage.starters.filter(entry__in=departures).exclude(entry__in=seated)
            departures -= set(gone.values_list("entry_id", flat=True))
            gone.delete()
        override(self.round, departures)

    def _warnings(self, change: Difference) -> list[Note]:
        """Those about the players concerned are worked out again, against every other round."""
        concerned = {*_everyone(change.removed), *_everyone(change.added)}
        kept = [note for note in self.round.warnings if concerned.isdisjoint(note.about)]
        results, lineup, number = self.seater.results, self.seater.lineup, self.round.number
        own = self.format.after_seating_by_hand(results, lineup, change.seating).warnings
        later = [match for match in self.results.matches if match.round > number]
        results = replace(results, matches=[*results.matches, *later])
        seated = _everyone(change.seating.tables)
        lineup = replace(lineup, players=list(dict.fromkeys([*lineup.players, *seated])))
        # `warnings_of` tells of forfeits, and it is no surprise that an absentee has lost a seat.
        absent = {entry for table in change.seating.tables for entry in table.absent}
        silent = {(entry,) for entry in absent | self.absent.difference(seated)}
        return kept + [
            note
            for note in (*review(results, lineup, change.seating), *own)
            if note.about not in silent and not concerned.isdisjoint(note.about)
        ]

    def _log_entries(self, change: Difference, matches: Sequence[Match]) -> Iterator[Change]:
        def entry(text: str, entries: Collection[int], **values: Any) -> Change:
            return log_entry(self.actor, self.round, text, entries=entries, **values)

        for old in change.removed:
            if isinstance(old, Bye):
                text = gettext_noop("{round}: {0} no longer has a bye.")
                yield entry(text, [old.entry], round=self.round)
            else:
                text = gettext_noop("{match} ({all}): this seating was changed.")
                yield entry(text, old.seats, match=self.matches[old.seats])
        for table, match in zip(change.new.tables, matches, strict=True):
            yield entry(gettext_noop("{match}: seated {all}."), table.seats, match=match)
            if table.absent:
                text = gettext_noop("{match}: recorded a forfeit by {all}.")
                yield entry(text, sorted(table.absent), match=match)
        for bye in change.new.byes:
            text = gettext_noop("{round}: gave {0} a bye: {kind}.")
            yield entry(text, [bye.entry], round=self.round, kind=SEAT_BYES[bye.kind])
        if out := sorted(set(_everyone(change.removed)).difference(_everyone(change.added))):
            yield entry(gettext_noop("{round}: left {all} without a seat."), out, round=self.round)

    def _consequences(self, change: Difference) -> Iterator[str]:
        before, after = self.progress, progress_and_results(self.stage.event)[0]
        if after.rounds_planned != before.rounds_planned:
            message = _("The number of rounds in this stage has gone from %(old)d to %(new)d.")
            yield message % {"old": before.rounds_planned, "new": after.rounds_planned}
        if self.format.has_bracket and len(change.added) != len(change.removed):
            yield _("This changes who can meet in later rounds. Look at the bracket.")
        if after.rounds_seated > self.round.number and not self.format.seats_the_free:
            yield _("Later rounds are published already, and stay as they are.")
        if after.draft:
            yield _("The draft of %(round)s is now out of date.") % {"round": after.draft}


def _everyone(places: Iterable[TableOrBye]) -> list[int]:
    return [entry for place in places for entry in players(place)]


def _sides(places: Iterable[TableOrBye]) -> set[tuple[int, str, bool]]:
    """Each player, with their bracket and whether they play for bronze."""
    return {
        (entry, place.bracket, isinstance(place, Table) and place.bronze)
        for place in places
        for entry in players(place)
    }
