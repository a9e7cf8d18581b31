"""How one event stands, as far as that follows from its rows and not from the time."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.permissions import Right
from tournaments.models import Entry, Event, Round
from tournaments.models.schedule import SignUp
from tournaments.registration.queries import places_in
from tournaments.results.queries.reports import open_reports
from tournaments.results.queries.review import checks_to_review
from tournaments.rounds.queries.current_round import RoundsInPlay, rounds_in_play
from tournaments.rounds.queries.drop_in import queue_of
from tournaments.rounds.queries.latecomers import count_unseated
from tournaments.standings.queries.progress import Progress, progress_of
from tournaments.standings.queries.ties import lapsed_rulings
from tournaments.timetable.queries.needs import Kind, Need, need


class Status(NamedTuple):
    entered: int
    checked_in: int
    needs: list[Need]
    next_step: Need | None = None  # it counts only once the event's time has come
    round: Round | None = None  # the current one
    round_name: str = ""
    clock_ends_at: datetime | None = None
    out: int = 0  # unfinished matches
    has_tables: bool = True
    finished: bool = False


@cached(UNFILTERED, in_memory=500)
def status_of(event: Event) -> Status:
    """It holds no names, and only officials see it."""
    playing = Q(status=Entry.Status.PLAYING)
    counts = event.entries.aggregate(
        entered=Count("id", filter=playing),
        here=Count("id", filter=playing & Q(checked_in=True)),
        to_review=Count("id", filter=Q(sign_up__review__in=SignUp.Review.values)),
        waiting=Count("id", filter=Q(status=Entry.Status.WAITING)),
    )
    needs = list(_registrations(event, counts["to_review"], counts["waiting"]))
    if event.elsewhere:
        needs.append(_award(event))
        return Status(counts["entered"], counts["here"], needs, finished=True)
    progress = progress_of(event)
    play = rounds_in_play(event, progress)
    if play.current:
        needs += [*_at_the_desk(event), *_for_a_ruling(progress), *_unseated(play)]
    if progress.finished and not progress.nobody_played and not progress.doubts:
        needs += _medals(progress)
    out = len(progress.open_matches)
    return Status(
        counts["entered"],
        counts["here"],
        needs,
        _next_step(progress),
        play.current,
        _round_name(progress, play.current),
        play.current.clock_ends_at if play.current and play.current in play.unfinished else None,
        out,
        not progress.stage.format_rules.adds_scores,
        progress.finished,
    )


def _round_name(progress: Progress, current: Round | None) -> str:
    if current is None or not current.stage.format_rules.shows_rounds:
        return ""
    if current.stage != progress.stage:
        return str(current)
    return _("%(round)s of %(planned)d") % {"round": current, "planned": progress.rounds_planned}


def _registrations(event: Event, to_review: int, waiting: int) -> Iterator[Need]:
    if to_review:
        text = ngettext("%d registration to review", "%d registrations to review", to_review)
        yield need(Kind.REGISTRATION, text % to_review, "registration", event.pk)
    if waiting and (count := places_in(event).to_promote):
        text = ngettext(
            "%d free place for the waiting list", "%d free places for the waiting list", count
        )
        yield need(Kind.REGISTRATION, text % count, "registration", event.pk)


def _unseated(play: RoundsInPlay) -> Iterator[Need]:
    if play.current and (count := count_unseated(play)):
        text = ngettext("%d player has no seat", "%d players have no seat", count)
        yield need(Kind.SEAT, text % count, "change-round", play.current.pk)


def _at_the_desk(event: Event) -> Iterator[Need]:
    cases = open_reports(event)
    disputes, flags = sum(case.disputed for case in cases), checks_to_review(event).count()
    reports = len(cases) - disputes
    for kind, count, text in (
        (Kind.DISPUTE, disputes, ngettext("%d disputed result", "%d disputed results", disputes)),
        (Kind.FLAG, flags, ngettext("%d flagged result", "%d flagged results", flags)),
        (Kind.REPORT, reports, ngettext("%d report is waiting", "%d reports are waiting", reports)),
    ):
        if count:
            yield need(kind, text % count, "desk", event.pk, Right.SCORE)


def _for_a_ruling(progress: Progress) -> Iterator[Need]:
    event = progress.stage.event
    if any(not found.awaited() for found in progress.affected_stages):
        text = _("A correction has changed who should have gone through")
        yield need(Kind.CORRECTION, text, "desk", event.pk, Right.SCORE)
    if progress.cut and progress.cut.tied:
        yield need(Kind.TIE, _("Settle the tie for the next stage"), "ties", progress.stage.pk)
    elif lapsed := lapsed_rulings(event):
        yield need(Kind.MEDAL_TIE, _("A ruling on a tie has lapsed"), "ties", lapsed[0][0].pk)


def _medals(progress: Progress) -> Iterator[Need]:
    if stage := progress.medal_tie:
        text = _("A medal is shared, unless the tie is settled")
        yield need(Kind.MEDAL_TIE, text, "ties", stage.pk)
    yield _award(progress.stage.event)


def _award(event: Event) -> Need:
    return need(Kind.AWARD, _("Award the medals"), "event-medals", event.pk, Right.OWN)


def _next_step(progress: Progress) -> Need | None:
    """The desk's next step, if play waits for it."""
    stage, event = progress.stage, progress.stage.event_id
    if draft := progress.draft:
        return need(Kind.PUBLISH, _("Publish the draft: %s") % draft, "round", draft.pk)
    if progress.seats_latecomers:
        return need(Kind.SEAT, _("Seat the latecomers"), "desk", event)
    if progress.can_close:
        if queue_of(stage, len(progress.open_in_stage)).can_seat:
            return need(Kind.SEAT, _("Seat whoever is free"), "desk", event)
        return None
    if progress.open_matches or progress.finished or (progress.cut and progress.cut.tied):
        return None
    if progress.lacks_players:
        return need(Kind.PLAYERS, _("Too few players are checked in"), "players", event)
    text = _("Start the next round") if progress.rounds_seated else _("Start the first round")
    return need(Kind.SEAT, text, "desk", event)
