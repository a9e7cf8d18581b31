"""Setting prize money and ticking it off. It is logged on the olympiad, as scorers read events'."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import fill, log, revise
from tournaments.core.choices import all_among
from tournaments.core.errors import Conflict, Refused
from tournaments.core.money import money
from tournaments.fees.queries.accounts import ZERO
from tournaments.fees.queries.prizes import Prizes, Share, prizes_of
from tournaments.fees.services.base import changing_money, check_price
from tournaments.models import Event, Olympiad, User
from tournaments.models.fees import MAX_PRIZES, Payout, PrizeList


def create_prize_list(
    actor: User,
    event: Event,
    amounts: Sequence[Decimal],
    group: int | None = None,
    by_place: bool = False,
) -> PrizeList:
    with changing_money(actor, event):
        if group is not None:
            all_among(event.olympiad.groups.all(), [group], "group")
        if event.prize_lists.filter(group=group).exists():
            raise Refused(_("They have prize money in this event already. Change that."), "group")
        values: dict[str, Any] = {"amounts": _stored(amounts, event.olympiad), "by_place": by_place}
        prize_list = event.prize_lists.create(group_id=group, **values)
        _log(actor, prize_list, gettext_noop("Set the prize money of {name}."), after=values)
    return prize_list


def change_prize_list(
    actor: User, prize_list: PrizeList, revision: int | None, **settings: Any
) -> None:
    """`settings` may hold `amounts` and `by_place`."""
    with changing_money(actor, prize_list):
        if "amounts" in settings:
            settings["amounts"] = _stored(settings["amounts"], prize_list.event.olympiad)
        before, after = revise(prize_list, revision, settings)
        if before:
            text = gettext_noop("Changed the prize money of {name}.")
            _log(actor, prize_list, text, before=before, after=after)


def delete_prize_list(actor: User, prize_list: PrizeList) -> None:
    with changing_money(actor, prize_list):
        if prize_list.payouts.exists():
            raise Refused(_("These prizes are in the ledger, so they stay. You can set them to 0."))
        text = gettext_noop("Removed the prize money of {name}.")
        _log(actor, prize_list, text, before={"amounts": prize_list.amounts})
        PrizeList.objects.filter(pk=prize_list.pk).delete()


def pay_prize(
    actor: User,
    prize_list: PrizeList,
    participant: int,
    amount: Decimal,
    method: str,
    early: bool = False,
) -> Payout:
    """Settles one person's share. `amount` must be what is due, so a repeat is a `Conflict`.

    It is negative if they hand back an overpayment. `early` allows standings that are not final.
    """
    with changing_money(actor, prize_list):
        prizes, share = _share(prize_list, participant)
        if amount != share.due or not amount:
            raise _changed(prize_list, share)
        if not (prizes.state.final or early):
            message = _("The standings are not final, so this prize may change. Confirm to pay it.")
            raise Refused(message, "early")
        payout = _add_line(actor, prize_list, share, amount, method)
        if amount < 0:
            text = gettext_noop("{0} handed back {amount} of the prize money of {name}.")
        elif prizes.state.final:
            text = gettext_noop("Paid {0} {amount} of the prize money of {name}.")
        else:
            text = gettext_noop("Paid {0} {amount} of the prize money of {name}, not yet final.")
        _log_line(actor, prize_list, text, share, abs(amount))
    return payout


def untick_prize(actor: User, prize_list: PrizeList, participant: int, amount: Decimal) -> None:
    """Reverses what they have been paid, which must be `amount`, in the methods that were used."""
    with changing_money(actor, prize_list):
        share = _share(prize_list, participant)[1]
        if amount != share.paid or not amount:
            raise _changed(prize_list, share)
        by_method: dict[str, Decimal] = defaultdict(Decimal)
        for payout in share.payouts:
            by_method[payout.method] += payout.amount
        for method, paid in by_method.items():
            if paid:
                _add_line(actor, prize_list, share, -paid, method)
        text = gettext_noop("Unticked {amount} of the prize money of {name}, as not paid to {0}.")
        _log_line(actor, prize_list, text, share, amount)


def _stored(amounts: Sequence[Decimal], olympiad: Olympiad) -> list[str]:
    if not 0 < len(amounts) <= MAX_PRIZES:
        raise Refused(_("Give from 1 to %(most)d prizes.") % {"most": MAX_PRIZES}, "amounts")
    for amount in amounts:
        check_price(amount, olympiad, "amounts")
    return [f"{abs(amount):.2f}" for amount in amounts]  # without the sign of -0


def _share(prize_list: PrizeList, participant: int) -> tuple[Prizes, Share]:
    [prizes] = prizes_of([prize_list])
    for share in prizes.shares:
        if share.participant.pk == participant:
            return prizes, share
    message = _("Nothing was recorded: by the current standings, that person has no prize here.")
    raise Conflict(message, {"won": ZERO, "paid": ZERO, "due": ZERO})


def _changed(prize_list: PrizeList, share: Share) -> Conflict:
    olympiad = prize_list.event.olympiad
    message = _("Nothing was recorded: %(name)s has won %(won)s, and has not been paid.")
    if share.paid:
        message = _(
            "Nothing was recorded: %(name)s has won %(won)s, and has been paid %(paid)s already "
            "by %(official)s."
        )
    values = {
        "name": share.participant,
        "won": money(share.won, olympiad),
        "paid": money(share.paid, olympiad),
        "official": share.payouts[-1].recorded_by.username if share.payouts else "",
    }
    return Conflict(message % values, {"won": share.won, "paid": share.paid, "due": share.due})


def _add_line(
    actor: User, prize_list: PrizeList, share: Share, amount: Decimal, method: str
) -> Payout:
    payout = Payout(prize_list=prize_list, participant=share.participant, recorded_by=actor)
    fill(payout, {"amount": amount, "method": method})
    payout.save()
    return payout


def _log_line(actor: User, prize_list: PrizeList, text: str, share: Share, amount: Decimal) -> None:
    shown = money(amount, prize_list.event.olympiad)
    _log(actor, prize_list, text, participants=[share.participant.pk], amount=shown)


def _log(actor: User, prize_list: PrizeList, text: str, **details: Any) -> None:
    event, group = prize_list.event, prize_list.group
    log(actor, event.olympiad, text, name=f"{event} ({group})" if group else event, **details)
