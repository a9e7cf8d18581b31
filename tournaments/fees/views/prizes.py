"""Prize money: what is yet to be paid, each event's lists, and ticking them off."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.event_lists import in_programme_order
from tournaments.core.money import money
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, page, posted, refusals_in, view_of
from tournaments.fees.forms.prizes import ChangePrizesForm, NewPrizesForm, PayoutForm, UntickForm
from tournaments.fees.queries.accounts import ZERO
from tournaments.fees.queries.prizes import due_and_overpaid, prize_lists_in, prizes_of
from tournaments.fees.services import prizes
from tournaments.models import Event, Olympiad
from tournaments.models.fees import Method, PrizeList


@view_of(Olympiad, Right.FRONT_DESK)
def to_pay(request: Request, olympiad: Olympiad) -> HttpResponse:
    found = prizes_of(prize_lists_in(olympiad))
    rows = in_programme_order(olympiad, olympiad.events.all())
    by_event = defaultdict(list)
    for one in found:
        by_event[one.prize_list.event_id].append(one)
    # Until the standings are final, only an overpayment needs anyone's attention.
    unsettled = [
        (one, shares)
        for one in found
        if (shares := [share for share in one.unsettled if one.state.final or share.due < 0])
    ]
    due, overpaid = due_and_overpaid(share for _one, shares in unsettled for share in shares)
    context = {
        "unsettled": unsettled,
        "offered": sum((one.offered for one in found), ZERO),
        "paid": sum((one.paid for one in found), ZERO),
        "due": due,
        "overpaid": overpaid,
        "events": [(row, by_event[row.event.pk]) for row in rows],
    }
    return _page(request, "fees/prizes.html", context)


@view_of(Event, Right.FRONT_DESK, "GET", "POST")
def of_event(request: Request, event: Event) -> HttpResponse:
    form = NewPrizesForm(posted(request), event)
    if form.is_valid():
        with refusals_in(form):
            prizes.create_prize_list(request.user, event, **form.cleaned_data)
            messages.success(request, _("The prize money is saved."))
            return redirect("event-prizes", event.pk)
    lists = prizes_of(prize_lists_in(event.olympiad).filter(event=event))
    return _page(request, "fees/event_prizes.html", {"of": event, "lists": lists, "form": form})


@view_of(PrizeList, Right.FRONT_DESK, "GET", "POST")
def change(request: Request, prize_list: PrizeList) -> HttpResponse:
    form = ChangePrizesForm(posted(request), prize_list)
    if form.is_valid():
        with refusals_in(form):
            prizes.change_prize_list(request.user, prize_list, **form.cleaned_data)
            messages.success(request, _("The prize money is saved."))
            return redirect("event-prizes", prize_list.event_id)
    context = {"prize_list": prize_list, "form": form, "paid": prize_list.payouts.exists()}
    return _page(request, "fees/prize_list.html", context)


@view_of(PrizeList, Right.FRONT_DESK, "POST")
def delete(request: Request, prize_list: PrizeList) -> HttpResponse:
    prizes.delete_prize_list(request.user, prize_list)
    messages.success(request, _("The prize money is removed."))
    return redirect("event-prizes", prize_list.event_id)


@view_of(PrizeList, Right.FRONT_DESK, "POST")
def pay(request: Request, prize_list: PrizeList) -> HttpResponse:
    payout = prizes.pay_prize(request.user, prize_list, **_sent(PayoutForm(request.POST)))
    text = _("%(name)s has been paid %(amount)s.")
    if payout.amount < 0:
        text = _("%(name)s has handed back %(amount)s.")
    amount = money(abs(payout.amount), request.access.olympiad)
    messages.success(request, text % {"name": payout.participant, "amount": amount})
    return back(request, "event-prizes", prize_list.event_id)


@view_of(PrizeList, Right.FRONT_DESK, "POST")
def untick(request: Request, prize_list: PrizeList) -> HttpResponse:
    prizes.untick_prize(request.user, prize_list, **_sent(UntickForm(request.POST)))
    messages.success(request, _("It is unticked, by a reversing line in the ledger."))
    return back(request, "event-prizes", prize_list.event_id)


def _sent(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(_("Nothing was recorded. Choose a prize and how it was paid."))
    return form.cleaned_data


def _page(request: Request, template: str, context: dict[str, Any]) -> HttpResponse:
    """An event's prize money is shown under the olympiad's tabs, with the rest of the money."""
    request.access = request.access._replace(event=None)
    return page(request, template, {**context, "methods": Method.choices}, tab="money")
