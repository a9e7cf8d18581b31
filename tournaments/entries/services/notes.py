"""An entry's rating, fixed table, requested byes, opponents to avoid and penalties."""

import math
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, reason_given, revise
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import ByeRequest, Entry, KeptApart, Penalty, User
from tournaments.models.events import BYE_KINDS, MAX_ROUNDS
from tournaments.rules.entered_results import plain
from tournaments.standings.queries.progress import progress_of

MAX_PENALTY = 9999


def change_entry(actor: User, entry: Entry, revision: int | None, **values: Any) -> None:
    """Changes the `rating` or the `fixed_table`."""
    with changing(actor, Right.RUN, entry):
        if not math.isfinite(values.get("rating") or 0):
            raise Refused(_("A rating is a number."), "rating")
        before, after = revise(entry, revision, values)
        if before:
            text = gettext_noop("Changed the entry of {0}.")
            log(actor, entry, text, entries=[entry.pk], before=before, after=after)


def request_bye(actor: User, entry: Entry, round_number: int, kind: str) -> ByeRequest:
    """Requests a bye for a future round of the stage that is seated next."""
    with changing(actor, Right.RUN, entry):
        return save_bye(actor, entry, round_number, kind)


def save_bye(actor: User | None, entry: Entry, round_number: int, kind: str) -> ByeRequest:
    """Like `request_bye`, inside the caller's lock."""
    progress = progress_of(entry.event)
    stage = progress.stage_to_seat
    if not stage.format_rules.takes_bye_requests:
        message = _(
            "This format has no byes on request. Their match can be "
            "played later, or forfeited as a no-show."
        )
        raise Refused(message)
    first, last = progress.next_round, stage.rounds_planned or MAX_ROUNDS
    if first > last:
        raise Refused(_("Every round has been seated, so it is too late for a bye."))
    if not first <= round_number <= last:
        message = _("Choose a round that is still to come, from %(first)d to %(last)d.")
        raise Refused(message % {"first": first, "last": last}, "round")
    if kind not in BYE_KINDS:
        raise Refused(_("A bye earns full points, half or none."), "kind")
    key: dict[str, Any] = {"stage": stage, "entry": entry, "round_number": round_number}
    if same := ByeRequest.objects.filter(kind=kind, **key).first():
        return same
    request, _new = ByeRequest.objects.update_or_create(defaults={"kind": kind}, **key)
    text = gettext_noop("{0} has a bye on request in round {number}: {kind}.")
    log(actor, entry, text, entries=[entry.pk], number=round_number, kind=BYE_KINDS[kind])
    return request


def cancel_bye(actor: User, request: ByeRequest) -> None:
    with changing(actor, Right.RUN, request):
        delete_bye(actor, request)


def delete_bye(actor: User | None, request: ByeRequest) -> None:
    """Like `cancel_bye`, inside the caller's lock."""
    number = request.round_number
    if request.stage.rounds.filter(number=number, published=True).exists():
        raise Refused(_("That round has been published. Use “Change this round” to seat them."))
    text = gettext_noop("{0} no longer has a bye on request in round {number}.")
    log(actor, request, text, entries=[request.entry_id], number=number)
    ByeRequest.objects.filter(pk=request.pk).delete()


def keep_apart(actor: User, entry: Entry, other: int) -> KeptApart:
    with changing(actor, Right.RUN, entry):
        if not entry.event.entries.exclude(pk=entry.pk).filter(pk=other).exists():
            raise Refused(_("Name another player of this event."), "other")
        first, second = sorted([entry.pk, other])
        pair, new = entry.event.kept_apart.get_or_create(first_id=first, second_id=second)
        if new:
            log(actor, entry, gettext_noop("{0} and {1} are kept apart."), entries=[first, second])
        return pair


def let_meet(actor: User, pair: KeptApart) -> None:
    with changing(actor, Right.RUN, pair):
        text = gettext_noop("{0} and {1} are no longer kept apart.")
        log(actor, pair, text, entries=[pair.first_id, pair.second_id])
        KeptApart.objects.filter(pk=pair.pk).delete()


def penalise(actor: User, entry: Entry, points: Decimal, reason: str) -> Penalty:
    """Deducts points in the last stage they played in. A repeat in the same round is ignored."""
    with changing(actor, Right.RUN, entry):
        if not (points.is_finite() and 0 < points <= MAX_PENALTY and points == round(points, 2)):
            message = _("A penalty is above 0 and up to %(most)d, with at most two decimals.")
            raise Refused(message % {"most": MAX_PENALTY}, "points")
        reason = reason_given(reason)
        seats = entry.seats.filter(round__published=True).select_related("round__stage")
        seat = seats.order_by("round__stage__number", "round__number").last()
        if seat is None:
            raise Refused(_("They have not been seated yet, so they have no points to lose."))
        penalty, new = entry.penalties.get_or_create(
            stage=seat.round.stage, round_number=seat.round.number, points=points, reason=reason
        )
        if new:
            text = gettext_noop("Gave {0} a penalty of {points}. {reason}")
            log(actor, entry, text, entries=[entry.pk], points=plain(points), reason=reason)
        return penalty


def lift_penalty(actor: User, penalty: Penalty) -> None:
    with changing(actor, Right.RUN, penalty):
        text = gettext_noop("Lifted {0}'s penalty of {points}.")
        log(actor, penalty, text, entries=[penalty.entry_id], points=plain(penalty.points))
        Penalty.objects.filter(pk=penalty.pk).delete()
