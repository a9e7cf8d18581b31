"""Changing a round before it is published."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Round, User
from tournaments.results.queries.stage_results import results_of
from tournaments.rounds.queries.changes import check_revision
from tournaments.rounds.queries.drafts import seating_of
from tournaments.rounds.services.rounds import WITHOUT_WAITING, check_results_are_in
from tournaments.rounds.services.seating import Byes, Seater, Tables
from tournaments.rules.results import Bye, ByeKind, Note
from tournaments.rules.seating.plan import Seating, Table
from tournaments.rules.sentences import seating_message
from tournaments.standings.queries.progress import progress_of


def seat_again(actor: User, round_: Round, revision: int | None = None) -> None:
    """Seat a draft afresh, from the players and results as they are now."""
    with _editing(actor, round_, revision) as seater:
        stage, without_waiting = round_.stage, round_.basis.get(WITHOUT_WAITING, False)
        check_results_are_in(progress_of(stage.event), stage, without_waiting)
        seater.write(round_, seater.automatically())
        log(actor, round_, gettext_noop("Made the draft of {round} again."), round=round_)


def seat_by_hand(
    actor: User, round_: Round, tables: Tables, byes: Byes = (), revision: int | None = None
) -> None:
    with _editing(actor, round_, revision) as seater:
        seater.keep_pools()
        seater.write(round_, seater.by_hand(tables, byes))
        log(actor, round_, gettext_noop("Created {round} by hand."), round=round_)


def swap(actor: User, round_: Round, first: int, second: int, revision: int | None = None) -> None:
    """Each takes the other's seat or bye. One who has neither takes the other's place."""
    with _editing(actor, round_, revision) as seater:
        if first == second:
            raise Refused(_("Name two different players."), "second")
        pair = round_.seats.filter(entry__in=[first, second])
        seated = set(pair.values_list("entry_id", flat=True))
        seater.check_in_stage({first} - seated, "first")
        seater.check_in_stage({second} - seated, "second")
        if not seated:
            raise Refused(_("Neither of them is in this round. Make the draft again, or edit it."))
        old, other = seating_of(round_), {first: second, second: first}
        seater.keep_pools(other)
        byes = [swapped_bye(bye, other, old, seater) for bye in old.byes]
        tables = [_swapped_table(table, other, seater) for table in old.tables]
        seating = seater.reviewed(Seating(tables, byes))
        seater.basis = round_.basis  # the other tables are as stale as they were
        chosen = [first, second, *round_.overrides.values_list("entry_id", flat=True)]
        seater.write(round_, seating, chosen)
        text = gettext_noop("{round}: swapped {0} and {1}.")
        log(actor, round_, text, entries=[first, second], round=round_)


def _swapped_table(table: Table, other: dict[int, int], seater: Seater) -> Table:
    if other.keys().isdisjoint(table.seats):
        return table
    seats = tuple(other.get(entry, entry) for entry in table.seats)
    return table._replace(
        seats=seats,
        reasons=(Note(seating_message("by_hand")),),
        absent=seater.results.withdrawn.intersection(seats),
        feeders=tuple(
            None if entry in other else feeder
            for entry, feeder in zip(seats, table.feeders, strict=True)
        ),
    )


def swapped_bye(bye: Bye, other: dict[int, int], old: Seating, seater: Seater) -> Bye:
    """The points for a requested bye do not pass to the player who is swapped in."""
    if bye.entry not in other:
        return bye
    given = bye._replace(entry=other[bye.entry])
    if not bye.requested:
        return next((asked for asked in seater.asked if asked.entry == given.entry), given)
    own = (theirs for theirs in (*seater.asked, *old.byes) if theirs.entry == given.entry)
    return next(own, given._replace(kind=ByeKind.ZERO))


@contextmanager
def _editing(actor: User, round_: Round, revision: int | None) -> Iterator[Seater]:
    with changing(actor, Right.RUN, round_):
        if round_.published:
            raise Conflict(_("This round has been published in the meantime. Look at it again."))
        check_revision(round_, revision)
        yield Seater(round_.stage, results_of(round_.stage))
