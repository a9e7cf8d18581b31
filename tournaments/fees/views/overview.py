"""The day's takings, who owes what, the income of each event, and spreadsheets of them."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.core.event_lists import in_programme_order
from tournaments.core.forms.fields import DayField
from tournaments.core.name_search import searched_for
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, view_of
from tournaments.core.views.languages import for_programs
from tournaments.fees.queries.accounts import accounts_in
from tournaments.fees.queries.balances import balances_in, income_of, summary_of
from tournaments.fees.queries.spreadsheets import EXTENSIONS, SHEETS, money_file
from tournaments.fees.queries.takings import days_in, ledger_of, takings_on
from tournaments.models import Olympiad
from tournaments.schedule.queries import today_in

SHOWN = {
    "unsettled": _("Not settled"),
    "owing": _("Owing"),
    "refund": _("Due a refund"),
    "all": _("Everyone"),
}
DAYS_OFFERED = 10  # as links; a list has the earlier ones


@view_of(Olympiad, Right.FRONT_DESK)
def takings(request: Request, olympiad: Olympiad) -> HttpResponse:
    day = today = today_in(olympiad)
    try:
        day = DayField(required=False).clean(request.GET.get("day")) or today
    except forms.ValidationError:
        messages.error(request, _("That is not a date, so these are today's takings."))
    ledger = ledger_of(olympiad)
    found, days = takings_on(day, ledger), sorted({*days_in(ledger), today})
    context = {
        "takings": found,
        "today": today,
        "days": days[-DAYS_OFFERED:],
        "all_days": days,
        "with_prizes": any(line.kind == "prize" for line in found.lines),
        "listed": paged(request, found.lines[::-1]),
    }
    return page(request, "fees/takings.html", context, tab="money")


@view_of(Olympiad, Right.FRONT_DESK)
def balances(request: Request, olympiad: Olympiad) -> HttpResponse:
    """A search looks at everyone, so that it also finds an account that is settled."""
    words, show = searched_for(request), request.GET.get("show", "")
    show = "all" if words else show if show in SHOWN else "unsettled"
    accounts = accounts_in(olympiad)
    context = {
        "summary": summary_of(accounts),
        "listed": paged(request, balances_in(olympiad, accounts, show, words)),
        "search": words,
        "show": show,
        "filters": SHOWN,
    }
    return page(request, "fees/balances.html", context, tab="money")


@view_of(Olympiad, Right.FRONT_DESK)
def income(request: Request, olympiad: Olympiad) -> HttpResponse:
    accounts = accounts_in(olympiad)
    events, extras = income_of(olympiad, accounts.values())
    by_event: dict = {one.source: one for one in events}
    context = {
        "summary": summary_of(accounts),
        "events": [(row, by_event[row.event]) for row in in_programme_order(olympiad, by_event)],
        "extras": extras,
    }
    return page(request, "fees/income.html", context, tab="money")


@view_of(Olympiad, Right.FRONT_DESK)
@for_programs
def export(request: Request, olympiad: Olympiad) -> HttpResponse:
    sheet, extension = request.GET.get("sheet", "ledger"), request.GET.get("type", "csv")
    if sheet not in SHEETS or extension not in EXTENSIONS:
        raise Http404
    return money_file(olympiad, sheet, extension).response()
