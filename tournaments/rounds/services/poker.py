"""Putting poker players out, correcting that, and seating late entrants."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Entry, Round, Stage, User
from tournaments.results.queries.stage_results import newcomers, started_stages
from tournaments.rounds.queries.changes import check_revision
from tournaments.rounds.queries.poker import last_step
from tournaments.rounds.services.poker_tables import PokerTables
from tournaments.rounds.services.seating import enrol
from tournaments.rules.poker import NO_SHOW
from tournaments.standings.queries.progress import check_no_later_stage
from tournaments.standings.services.ties import lapse_rulings


def put_out(actor: User, entry: Entry, together: bool | None = None) -> Stage:
    """Put a player out. `together` says whether it was with whoever went out before.

    For a player who is out already, it changes only that.
    """
    with _correcting(actor, entry) as tables:
        if tables.went_out.get(entry.pk) is None:
            if entry.pk not in tables.chairs:
                raise Refused(_("That player has no seat in this poker game."))
            if len(tables.chairs) == 1:
                raise Refused(_("That is the last player in, who has won."))
            tables.go_out([entry.pk])
        if together is not None:
            tables.set_together(entry.pk, together)
    return tables.stage


def share_place(actor: User, entry: Entry, together: bool) -> None:
    with _correcting(actor, entry) as tables:
        if entry.pk not in tables.went_out:
            raise Refused(_("That player is not out."))
        tables.set_together(entry.pk, together)


def bring_back_in(actor: User, entry: Entry, seen: int | None = None) -> Stage:
    """Undo `put_out`, with the moves that it caused if nobody concerned has moved since.

    `seen` is the number of the step that the user takes for the latest.
    """
    with _correcting(actor, entry) as tables:
        if entry.pk in tables.went_out:
            if seen not in (None, last_step(tables.round)):
                raise Refused(_("The tables have changed in the meantime, so nothing was undone."))
            check_no_later_stage(tables.stage)
            _check_playing(entry.pk, tables.stage)
            tables.stage.starters.filter(entry=entry).update(status=Entry.Status.PLAYING)
            lapse_rulings(actor, tables.stage)
            tables.come_back(entry.pk)
    return tables.stage


def swap(actor: User, round_: Round, first: int, second: int, revision: int | None = None) -> None:
    """Each takes the other's seat, or the other's place among those who are out."""
    with changing(actor, Right.RUN, round_):
        if not (round_.published and round_.stage.format_rules.moves_players):
            raise Refused(_("This is not a poker game that is under way."))
        check_revision(round_, revision)
        tables = PokerTables(actor, round_)
        if first == second:
            raise Refused(_("Name two different players."), "second")
        for field, entry, other in (("first", first, second), ("second", second, first)):
            if entry not in tables.chairs and entry not in tables.went_out:
                raise Refused(_("That player has no seat in this poker game."), field)
            if other in tables.chairs:
                _check_playing(entry, round_.stage, field)
        text = gettext_noop("{round}: swapped {0} and {1}.")
        log(actor, round_, text, entries=[first, second], round=round_)
        tables.swap(first, second)
        round_.revision += 1
        round_.save(update_fields=["revision"])


def seat_latecomers(actor: User, stage: Stage) -> Round:
    """The caller holds the event's lock."""
    tables = PokerTables(actor, stage.rounds.get())
    if len(tables.chairs) > 1 and (late := newcomers(stage, started=True)):
        enrol(stage, late)
        tables.join(late)
    return tables.round


def update_tables(actor: User | None, stage: Stage) -> None:
    """Take out whoever has withdrawn or forfeited, and even out the tables."""
    if (round_ := stage.rounds.filter(published=True).first()) is None:
        return
    tables = PokerTables(actor, round_)
    absent = set(round_.seats.filter(absent=True).values_list("entry_id", flat=True))
    gone = round_.seats.exclude(entry__status=Entry.Status.PLAYING).exclude(match=None)
    left = dict(gone.values_list("entry_id", "entry__status")) if len(tables.chairs) > 1 else {}
    for entry, status in left.items():
        stage.starters.filter(entry=entry).update(status=status)
    begun = any(number != NO_SHOW for number in tables.went_out.values())
    no_shows = absent - left.keys() if begun else absent
    tables.go_out(sorted(left.keys() - no_shows), sorted(no_shows))


def _check_playing(entry: int, stage: Stage, field: str | None = None) -> None:
    if stage.event.entries.get(pk=entry).status != Entry.Status.PLAYING:
        message = _("That player has left the event. Bring them back on the Players page first.")
        raise Refused(message, field)


@contextmanager
def _correcting(actor: User, entry: Entry) -> Iterator[PokerTables]:
    """Yield the tables of the last poker stage that has the player, or else of the first."""
    with changing(actor, Right.SCORE, entry):
        stages = [s for s in started_stages(entry.event) if s.format_rules.moves_players]
        if not stages:
            raise Refused(_("Players go out one by one only in poker. Enter a result instead."))
        own = [stage for stage in stages if entry.starts.filter(stage=stage).exists()]
        round_ = (own[-1] if own else stages[0]).rounds.filter(published=True).first()
        if round_ is None:
            raise Refused(_("The tables have not been drawn and published yet."))
        yield PokerTables(actor, round_)
