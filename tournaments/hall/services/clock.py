"""A round's clock. It is only for display: no game ends when it runs out."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, locked, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.hall import system_clock
from tournaments.models import Round, User

MOST_MINUTES = 24 * 60


def start_clock(actor: User, round_: Round, minutes: int | None = None) -> None:
    """`minutes` defaults to the event's minutes per round."""
    with changing(actor, Right.RUN, round_):
        if not round_.published:
            raise Refused(_("This round is still a draft. Publish it first."))
        _check_seen(round_, None)
        minutes = round_.stage.event.round_minutes if minutes is None else minutes
        _set(round_, timezone.now() + _span(minutes))
        text = gettext_noop("{round}: started the clock at {minutes} min.")
        log(actor, round_, text, round=round_, minutes=minutes)


def add_time(actor: User, round_: Round, minutes: int | None, seen: datetime | None) -> None:
    """`seen` is the end time that the page showed, so that a second click adds nothing."""
    with changing(actor, Right.RUN, round_):
        if round_.clock_ends_at is None:
            raise Refused(_("The clock is not running. Start it first."))
        _check_seen(round_, seen)
        now = timezone.now()
        ends_at = _after_jump(round_, system_clock.offset()) or round_.clock_ends_at
        ends_at = max(ends_at, now) + _span(minutes)
        if ends_at > now + timedelta(minutes=MOST_MINUTES):
            raise Refused(_("The clock can show 24 hours at most."), "minutes")
        _set(round_, ends_at)
        text = gettext_noop("{round}: added {minutes} min to the clock.")
        log(actor, round_, text, round=round_, minutes=minutes)


def stop_clock(actor: User, round_: Round) -> None:
    with changing(actor, Right.RUN, round_):
        if round_.clock_ends_at:
            left = max(round((round_.clock_ends_at - timezone.now()).total_seconds() / 60), 0)
            _set(round_, None)
            text = gettext_noop("{round}: stopped the clock with {minutes} min left.")
            log(actor, round_, text, round=round_, minutes=left)


def undo_jump(offset_before: float) -> None:
    """After a jump of the computer's clock, give each round the time that it had left.

    A round knows the offset at which it was set. `offset_before` stands in for that of a round
    set in another boot, or on another computer.
    """
    timed = Round.objects.filter(clock_ends_at__isnull=False, stage__event__awarded_at=None)
    for round_ in timed.select_related("stage__event__olympiad"):
        if _after_jump(round_, offset_before):
            # It may have been changed, removed or awarded in the meantime.
            with suppress(Refused), locked(round_):
                if ends_at := _after_jump(round_, offset_before):
                    _set(round_, ends_at)
                    text = gettext_noop(
                        "{round}: kept the time left after the computer's clock jumped."
                    )
                    log(None, round_, text, round=round_)


def _after_jump(round_: Round, offset_before: float) -> datetime | None:
    """Return the round's new end, or None if it needs none."""
    offset, set_at = system_clock.offset(), round_.clock_offset
    same_boot = bool(round_.clock_boot) and round_.clock_boot == system_clock.boot_id()
    if set_at is None or not (same_boot or abs(offset - set_at) < system_clock.SMALLEST_JUMP):
        set_at = offset_before
    jump = round(offset - set_at)
    if round_.clock_ends_at is None or abs(jump) < system_clock.SMALLEST_JUMP:
        return None
    now, ends_at = timezone.now(), round_.clock_ends_at + timedelta(seconds=jump)
    over = max(round_.clock_ends_at, ends_at) <= now
    # No clock is set for so long: the computer started with a wrong date, which is now mended.
    impossible = ends_at > now + timedelta(minutes=MOST_MINUTES + 1)
    return None if over or impossible else ends_at


def _span(minutes: int | None) -> timedelta:
    if minutes is None or not 1 <= minutes <= MOST_MINUTES:
        message = _("Give the minutes as a whole number from 1 to %(most)d.")
        raise Refused(message % {"most": MOST_MINUTES}, "minutes")
    return timedelta(minutes=minutes)


def _check_seen(round_: Round, seen: datetime | None) -> None:
    if seen != round_.clock_ends_at:
        message = _("The clock has just been set. Check it before you change it.")
        raise Conflict(message, {"ends_at": round_.clock_ends_at})


def _set(round_: Round, ends_at: datetime | None) -> None:
    # Some clients drop microseconds, and the time that they send back must compare equal.
    round_.clock_ends_at = ends_at and ends_at.replace(microsecond=0)
    round_.clock_boot, round_.clock_offset = system_clock.boot_id(), system_clock.offset()
    round_.save(update_fields=["clock_ends_at", "clock_boot", "clock_offset"])
