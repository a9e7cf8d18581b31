"""A person's account: payments, refunds, extras, their concession and receipts."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tournaments.core.errors import Conflict, Refused
from tournaments.core.money import money
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.core.views.languages import for_the_hall
from tournaments.fees.forms.payments import ConcessionForm, PaymentForm, PurchaseForm, RefundForm
from tournaments.fees.queries.accounts import account_of
from tournaments.fees.queries.prizes import prizes_for
from tournaments.fees.queries.statements import statement_of
from tournaments.fees.services import concessions, extras, payments
from tournaments.models import Participant
from tournaments.models.fees import Payment, Purchase

MAX_ADDRESS = 2000


@view_of(Participant, Right.FRONT_DESK, "GET", "POST")
def account(request: Request, participant: Participant) -> HttpResponse:
    """Its forms all post here, so that a refused one comes back in its place."""
    statement, action = statement_of(participant), request.POST.get("action", "pay")
    data = {action: posted(request)}
    pay = PaymentForm(data.get("pay"), participant, statement.account)
    refund = RefundForm(data.get("refund"), participant, statement.account)
    purchase = PurchaseForm(data.get("buy"), participant)
    for form in (pay, refund):
        if form.is_valid():
            with refusals_in(form):
                return _record(request, participant, form)
    if purchase.is_valid():
        with refusals_in(purchase):
            bought = extras.buy(request.user, participant, **purchase.cleaned_data)
            messages.success(request, _("%(name)s is on their account.") % {"name": bought.extra})
            return _to_account(request, participant)
    context = {
        "participant": participant,
        "statement": statement,
        "account": statement.account,
        "prizes": prizes_for(participant),
        "pay_form": pay,
        "refund_form": refund,
        "purchase_form": purchase,
        "concession_form": ConcessionForm(initial={"granted": statement.granted}),
        "came_from": _next(request),
        "next": _next(request) or request.path,
    }
    return page(request, "fees/account.html", context, tab="money")


def _record(request: Request, participant: Participant, form: PaymentForm) -> HttpResponse:
    try:
        payment, new = payments.record_payment(request.user, participant, **form.cleaned_data)
    except Conflict as conflict:
        # The form starts again from what is owed now, so that Enter cannot take the money twice.
        messages.error(request, f"{conflict.message} {_balance(participant)}")
        return _to_account(request, participant)
    if not new:
        text = _("That had been recorded already, as receipt %(number)d, and counts once.")
    elif payment.amount > 0:
        text = _("Recorded %(amount)s from %(name)s, on receipt %(number)d.")
    else:
        text = _("Recorded a refund of %(amount)s to %(name)s, on receipt %(number)d.")
    amount = money(abs(payment.amount), participant.olympiad)
    text %= {"amount": amount, "name": participant, "number": payment.number}
    level = messages.SUCCESS if new else messages.WARNING
    messages.add_message(request, level, f"{text} {_balance(participant)}")
    return redirect(_next(request) or request.path)


def _balance(participant: Participant) -> str:
    if not Participant.objects.filter(pk=participant.pk).exists():  # they have just been merged
        return ""
    owed = account_of(participant).owed
    if not owed:
        return _("Nothing is owed.")
    text = _("They owe %(amount)s.") if owed > 0 else _("They are due a refund of %(amount)s.")
    return text % {"amount": money(abs(owed), participant.olympiad)}


def _next(request: Request) -> str:
    """Returns the page to go back to, if it is another page of this site."""
    address = request.POST.get("next") or request.GET.get("next", "")
    fit = address.startswith("/") and address.isprintable() and len(address) <= MAX_ADDRESS
    safe = fit and url_has_allowed_host_and_scheme(address, {request.get_host()})
    return address if safe and address != request.path else ""


def _to_account(request: Request, participant: Participant) -> HttpResponse:
    address, after = reverse("person-account", args=[participant.pk]), _next(request)
    return redirect(f"{address}?{urlencode({'next': after})}" if after else address)


@view_of(Participant, Right.FRONT_DESK, "POST")
def concession(request: Request, participant: Participant) -> HttpResponse:
    form = ConcessionForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Choose whether they have the concession."))
    concessions.set_concession(request.user, participant, **form.cleaned_data)
    messages.success(request, f"{_('The concession is saved.')} {_balance(participant)}")
    return _to_account(request, participant)


@view_of(Purchase, Right.FRONT_DESK, "POST")
def cancel_purchase(request: Request, purchase: Purchase) -> HttpResponse:
    buyer = purchase.participant
    extras.cancel_purchase(request.user, purchase)
    messages.success(request, _("%(name)s is off their account.") % {"name": purchase.extra})
    return _to_account(request, buyer)


@view_of(Payment, Right.FRONT_DESK)
@for_the_hall
def receipt(request: Request, payment: Payment) -> HttpResponse:
    statement = statement_of(payment.participant)
    context = {"payment": payment, "statement": statement, "account": statement.account}
    return page(request, "fees/receipt.html", context, tab="money")
