"""A round's clock. It is only for display: no game ends when it runs out."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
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
        ends_at = max(round_.clock_ends_at, now) + _span(minutes)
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
    round_.save(update_fields=["clock_ends_at"])
