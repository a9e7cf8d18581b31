"""Seating a round, and publishing it."""

from dataclasses import replace

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.core.changes import changing, locked, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, require
from tournaments.core.signals import round_seating
from tournaments.models import Entry, Event, Match, Round, Score, Stage, User
from tournaments.models.events import MAX_ROUNDS
from tournaments.results.queries.rooms import SESSION
from tournaments.results.queries.stage_results import results_of
from tournaments.results.services.tables import TableNumbers, hand_out_tables, table_numbers
from tournaments.rounds.queries.changes import check_revision
from tournaments.rounds.queries.current_round import AFTER_RESULTS
from tournaments.rounds.queries.drafts import seating_of, staleness_seen
from tournaments.rounds.services import poker
from tournaments.rounds.services.seating import Byes, Seater, Tables, choose_session
from tournaments.rules.results import Note
from tournaments.rules.sentences import seating_message
from tournaments.standings.queries.progress import Progress, progress_and_results, progress_of
from tournaments.standings.services.ties import lapse_rulings

WITHOUT_WAITING = "without_waiting"


def seat_next(
    actor: User,
    event: Event,
    *,
    seen: int | None = None,
    publish: bool = False,
    without_waiting: bool = False,
    tables: Tables | None = None,
    byes: Byes = (),
    play_on: bool = False,
) -> Round:
    """Seat the event's next round, by hand if `tables` are given.

    `seen` is the expected number of rounds, so that a second click seats nothing. With `play_on`,
    a last stage with no planned length may exceed its usual length. By hand, any last stage
    except a knockout may get extra rounds.
    """
    require(actor, Right.RUN, event)
    if byes and tables is None:
        message = _("Give the tables along with the byes, or record a requested bye beforehand.")
        raise Refused(message, "byes")
    existing = Round.objects.filter(stage__event=event)
    expected_rounds = existing.count() if seen is None else seen
    round_seating.send(Round, event=event)
    with locked(event):
        if expected_rounds != existing.count():
            raise Conflict(_("That round has just been made. Here is the event as it is now."))
        progress, results = progress_and_results(event)
        if progress.seats_latecomers and tables is None:
            return poker.seat_latecomers(actor, progress.stage)
        stage = _stage_to_seat(progress, play_on, by_hand=tables is not None)
        extra = progress.all_seated and stage == progress.stage and not _open_ended(stage)
        check_results_are_in(progress, stage, without_waiting, must_wait=extra)
        seater = Seater(stage, results if stage == progress.stage else results_of(stage))
        seating = seater.automatically() if tables is None else seater.by_hand(tables, byes)
        if extra:
            note = Note(seating_message("extra_round"))
            seating = replace(seating, warnings=[note, *seating.warnings])
        round_ = Round(stage=stage, number=seater.number, basis={WITHOUT_WAITING: without_waiting})
        seater.write(round_, seating)
        text = gettext_noop("Created {round}.")
        if tables is not None:
            text = gettext_noop("Created {round} by hand.")
        elif progress.open_matches and not stage.format_rules.seats_the_free:
            text = gettext_noop("Created {round} without waiting for every result.")
        log(actor, event, text, round=round_)
        if publish:
            _publish(actor, round_)
    return round_


def publish_round(actor: User, round_: Round, revision: int | None = None, seen: str = "") -> bool:
    """With a `revision`, only the draft as the arbiter saw it is published.

    With `seen`, from `staleness_seen`, it must not have become more out of date since.
    Returns whether its table numbers had to change.
    """
    with changing(actor, Right.RUN, round_):
        if round_.published:
            return False
        check_revision(round_, revision)
        if seen and seen != staleness_seen(round_):
            message = _("Nothing was published: something has changed since you saw this draft.")
            raise Conflict(message)
        progress = progress_of(round_.stage.event)
        check_results_are_in(progress, round_.stage, without_waiting=True)
        renumbered = _fit_into_room(actor, round_)
        _publish(actor, round_)
    return renumbered


