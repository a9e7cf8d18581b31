"""Recording payments and refunds. The ledger is only added to."""

from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import fill, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.money import check_payable, money
from tournaments.fees.queries.accounts import ZERO
from tournaments.fees.services.base import changing_money
from tournaments.models import Participant, User
from tournaments.models.fees import Payment

MAX_KEY = 200


class Recorded(NamedTuple):
    payment: Payment
    new: bool  # False if it had been sent before


def record_payment(
    actor: User,
    participant: Participant,
    amount: Decimal,
    method: str,
    key: str,
    note: str = "",
    seen: int | None = None,
) -> Recorded:
    """A refund is negative. The same `key` for the same person is the same payment.

    `seen` is the `Account.lines` that the sender last read. If it has changed, so has what is owed.
    """
    with changing_money(actor, participant):
        olympiad = participant.olympiad
        key_hash = sha256(key.encode(errors="replace")).hexdigest()
        payment = Payment(
            olympiad=olympiad, participant=participant, recorded_by=actor, key_hash=key_hash
        )
        number = (olympiad.payments.aggregate(last=Max("number"))["last"] or 0) + 1
        fill(payment, {"amount": amount, "method": method, "note": note, "number": number})
        earlier = list(participant.payments.select_related("recorded_by", "olympiad"))
        if same_key := [one for one in earlier if one.key_hash == key_hash]:
            return Recorded(_repeated(payment, same_key), new=False)
        if seen is not None and seen != len(earlier):
            raise _came_in_meanwhile(payment, earlier)
        _check_amount(payment, paid=sum((one.amount for one in earlier), ZERO))
        payment.save()
        text = gettext_noop("{0} paid {amount} ({kind}), on receipt {number}.")
        if amount < 0:
            text = gettext_noop("Refunded {amount} ({kind}) to {0}, on receipt {number}.")
        values = {"amount": money(abs(amount), olympiad), "kind": method, "number": number}
        log(actor, olympiad, text, participants=[participant.pk], **values)
    return Recorded(payment, new=True)


def _repeated(sent: Payment, same_key: list[Payment]) -> Payment:
    """Two people may have used one key before they were merged."""
    for one in same_key:
        same_note = one.note == sent.note or sent.participant.person.anonymised
        if (one.amount, one.method) == (sent.amount, sent.method) and same_note:
            return one
    first = same_key[0]
    message = _("Nothing was recorded: this was sent before, with other values. That is %(line)s.")
    current = {"number": first.number, "amount": first.amount, "method": first.method}
    raise Conflict(message % {"line": _in_words(first)}, current)


def _came_in_meanwhile(sent: Payment, earlier: list[Payment]) -> Conflict:
    message = _("Your %(amount)s was not recorded, because the account has changed.")
    if earlier and earlier[-1].amount > 0:
        message = _("Your %(amount)s was not recorded. A payment came in meanwhile: %(line)s.")
    elif earlier:
        message = _("Your %(amount)s was not recorded. A refund was made meanwhile: %(line)s.")
    values = {
        "amount": money(abs(sent.amount), sent.olympiad),
        "line": _in_words(earlier[-1]) if earlier else "",
    }
    return Conflict(message % values, {"seen": len(earlier)})


def _in_words(payment: Payment) -> str:
    return _("receipt %(number)d, for %(amount)s (%(method)s), recorded by %(official)s") % {
        "number": payment.number,
        "amount": money(payment.amount, payment.olympiad),
        "method": payment.get_method_display(),
        "official": payment.recorded_by.username,
    }


def _check_amount(payment: Payment, paid: Decimal) -> None:
    if not payment.amount:
        raise Refused(_("Give an amount other than zero."), "amount")
    check_payable(payment.amount, payment.olympiad, "amount")
    if paid + payment.amount < 0:
        message = _("They have paid %(paid)s, and a refund cannot be more than that.")
        raise Refused(message % {"paid": money(paid, payment.olympiad)}, "amount")
