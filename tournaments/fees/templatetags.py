"""Tags that let other features' pages show money, to those who may see it."""

from decimal import Decimal
from typing import Any

from django import template
from django.template import RequestContext

from tournaments.core.ledger import uses_money
from tournaments.core.permissions import Right, access_to
from tournaments.fees.forms.payments import PaymentForm
from tournaments.fees.queries.accounts import ZERO, Account, account_of
from tournaments.models import Participant

register = template.Library()
register.filter(uses_money)


@register.filter
def absolute(amount: Decimal) -> Decimal:
    return abs(amount)


@register.simple_tag
def payment_form(participant: Participant, account: Account) -> PaymentForm:
    return PaymentForm(None, participant, account)


@register.inclusion_tag("fees/_facts.html", takes_context=True)
def money_facts(context: RequestContext, participant: Participant) -> dict[str, Any]:
    """Rows for a list of facts about a person, if they have anything to do with money."""
    if not _may_see(context, participant):
        return {}
    prizes = sum(participant.payouts.values_list("amount", flat=True), ZERO)
    return {"olympiad": participant.olympiad, "account": account_of(participant), "prizes": prizes}


@register.inclusion_tag("fees/_merged.html", takes_context=True)
def merged_money(context: RequestContext, one: Participant, other: Participant) -> dict[str, Any]:
    """Says what a merge does to the two accounts in `one`'s olympiad."""
    both = one.olympiad.participants.filter(person__in=[one.person_id, other.person_id])
    accounts = [account_of(each) for each in both] if _may_see(context, one) else []
    if len(accounts) < 2 or not any(account.charged or account.lines for account in accounts):
        return {}
    return {
        "olympiad": one.olympiad,
        "paid": accounts[0].paid + accounts[1].paid,
        "concessions_differ": accounts[0].concession != accounts[1].concession,
    }


def _may_see(context: RequestContext, participant: Participant) -> bool:
    return Right.FRONT_DESK in access_to(context.request.user, participant).rights
