"""One person's account in full, for their page, a receipt and the API."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.fees.queries.accounts import ZERO, Account, account_of
from tournaments.models import Entry, Event, Participant
from tournaments.models.fees import Concession, Payment
from tournaments.rules.fees import Price


class Charge(NamedTuple):
    event: Event
    fee: Decimal  # theirs, before the cap
    amount: Decimal
    why_free: str


class Statement(NamedTuple):
    account: Account
    charges: list[Charge]  # one for each entry, charged or not
    cap: Decimal | None  # theirs
    granted: bool | None  # the concession, if it was decided by hand
    payments: list[Payment]

    @property
    def saved_by_cap(self) -> Decimal:
        return sum((charge.fee - charge.amount for charge in self.charges), ZERO)


def statement_of(participant: Participant) -> Statement:
    olympiad, account = participant.olympiad, account_of(participant)
    members = participant.memberships.select_related("entry", "event").order_by("event_id")
    decided = Concession.objects.filter(participant=participant)
    return Statement(
        account,
        [_charge(member.event, member.entry, account) for member in members],
        Price(olympiad.fee_cap, olympiad.concession_cap).to_pay(account.concession),
        decided.values_list("granted", flat=True).first(),
        list(participant.payments.select_related("recorded_by")),
    )


def _charge(event: Event, entry: Entry, account: Account) -> Charge:
    if event.pk in account.events:
        fee = Price(event.fee, event.concession_fee).to_pay(account.concession)
        return Charge(event, fee or ZERO, account.events[event.pk], "")
    if entry.status == Entry.Status.WAITING:
        return Charge(event, ZERO, ZERO, _("On the waiting list"))
    return Charge(event, ZERO, ZERO, _("Withdrawn before their first round"))
