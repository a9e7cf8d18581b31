"""Seating a round, and publishing it."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.errors import Conflict, Refused
from tournaments.models import Event, Match, Round, Seat, Stage, Starter, User
from tournaments.queries.hall import hall_for, requested_byes
from tournaments.queries.progress import progress_of, rounds_so_far
from tournaments.queries.rights import Right, require
from tournaments.queries.stages import newcomers, results_of
from tournaments.rules.points import with_missing_games_shared
from tournaments.rules.results import Bye, ByeKind, Format, StageResults
from tournaments.rules.seating import review, seat_round
from tournaments.rules.seating.plan import Hall, Seating, SeatingError, Table
from tournaments.services.changes import changing, locked, log
from tournaments.services.tables import table_numbers
from tournaments.signals import round_seating


def seat_next(
    actor: User,
    event: Event,
    *,
    seen: int | None = None,
    publish: bool = False,
    without_waiting: bool = False,
    tables: Sequence[Sequence[int]] | None = None,
    byes: Sequence[tuple[int, ByeKind]] = (),
) -> Round:
    """Seat the event's next round, by hand if `tables` are given.

    `seen` is how many rounds the arbiter saw, so that a second click seats nothing.
    """
    require(actor, Right.RUN, event)
    seen = rounds_so_far(event) if seen is None else seen
    round_seating.send(Round, event=event)
    with locked(event):
        if seen != rounds_so_far(event):
            raise Conflict(_("That round has just been seated. Here is the event as it is now."))
        stage = _stage_to_seat(event, without_waiting)
        results = (
            with_missing_games_shared(results_of(stage)) if without_waiting else results_of(stage)
        )
        asked = requested_byes(stage, results)
        hall = hall_for(stage, results, asked)
        try:
            if tables is None:
                seating = seat_round(results, hall)
                seating = replace(seating, byes=[*seating.byes, *asked])
            else:
                seating = _by_hand(results, hall, tables, byes)
        except SeatingError as error:
            raise Refused(str(error), None if tables is None else "tables") from error
        round_ = _save(stage, results.rounds_seated + 1, seating)
        log(actor, event, gettext_noop("Seated {round}."), round=round_)
        if publish:
            _publish(actor, round_)
    return round_


def publish_round(actor: User, round_: Round) -> None:
    with changing(actor, Right.RUN, round_):
        if not round_.published:
            _publish(actor, round_)


def _publish(actor: User, round_: Round) -> None:
    round_.published = True
    round_.save(update_fields=["published"])
    log(actor, round_, gettext_noop("Published {round}."), round=round_)


def _stage_to_seat(event: Event, without_waiting: bool) -> Stage:
    progress = progress_of(event)
    stage = progress.stage
    if event.elsewhere:
        raise Refused(_("This event was run elsewhere, so it has no rounds here."))
    if progress.draft:
        message = _("%(round)s is still a draft. Publish it or discard it first.")
        raise Refused(message % {"round": progress.draft})
    if progress.all_seated and progress.next_stage is None:
        raise Refused(_("Every round has been seated. Add a round or a stage to play on."))
    waits = stage.format == Format.KNOCKOUT or (
        stage.format == Format.SWISS and not without_waiting
    )
    if progress.open_matches and (waits or progress.all_seated):
        message = _(
            "Results are missing from %(count)d of the matches. Enter them, or end those matches "
            "as they stand."
        )
        raise Refused(message % {"count": len(progress.open_matches)})
    _start(stage, newcomers(stage, progress.rounds_seated > 0))
    return stage


def _start(stage: Stage, entries: Sequence[int]) -> None:
    last = max(stage.starters.values_list("seed", flat=True), default=0)
    Starter.objects.bulk_create(
        Starter(stage=stage, entry_id=entry, seed=seed)
        for seed, entry in enumerate(entries, last + 1)
    )


def _by_hand(
    results: StageResults,
    hall: Hall,
    tables: Sequence[Sequence[int]],
    byes: Sequence[tuple[int, ByeKind]],
) -> Seating:
    known = set(results.entrants)
    for entry in [*(entry for table in tables for entry in table), *(bye[0] for bye in byes)]:
        if entry not in known:
            raise SeatingError(_("Entry %(id)d is not playing in this stage.") % {"id": entry})
    number = results.rounds_seated + 1
    seating = Seating(
        [Table(tuple(seats), slot=slot) for slot, seats in enumerate(tables)],
        [
            Bye(number, entry, kind, slot=slot)
            for slot, (entry, kind) in enumerate(byes, len(tables))
        ],
    )
    return replace(seating, warnings=review(results, hall, seating))


def _save(stage: Stage, number: int, seating: Seating) -> Round:
    numbers, warnings = table_numbers(stage.event, seating.tables)
    round_ = Round.objects.create(
        stage=stage, number=number, warnings=[*seating.warnings, *warnings]
    )
    matches = Match.objects.bulk_create(
        Match(round=round_, table=at, slot=table.slot, bronze=table.bronze, reasons=table.reasons)
        for table, at in zip(seating.tables, numbers, strict=True)
    )
    seats = [
        Seat(round=round_, entry_id=b.entry, bye=b.kind, requested=b.requested, position=b.slot)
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
    return round_
