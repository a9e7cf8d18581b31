"""Check-in, no-shows, withdrawals, disqualifications and returns."""

from collections.abc import Collection

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, reason_given
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.entries.services.entries import NAMED_IN_LOG
from tournaments.models import Entry, Event, Match, Round, Seat, User
from tournaments.results.queries.open_matches import unfinished_by
from tournaments.results.queries.stage_results import current_stage
from tournaments.results.services.results import set_absent
from tournaments.rounds.services.drafts import seat_again
from tournaments.rounds.services.undoing import take_back
from tournaments.standings.queries.progress import progress_and_results

Status = Entry.Status


def check_in(
    actor: User, event: Event, entries: Collection[int] | None = None, here: bool = True
) -> int:
    """Checks these entries (by default, all) in or out. Returns how many changed.

    Check-in only decides who joins the event, so nobody who has been seated is checked out.
    In a drop-in, it says who is here now.
    """
    with changing(actor, Right.RUN, event):
        chosen = event.entries.filter(status=Status.PLAYING)
        if entries is not None:
            chosen = chosen.filter(pk__in=entries)
            if chosen.count() < len(set(entries)):
                message = _("Choose entries of this event that have not left and are not waiting.")
                raise Refused(message, "entries")
        if not here and not current_stage(event).format_rules.seats_the_free:
            seated = Seat.objects.filter(round__stage__event=event, round__published=True)
            if entries is not None and seated.filter(entry__in=entries).exists():
                message = _("They have been seated already. Withdraw them, or record a no-show.")
                raise Refused(message, "entries")
            chosen = chosen.exclude(pk__in=seated.values("entry_id"))
        return mark_here(actor, event, chosen.exclude(checked_in=here), here)


def mark_here(actor: User | None, event: Event, chosen: QuerySet[Entry], here: bool) -> int:
    """Checks entries in or out inside the caller's transaction, which holds the event's lock."""
    named = list(chosen.values_list("id", flat=True)[: NAMED_IN_LOG + 1])
    count = chosen.update(checked_in=here)
    if count > NAMED_IN_LOG:
        text = gettext_noop("Marked {count} players as not checked in.")
        text = gettext_noop("Checked in {count} players.") if here else text
        log(actor, event, text, count=count)
    elif count:
        text = gettext_noop("Marked {all} as not checked in.")
        log(actor, event, gettext_noop("Checked in {all}.") if here else text, entries=named)
    return count


def withdraw(actor: User, entry: Entry, forfeit: bool | None = None) -> None:
    """`forfeit` says whether to forfeit their unfinished matches. None uses the format's rule."""
    with changing(actor, Right.RUN, entry):
        if entry.status == Status.DISQUALIFIED:
            raise Conflict(_("They have been disqualified."), {"status": entry.status})
        if _set_status(entry, Status.WITHDRAWN):
            log(actor, entry, gettext_noop("Withdrew {0}."), entries=[entry.pk])
            _leave(actor, entry, forfeit)


def withdraw_between_matches(entry: Entry) -> None:
    """A player's own withdrawal, inside the caller's lock. It never forfeits or reseats a match."""
    progress, results = progress_and_results(entry.event)
    stage, draft = progress.stage, progress.draft
    if unfinished_by(entry, stage):
        raise Refused(_("You have a match to play. Finish it first, or tell the arbiter."))
    if draft and draft.stage != stage and entry.starts.filter(stage=draft.stage).exists():
        raise Refused(_("The next stage is being seated. Tell the arbiter."))
    if _set_status(entry, Status.WITHDRAWN):
        log(None, entry, gettext_noop("Withdrew {0}."), entries=[entry.pk])
        if not progress.all_seated and stage.format_rules.plays_again(results, entry.pk):
            entry.starts.filter(stage=stage).update(status=entry.status)


def disqualify(actor: User, entry: Entry, reason: str) -> None:
    """Unlike a withdrawal, this applies to the last stage they played in even if it is over."""
    with changing(actor, Right.RUN, entry):
        reason = reason_given(reason)
        if _set_status(entry, Status.DISQUALIFIED):
            text = gettext_noop("Disqualified {0}. {reason}")
            log(actor, entry, text, entries=[entry.pk], reason=reason)
            _leave(actor, entry, forfeit=True)
            begun = entry.starts.filter(stage__rounds__published=True)
            if last := begun.order_by("stage__number").last():
                entry.starts.filter(pk=last.pk).update(status=Status.DISQUALIFIED)


def bring_back(actor: User, entry: Entry) -> None:
    """Reinstates an entry from the next round. Forfeits already recorded are kept."""
    with changing(actor, Right.RUN, entry):
        if not _set_status(entry, Status.PLAYING):
            return
        log(actor, entry, gettext_noop("Brought {0} back."), entries=[entry.pk])
        entry.starts.filter(status=Status.DISQUALIFIED).update(status=Status.PLAYING)
        progress, _results = progress_and_results(entry.event)
        stage, seated = progress.stage, progress.rounds_seated
        # A mistaken withdrawal in the last round can be undone, even if it ended the stage.
        in_last_round = entry.seats.filter(
            round__stage=stage, round__number=seated - 1, absent=False
        )
        if not progress.stage_over or seated == 1 or in_last_round.exists():
            entry.starts.filter(stage=stage).update(status=Status.PLAYING)


def no_show(actor: User, entry: Entry, match: int | None = None) -> Match:
    """Forfeits one unfinished match, by default the earliest. They stay in the event."""
    with changing(actor, Right.RUN, entry):
        if done := entry.seats.filter(match_id=match or 0, absent=True).first():
            assert done.match
            return done.match
        unfinished = unfinished_by(entry, current_stage(entry.event))
        missed = next((one for one in unfinished if match in (None, one.pk)), None)
        if missed is None:
            raise Refused(_("They have no unfinished match to forfeit."), "match")
        _forfeit(actor, entry, missed)
        return missed


def _set_status(entry: Entry, status: Entry.Status) -> bool:
    if entry.status == Status.WAITING:
        raise Refused(_("This entry is on the waiting list. Give it a place, or remove it."))
    if entry.status == status:
        return False
    entry.status = status
    Entry.objects.filter(pk=entry.pk).update(status=status, revision=F("revision") + 1)
    entry.revision += 1
    return True


def _leave(actor: User, entry: Entry, forfeit: bool | None) -> None:
    progress, results = progress_and_results(entry.event)
    stage = progress.stage
    unfinished = unfinished_by(entry, stage)
    forfeit = stage.format_rules.withdrawal_forfeits if forfeit is None else forfeit
    # Withdrawing after your last match leaves that stage's standings unchanged.
    plays_again = not progress.all_seated and stage.format_rules.plays_again(results, entry.pk)
    if (forfeit and unfinished) or plays_again:
        entry.starts.filter(stage=stage).update(status=entry.status)
    for match in unfinished if forfeit else ():
        _forfeit(actor, entry, match)
    draft = progress.draft
    if draft and draft.stage != stage and entry.starts.filter(stage=draft.stage).exists():
        _replace_qualifier(actor, draft)


def _forfeit(actor: User, entry: Entry, match: Match) -> None:
    absent = match.seats.filter(absent=True).values_list("entry_id", flat=True)
    set_absent(actor, match, [*absent, entry.pk])


def _replace_qualifier(actor: User, draft: Round) -> None:
    """Redoes the draft. If the next qualifier is unclear, deletes it, and the desk explains why."""
    try:
        seat_again(actor, draft)
    except Refused:
        take_back(actor, draft)
