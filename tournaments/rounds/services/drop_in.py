"""A drop-in's queue, and ending it."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Min, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Entry, Stage, User
from tournaments.results.queries.stage_results import current_stage
from tournaments.rounds.queries.drop_in import busy_entries
from tournaments.standings.queries.progress import check_no_later_stage
from tournaments.standings.services.ties import lapse_rulings


def close_stage(actor: User, stage: Stage, closed: bool = True) -> None:
    """End a drop-in, or open it again. Matches under way are still played out."""
    with changing(actor, Right.RUN, stage):
        if not stage.format_rules.seats_the_free:
            raise Refused(_("Only a drop-in is ended by the arbiter. This stage has set rounds."))
        if stage.closed == closed:
            return
        check_no_later_stage(stage)
        if closed and not stage.rounds.filter(published=True).exists():
            raise Refused(_("Nobody has been seated yet, so there is nothing to end."))
        if closed and stage.rounds.filter(published=False).exists():
            raise Refused(_("A round is waiting as a draft. Play it or take it back."))
        set_closed(stage, closed)
        lapse_rulings(actor, stage)
        text = gettext_noop("Opened the drop-in again.")
        log(actor, stage, gettext_noop("Ended the drop-in.") if closed else text)


def set_closed(stage: Stage, closed: bool) -> None:
    stage.closed = closed
    stage.save(update_fields=["closed"])


def update_waits(stage: Stage) -> None:
    """Start the wait of whoever has become free, and end that of anyone who no longer is."""
    if stage != current_stage(stage.event):
        return
    entries = Entry.objects.filter(event=stage.event_id)
    free = Q(status=Entry.Status.PLAYING, checked_in=True) & ~Q(pk__in=busy_entries(stage))
    entries.filter(free, waiting_since=None).update(waiting_since=timezone.now())
    entries.exclude(free).exclude(waiting_since=None).update(waiting_since=None)


def after_taking_back(stage: Stage, seated: Collection[int]) -> None:
    """Those who were seated had waited longest, so they return to the front of the queue."""
    entries = Entry.objects.filter(event=stage.event_id)
    first = entries.aggregate(first=Min("waiting_since"))["first"] or timezone.now()
    entries.filter(pk__in=seated).update(waiting_since=first - timedelta(seconds=1))
    set_closed(stage, False)
