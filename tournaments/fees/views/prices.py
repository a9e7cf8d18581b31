"""The page of prices, and the pages of extras."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.fees.forms.prices import ExtraForm, PricesForm
from tournaments.fees.services import extras
from tournaments.fees.services.prices import change_prices
from tournaments.models import Olympiad
from tournaments.models.fees import Extra


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def prices(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = PricesForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            try:
                count = change_prices(request.user, olympiad, form.wanted, form.seen)
            except Conflict as conflict:
                form.accept(conflict)
                raise
            text = ngettext("%(count)d change is saved.", "%(count)d changes are saved.", count)
            messages.success(request, text % {"count": count} if count else _("Nothing changed."))
            return redirect("prices", olympiad.pk)
        olympiad.refresh_from_db()
    context = {"form": form, "extras": olympiad.extras.all(), "paid": olympiad.payments.exists()}
    return page(request, "fees/prices.html", context, tab="money")


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def new_extra(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = ExtraForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            extra = extras.create_extra(request.user, olympiad, **form.cleaned_data)
            messages.success(request, _("%(name)s is saved.") % {"name": extra})
            return redirect("prices", olympiad.pk)
    return page(request, "fees/extra.html", {"form": form}, tab="money")


@view_of(Extra, Right.FRONT_DESK, "GET", "POST")
def one_extra(request: Request, extra: Extra) -> HttpResponse:
    form = ExtraForm(posted(request), extra)
    if form.is_valid():
        with refusals_in(form):
            extras.change_extra(request.user, extra, **form.cleaned_data)
            messages.success(request, _("%(name)s is saved.") % {"name": extra})
            return redirect("prices", extra.olympiad_id)
        extra = Extra.objects.filter(pk=extra.pk).first() or extra  # without what was refused
    context = {"form": form, "extra": extra, "bought": extra.purchases.exists()}
    return page(request, "fees/extra.html", context, tab="money")


@view_of(Extra, Right.FRONT_DESK, "POST")
def delete_extra(request: Request, extra: Extra) -> HttpResponse:
    extras.delete_extra(request.user, extra)
    messages.success(request, _("%(name)s is deleted.") % {"name": extra})
    return redirect("prices", extra.olympiad_id)
