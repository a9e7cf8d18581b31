"""Who could still be seated in a published round, and the usual ways to seat them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of
from tournaments.models import Entry, Round, Seat
from tournaments.results.queries.stage_results import takes_newcomers
from tournaments.rounds.queries.changes import playing_elsewhere, unchangeable_matches
from tournaments.rounds.queries.current_round import RoundsInPlay

MOST_LISTED = 20
MOST_OF_A_KIND = 4


class Offer(NamedTuple):
    """One way to seat a player: `action` is "add", "play", "replace" or "join"."""

    action: str
    other: int  # the opponent, the absentee, or a player at the table
    label: str


class Candidate(NamedTuple):
    entry: int
    name: str
    note: str
    offers: list[Offer]


class Absentee(NamedTuple):
    name: str
    match: int
    table: int | None


class Latecomers:
    def __init__(self, round_: Round) -> None:
        self._stage = round_.stage
        self._format = self._stage.format_rules
        self._names = entrants_of(self._stage.event).names()
        seats = list(round_.seats.select_related("match").order_by("match__table", "id"))
        tables: defaultdict[int | None, list[Seat]] = defaultdict(list)
        for seat in seats:
            tables[seat.match_id].append(seat)
        playing = self._stage.event.entries.filter(status=Entry.Status.PLAYING)
        here = dict(playing.order_by("-checked_in", "-id").values_list("id", "checked_in"))
        byes = [seat for seat in tables.pop(None, []) if seat.entry_id in here]
        unchangeable = unchangeable_matches(round_)
        open_tables = [table for match, table in tables.items() if match not in unchangeable]
        self._absent = [seat for table in open_tables for seat in table if seat.absent]
        self._smaller = [table[0] for table in open_tables if len(table) < self._stage.table_size]
        self._byes = [seat.entry_id for seat in byes if not seat.requested]
        taken = {seat.entry_id for seat in seats} | playing_elsewhere(round_).keys()
        waiting = _eligible(round_, [entry for entry in here if entry not in taken])
        self._here = [entry for entry in waiting if here[entry]]

        self.unseated = [
            self._candidate(entry, "" if here[entry] else _("Not checked in"))
            for entry in waiting[:MOST_LISTED]
        ]
        self.with_byes = [self._candidate(s.entry_id, _bye_note(s)) for s in byes[:MOST_LISTED]]
        self.absentees = [
            Absentee(self._names[seat.entry_id], seat.match.pk, seat.match.table)
            for seat in self._absent[:MOST_LISTED]
            if seat.match
        ]
        self.unlisted = sum(max(len(s) - MOST_LISTED, 0) for s in (waiting, byes, self._absent))

    def _candidate(self, entry: int, note: str) -> Candidate:
        kinds = (self._opponents(entry), self._replacements(entry), self._smaller_tables())
        offers = [offer for kind in kinds for offer in islice(kind, MOST_OF_A_KIND)]
        if self._format.adds_scores:
            offers = [Offer("add", entry, _("Add to this round"))]
        return Candidate(entry, self._names[entry], note, offers)

    def _opponents(self, entry: int) -> Iterator[Offer]:
        if entry in self._byes or self._format.one_table:
            return
        for other in self._byes:
            label = _("Play %(name)s, who has a bye") % {"name": self._names[other]}
            yield Offer("play", other, label)
        for other in () if self._format.eliminates else self._here:
            if other != entry:
                yield Offer("play", other, _("Play %(name)s") % {"name": self._names[other]})

    def _replacements(self, entry: int) -> Iterator[Offer]:
        if self._format.eliminates and entry in self._byes:  # they are through already
            return
        for seat in self._absent:
            label = _("Replace %(name)s, who is absent") % {"name": self._names[seat.entry_id]}
            yield Offer("replace", seat.entry_id, label)

    def _smaller_tables(self) -> Iterator[Offer]:
        for seat in self._smaller:
            label = _("Join the table of %(name)s") % {"name": self._names[seat.entry_id]}
            if seat.match and seat.match.table:
                label = _("Join table %(table)d") % {"table": seat.match.table}
            yield Offer("join", seat.entry_id, label)


def _bye_note(seat: Seat) -> str:
    kind = seat.get_bye_display()
    return _("On request: %(kind)s") % {"kind": kind} if seat.requested else kind


def _eligible(round_: Round, entries: list[int]) -> list[int]:
    """Not those who are knocked out or did not qualify, though the arbiter can name them."""
    stage, first = round_.stage, round_.number == 1
    if not entries or (stage.format_rules.eliminates and not first):
        return []
    if takes_newcomers(stage, started=not first):
        return entries
    in_stage = set(stage.starters.values_list("entry_id", flat=True))
    return [entry for entry in entries if entry in in_stage]


def count_unseated(play: RoundsInPlay) -> int:
    """Counts who is checked in and could still be given a seat in the round that is being played.

    Other formats seat latecomers by themselves, or by their next step.
    """
    if (round_ := play.current) is None or round_ not in play.unfinished:
        return 0
    rules = round_.stage.format_rules
    if rules.seats_the_free or rules.moves_players or rules.has_schedule:
        return 0
    here = Entry.objects.filter(
        event=round_.stage.event_id, status=Entry.Status.PLAYING, checked_in=True
    )
    unseated = here.exclude(pk__in=round_.seats.values("entry")).values_list("pk", flat=True)
    return len(_eligible(round_, list(unseated)))