def _fit_into_room(actor: User, draft: Round) -> bool:
    """Number a draft's tables again if they are not, or no longer, its own in the room."""
    choose_session(draft)
    if SESSION not in draft.basis:
        return False
    draft.save(update_fields=["basis"])
    if (place := TableNumbers(draft).place) is None:
        return False
    matches, usable = list(draft.matches.order_by("id")), set(place.room.tables)
    before = [match.table for match in matches]
    if usable.difference(place.share.held).issuperset(filter(None, before)):
        return False
    numbers = table_numbers(draft, seating_of(draft).tables)[0]
    if numbers == before:
        return False
    for match, number in zip(matches, numbers, strict=True):
        match.table = number
    Match.objects.bulk_update(matches, ["table"], 500)
    log(
        actor, draft, gettext_noop("{round}: numbered the tables again, for the room."), round=draft
    )
    return True


def check_results_are_in(
    progress: Progress, stage: Stage, without_waiting: bool, must_wait: bool = False
) -> None:
    count, same = len(progress.open_matches), stage == progress.stage
    waits = must_wait or not same or stage.format_rules.needs_all_results
    if not count or not (waits or (stage.format_rules.seated_by_results and not without_waiting)):
        return
    message = ngettext(
        "%(count)d match is not finished. Enter its results, or end it as it stands.",
        "%(count)d matches are not finished. Enter their results, or end them as they stand.",
        count,
    ) % {"count": count}
    raise Refused(message if waits else f"{message} {_('You can also start the next round now.')}")


def _stage_to_seat(progress: Progress, play_on: bool, by_hand: bool) -> Stage:
    stage = progress.stage
    if stage.event.elsewhere:
        raise Refused(_("This is an external event, so it has no rounds here."))
    if progress.draft:
        message = _("%(round)s is still a draft. Publish it or discard it first.")
        raise Refused(message % {"round": progress.draft})
    if progress.next_stage or not progress.all_seated:
        return progress.stage_to_seat
    # A knockout's last round is its final, so one more would hand the gold to somebody else.
    if by_hand and progress.length_can_change and progress.rounds_seated < MAX_ROUNDS:
        return stage
    if stage.format_rules.seats_the_free:
        raise Refused(_("This drop-in has ended. Open it again to play on."))
    if not progress.can_add_round:
        raise Refused(_("Every round has been seated. Add a stage to play on."))
    if play_on and _open_ended(stage):
        return stage
    raise Refused(_("Every round has been seated. Add a round or a stage to play on."))


def _open_ended(stage: Stage) -> bool:
    return stage.format_rules.open_ended and not stage.rounds_planned


def _publish(actor: User, round_: Round) -> None:
    stage = round_.stage
    round_.published = True
    before = Score.objects.filter(seat__round__stage=stage, seat__round__number=round_.number - 1)
    round_.basis[AFTER_RESULTS] = before.exists()
    round_.save(update_fields=["published", "basis"])
    # Copy withdrawals and returns to the stage. A knockout skips those who are already out.
    changed = stage.starters.exclude(status=F("entry__status"))
    if stage.format_rules.eliminates:
        changed = changed.filter(entry__in=round_.seats.values("entry_id"))
    for status in Entry.Status:
        changed.filter(entry__status=status).update(status=status)
    # Only a seating by hand holds someone who has not checked in.
    unchecked = Entry.objects.filter(checked_in=False, status=Entry.Status.PLAYING)
    unchecked.filter(pk__in=round_.seats.values("entry_id")).update(checked_in=True)
    leavers = round_.seats.exclude(entry__status=Entry.Status.PLAYING)
    leavers.exclude(match=None).update(absent=True, requested=True)
    if "bye" in stage.format_rules.settings:
        leavers.filter(match=None).delete()  # or they would earn points after leaving
    lapse_rulings(actor, stage)
    hand_out_tables(stage)
    log(actor, round_, gettext_noop("Published {round}."), round=round_)
