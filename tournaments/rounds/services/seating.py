"""Working out a round's seating and writing it, inside the caller's transaction."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of, render_notes
from tournaments.core.errors import Refused
from tournaments.models import Entry, Match, Override, Round, Seat, Stage, StageEntry
from tournaments.results.queries.rooms import SESSION
from tournaments.results.queries.stage_results import pools_in, takes_newcomers
from tournaments.results.services.tables import table_numbers
from tournaments.rounds.queries.drafts import basis_of
from tournaments.rounds.queries.next_round import lineup_for, requested_byes, with_current_entrants
from tournaments.rules.pools import pools_of
from tournaments.rules.results import Bye, ByeKind, Note, StageResults
from tournaments.rules.seating import review, seat_round
from tournaments.rules.seating.plan import Seating, SeatingError, Table
from tournaments.rules.sentences import seating_message
from tournaments.standings.queries.qualifiers import cut_for, stage_before

Tables = Sequence[Sequence[int]]
Byes = Sequence[tuple[int, ByeKind]]
MOST_NAMED = 8


class TieAtTheCut(Refused):
    """A tie for the last qualifying place. `stage` is the stage in which to settle it."""

    def __init__(self, stage: Stage, tied: Sequence[int]) -> None:
        names = list(entrants_of(stage.event, tied[:MOST_NAMED]).names().values())
        message = _(
            "These players are level for the last qualifying place: %(names)s. Settle the tie by "
            "a play-off or a ruling, then start the next stage."
        )
        more = ["…"] * (len(tied) > MOST_NAMED)
        super().__init__(message % {"names": ", ".join(names + more)}, "ruling")
        self.stage = stage


class MoreRoundsThanOpponents(Refused):
    def __init__(self, message: str, stage: Stage) -> None:
        super().__init__(message)
        self.stage = stage


class Seater:
    """Seats the round that follows a stage's published ones.

    With `same_field`, the entrants and their seeds are those of `results`, whoever is here now.
    """

    def __init__(self, stage: Stage, results: StageResults, same_field: bool = False) -> None:
        qualifying = stage.number > 1 and not results.rounds_seated and not same_field
        if qualifying and (tied := cut_for(stage).tied):
            raise TieAtTheCut(stage_before(stage), tied)
        self.stage, self.format = stage, stage.format_rules
        self.number = results.rounds_seated + 1
        self.results = results if same_field else with_current_entrants(stage, results)
        self.basis = basis_of(stage, self.results)
        self.asked = requested_byes(stage, self.results)
        lineup = lineup_for(stage, self.results, self.asked)
        self.results, self.lineup = self.format.before_seating(self.results, lineup)

    def keep_pools(self, swapping: Mapping[int, int] | None = None) -> None:
        """Use the stored pools, instead of dealing them afresh for round 1.

        In that round, two players who swap seats swap pools too.
        """
        if not self.format.has_pools or self.number > 1:
            return
        pools = pools_in(self.stage)
        pools |= {
            entry: pools[other] for entry, other in (swapping or {}).items() if other in pools
        }
        self.results = replace(self.results, pool_of=pools)

    def automatically(self) -> Seating:
        warnings = self._too_many_rounds()
        with self._refusing():
            seating = seat_round(self.results, self.lineup)
        size = max((len(table.seats) for table in seating.tables), default=0)
        if size > self.stage.event.engine.seats[-1]:
            message = _("This game cannot seat %(size)d at one table. Choose another format.")
            raise Refused(message % {"size": size})
        return Seating(seating.tables, [*seating.byes, *self.asked], [*warnings, *seating.warnings])

    def in_order(self) -> Seating:
        """The tables filled from the top, with no regard for any rule."""
        players, size = self.lineup.players, self.stage.table_size
        tables = [Table(tuple(players[at : at + size])) for at in range(0, len(players), size)]
        return Seating(tables, self.asked)

    def by_hand(self, tables: Tables, byes: Byes) -> Seating:
        """A player who requested a bye, and is not listed, gets that bye."""
        mentioned = [entry for table in tables for entry in table] + [bye[0] for bye in byes]
        if not mentioned:
            raise Refused(_("Seat at least one table."), "tables")
        self.check_in_stage(mentioned)
        self._check_sizes(tables)
        why = (Note(seating_message("by_hand")),)
        seated = [
            Table(tuple(seats), why, self.results.withdrawn.intersection(seats), slot)
            for slot, seats in enumerate(tables)
        ]
        askers, named = {bye.entry for bye in self.asked}, set(mentioned)
        # A bye of another kind than the stage hands out counts as requested.
        usual = {self.lineup.bye} if "bye" in self.format.settings else set(ByeKind)
        resting = [
            Bye(self.number, entry, kind, entry in askers or kind not in usual, at)
            for at, (entry, kind) in enumerate(byes, len(tables))
        ]
        seating = Seating(seated, resting + [b for b in self.asked if b.entry not in named])
        with self._refusing("tables"):
            return self.format.after_seating_by_hand(
                self.results, self.lineup, self.reviewed(seating)
            )

    def reviewed(self, seating: Seating) -> Seating:
        with self._refusing("tables"):
            return replace(seating, warnings=review(self.results, self.lineup, seating))

    def check_in_stage(self, entries: Iterable[int], field: str = "tables") -> None:
        """Refuse entries outside the stage. An open stage accepts all but the waiting list."""
        known = set(self.results.entrants)
        if self.number == 1 or takes_newcomers(self.stage, started=True):
            placed = self.stage.event.entries.exclude(status=Entry.Status.WAITING)
            known.update(placed.values_list("id", flat=True))
        outsider = next((entry for entry in entries if entry not in known), None)
        if outsider is None:
            return
        message = _("Entry %(id)d is not in this event.") % {"id": outsider}
        if entrant := entrants_of(self.stage.event, [outsider]).get(outsider):
            message = _(
                "%(name)s is not playing in this stage. They are on the waiting list, or it began "
                "without them."
            ) % {"name": entrant.name}
        raise Refused(message, field)

    def write(self, round_: Round, seating: Seating, chosen: Collection[int] | None = None) -> None:
        """Make this the draft's seating, in place of any that it had.

        Departures from the results are stored as overrides: for everyone, or only for `chosen`.
        """
        if round_.pk:
            round_.overrides.all().delete()
            round_.seats.all().delete()
            round_.matches.all().delete()
            round_.revision += 1
        self.enrol(seating)
        round_.basis = {**round_.basis, **self.basis}
        choose_session(round_)
        numbers, warnings = table_numbers(round_, seating.tables)
        # `warnings_of` adds the warnings about forfeits, so that they go when a forfeit is undone.
        absent = {(entry,) for table in seating.tables for entry in table.absent}
        round_.warnings = [n for n in (*seating.warnings, *warnings) if n.about not in absent]
        round_.save()
        write_seats(round_, seating, numbers)
        departures = self.departures(seating)
        override(round_, departures if chosen is None else departures.intersection(chosen))

    def departures(self, seating: Seating) -> set[int]:
        """The entries that this seating includes, or leaves out, against the results."""
        if self.number == 1 and self.stage.number > 1:
            # Count those who have left too, because they may come back.
            everyone = stage_before(self.stage).starters.values_list("entry_id", flat=True)
            entered = self.stage.starters.values_list("entry_id", flat=True)
            return cut_for(self.stage, staying=everyone).against(entered)
        matches = [t.as_match(-index, self.number) for index, t in enumerate(seating.tables, 1)]
        seated = replace(
            self.results,
            rounds_seated=self.number,
            matches=[*self.results.matches, *matches],
            byes=[*self.results.byes, *seating.byes],
            withdrawn=frozenset(),
            overrides=frozenset(),
        )
        return self.format.misplaced_entrants(seated).get(self.number, set())

    def enrol(self, seating: Seating) -> None:
        seated = [entry for table in seating.tables for entry in table.seats]
        field = dict.fromkeys([*self.results.entrants, *seated, *(b.entry for b in seating.byes)])
        stage_entries = self.stage.starters
        if self.number == 1:
            stage_entries.all().delete()
        seeds = dict(stage_entries.values_list("entry_id", "seed"))
        stage_entries.filter(entry__in=seeds.keys() - field.keys()).delete()
        enrol(self.stage, [entry for entry in field if entry not in seeds])
        if self.format.has_pools:
            assign_pools(self.stage, pools_of(replace(self.results, entrants=list(field))))

    def _too_many_rounds(self) -> list[Note]:
        players, size = len(self.results.entrants), self.stage.table_size
        rounds = self.stage.rounds_planned or self.number
        most = self.format.max_rounds_without_rematch(self.results)
        if most is None or players < 2 or rounds <= most:
            return []
        values = {"rounds": rounds, "players": players, "most": most}
        if size > 2:
            return [Note(seating_message("too_many_rounds", rounds=rounds, players=players))]
        message = _(
            "%(rounds)d rounds are more than %(players)d players have opponents for. Play at most "
            "%(most)d, add players, choose a double all-play-all, or pair the round by hand."
        )
        raise MoreRoundsThanOpponents(message % values, self.stage)

    def _check_sizes(self, tables: Tables) -> None:
        engine = self.stage.event.engine
        for number, table in enumerate(tables, 1):
            if len(table) not in engine.seats:
                message = _("Table %(number)d has %(size)d, but %(game)s seats %(from)d to %(to)d.")
                values = {"number": number, "size": len(table), "game": _(engine.name)}
                values |= {"from": engine.seats[0], "to": engine.seats[-1]}
                raise Refused(message % values, "tables")

    @contextmanager
    def _refusing(self, field: str | None = None) -> Iterator[None]:
        try:
            yield
        except SeatingError as error:
            message = render_notes(self.stage.event, [error.note])[0] if error.note else str(error)
            raise Refused(message, field) from error


def choose_session(round_: Round) -> None:
    """Note, without saving, the session that is on, next or last. Its room is the round's."""
    if sessions := list(round_.stage.event.sessions.all()):
        ahead = (session for session in sessions if session.ends_at > timezone.now())
        round_.basis[SESSION] = str(next(ahead, sessions[-1]).uuid)


