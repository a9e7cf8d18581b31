"""Why medals or a title cannot be awarded yet, and what to do about it."""

from django.utils.translation import gettext as _

from tournaments.awards.queries.medals import EventMedals
from tournaments.awards.queries.outcomes import State, state_of
from tournaments.awards.queries.titles import events_of
from tournaments.core.lists import abbreviated_list
from tournaments.models import Check, Event, Stage
from tournaments.models.awards import Title
from tournaments.results.queries.reports import open_reports
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.provisional import Doubt, doubts_in


def event_obstacle(event: Event) -> str:
    """Returns why the event's medals cannot be awarded, or "" if they can."""
    if state_of(event) == State.NO_RESULTS:
        return _("This event has no results yet, so there are no medals to award.")
    progress = progress_of(event)
    if progress.open_matches:
        message = _("Unfinished: %(matches)s. Enter their results, or end them as they stand.")
        return message % {"matches": progress.named_open_matches}
    if progress.draft:
        return _("A round is waiting as a draft. Play it or take it back.")
    if not (progress.finished or (progress.can_close and progress.next_stage is None)):
        return _(
            "This event has rounds still to play. Play them, or plan fewer in the event's settings."
        )
    # Pending checks are read before flags, so that a check that ends in between is not missed.
    checks = Check.objects.current().filter(game__match__round__stage__event=event)
    if checks.filter(status=Check.Status.PENDING).exists():
        return _("A result is still being checked. Try again in a moment.")
    remedies = {
        Doubt.FLAGGED: _("A result is flagged. Correct it or accept it at the desk."),
        Doubt.DISPUTED: _("A player disputes a result. Settle it at the desk."),
        Doubt.AFFECTED: _(
            "A correction has changed who should have gone through. At the desk, repair it or "
            "let it stand."
        ),
    }
    if doubts := doubts_in(event):
        return remedies[doubts[0]]
    if open_reports(event):
        return _(
            "A player's report is waiting for the arbiter. Save it or set it aside at the desk."
        )
    return ""


def title_obstacle(title: Title) -> str:
    """Returns why the title cannot be awarded, or "". Its events must be awarded first."""
    events = events_of(title)
    if not events:
        return _("No event counts for this title. Choose some in its settings.")
    if waiting := [event for event in events if not event.awarded_at]:
        return _(
            "First award the medals of %(events)s. If an event will not be played, leave it out in "
            "this title's settings."
        ) % {"events": abbreviated_list(waiting)}
    return ""


def stage_with_tie(found: EventMedals) -> Stage | None:
    """Returns the stage in which a play-off or ruling could settle the first shared medal."""
    event, state, podiums = found
    sharing = [entry for podium in podiums for entry in podium.sharing]
    if not sharing or event.elsewhere or state in (State.RUNNING, State.AWARDED):
        return None
    return event.stages.filter(starters__entry=sharing[0]).last()
