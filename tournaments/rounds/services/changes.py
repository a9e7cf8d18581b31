"""Changing a published round: adding a table, swapping two players, replacing an absentee."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Round, User
from tournaments.rounds.queries.changes import check_revision, why_unchangeable
from tournaments.rounds.services.drafts import swapped_bye
from tournaments.rounds.services.reseating import Outcome, Reseater
from tournaments.rounds.services.seating import Byes, Tables


def change_round(
    actor: User,
    round_: Round,
    tables: Tables,
    byes: Byes | None = None,
    revision: int | None = None,
) -> Outcome:
    """Give the whole round this seating. Without `byes`, those who are not seated keep theirs.

    Sending the seating that the round has changes nothing, whatever the `revision`.
    """
    with _reseating(actor, round_) as reseater:
        if reseater.is_seated_as(tables, byes):
            return Outcome()
        check_revision(round_, revision)
        return reseater.apply(tables, byes)


def add_table(
    actor: User, round_: Round, entries: Sequence[int], revision: int | None = None
) -> Outcome:
    """Seat players who have a bye or no seat. In a score list, a table is one player."""
    with _reseating(actor, round_, revision) as reseater:
        reseater.check_not_seated(entries, "players")
        return reseater.apply([*reseater.tables, entries], field="players")


def join_table(
    actor: User, round_: Round, entry: int, beside: int, revision: int | None = None
) -> Outcome:
    """Give a player the last seat at the table of the player `beside`."""
    with _reseating(actor, round_, revision) as reseater:
        reseater.check_not_seated([entry], "entry")
        reseater.check_seated(beside, "beside")
        tables = [(*seats, entry) if beside in seats else seats for seats in reseater.tables]
        return reseater.apply(tables, field="entry")


def replace_player(
    actor: User,
    round_: Round,
    missing: int,
    substitute: int,
    revision: int | None = None,
    *,
    seen_absent: bool = False,
) -> Outcome:
    """The missing player gets no points for this round, and stays in the event.

    With `seen_absent`, it is refused if their forfeit has been undone in the meantime.
    """
    with _reseating(actor, round_, revision) as reseater:
        reseater.check_seated(missing, "missing")
        reseater.check_not_seated([substitute], "substitute")
        if seen_absent and missing not in reseater.absent:
            message = _("%(name)s is no longer marked absent, so nothing was changed.")
            raise Conflict(message % {"name": reseater.name(missing)})
        text = gettext_noop("{round}: {1} replaced {0}.")
        log(actor, round_, text, entries=[missing, substitute], round=round_)
        tables = reseater.tables_with({missing: substitute})
        return reseater.apply(tables, replacing={substitute: missing}, field="substitute")


def swap(
    actor: User, round_: Round, first: int, second: int, revision: int | None = None
) -> Outcome:
    """Each takes the other's seat or bye. One who has neither takes the other's place.

    Someone who is absent forfeits at their new table too, and is never given a bye.
    """
    with _reseating(actor, round_, revision) as reseater:
        if first == second:
            raise Refused(_("Name two different players."), "second")
        seater, old, other = reseater.seater, reseater.old, {first: second, second: first}
        seater.check_in_stage([first], "first")
        seater.check_in_stage([second], "second")
        if reseater.in_round.isdisjoint(other):
            raise Refused(_("Neither of them is in this round. Add a table for them."))
        swapped = (swapped_bye(bye, other, old, seater) for bye in old.byes)
        byes = [(bye.entry, bye.kind) for bye in swapped if bye.entry not in reseater.absent]
        tables = reseater.tables_with(other)
        if reseater.is_seated_as(tables, byes):
            return Outcome()
        text = gettext_noop("{round}: swapped {0} and {1}.")
        log(actor, round_, text, entries=[first, second], round=round_)
        notes = [_("The two have also swapped pools.")] if reseater.swap_pools(other) else []
        outcome = reseater.apply(tables, byes, replacing=other, field=None)
        return outcome._replace(notes=[*notes, *outcome.notes])


@contextmanager
def _reseating(actor: User, round_: Round, revision: int | None = None) -> Iterator[Reseater]:
    with changing(actor, Right.RUN, round_):
        if not round_.published:
            raise Refused(_("This round is still a draft. Change it on its own page."))
        if reason := why_unchangeable(round_):
            raise Refused(reason)
        check_revision(round_, revision)
        yield Reseater(actor, round_)