def enrol(stage: Stage, entries: Sequence[int]) -> None:
    last = max(stage.starters.values_list("seed", flat=True), default=0)
    StageEntry.objects.bulk_create(
        StageEntry(stage=stage, entry_id=entry, seed=seed)
        for seed, entry in enumerate(entries, last + 1)
    )


def assign_pools(stage: Stage, pools: Mapping[int, int]) -> None:
    """Store the pool of each stage entry that has none yet."""
    new = [one for one in stage.starters.filter(pool=0) if one.entry_id in pools]
    for stage_entry in new:
        stage_entry.pool = pools[stage_entry.entry_id]
    StageEntry.objects.bulk_update(new, ["pool"], 500)


def override(round_: Round, entries: Iterable[int]) -> None:
    rows = (Override(round=round_, entry_id=entry) for entry in sorted(entries))
    Override.objects.bulk_create(rows, ignore_conflicts=True)


def write_seats(round_: Round, seating: Seating, numbers: Sequence[int | None]) -> None:
    matches = Match.objects.bulk_create(
        Match(
            round=round_,
            table=at,
            slot=table.slot,
            bronze=table.bronze,
            bracket=table.bracket,
            reasons=table.reasons,
        )
        for table, at in zip(seating.tables, numbers, strict=True)
    )
    seats = [
        Seat(
            round=round_,
            entry_id=b.entry,
            bye=b.kind,
            requested=b.requested,
            position=b.slot,
            bracket=b.bracket,
        )
        for b in seating.byes
    ]
    for match, table in zip(matches, seating.tables, strict=True):
        for position, entry in enumerate(table.seats):
            seat = Seat(round=round_, match=match, entry_id=entry, position=position)
            seat.absent = entry in table.absent
            if table.feeders and (feeder := table.feeders[position]):
                seat.from_match_id, seat.from_place = feeder
            seats.append(seat)
    Seat.objects.bulk_create(seats)
