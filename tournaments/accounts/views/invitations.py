"""The page that an invitation's link opens. The link's secret key is the permission check."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.accounts.queries import invitation_for, is_open
from tournaments.accounts.services import invitations
from tournaments.accounts.views.accounts import AccountForm, account_just_made, sign_in_as
from tournaments.core.errors import Refused
from tournaments.core.views.base import posted, refusals_in
from tournaments.models import Official, Role


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    """A GET does not use up the link, since chat programs open links to preview them."""
    form, invitation = AccountForm(posted(request)), invitation_for(key)
    if invitation and is_open(invitation) and request.method == "POST":
        if official := _accept(request, form, key):
            text = _("Welcome. Your role here: %(role)s. Open an event, then its desk.")
            if official.role == Role.RECEPTION:
                text = _("Welcome. Your role here: %(role)s. Open the Front desk tab.")
            messages.success(request, text % {"role": official.get_role_display()})
            return redirect(official.olympiad)
        invitation = invitation_for(key)  # a double click's first request may have used it
    if invitation and (accepted_by := invitation.accepted_by):
        if request.user.is_anonymous and account_just_made(request) == accepted_by:
            sign_in_as(request, accepted_by)
        if request.user == accepted_by:
            return redirect(invitation.olympiad)
    if invitation is None or not is_open(invitation):
        context = {"message": invitations.InvalidLink().message}
        return render(request, "accounts/officials/invalid_link.html", context, status=404)
    return render(request, "accounts/officials/join.html", {"invitation": invitation, "form": form})


def _accept(request: HttpRequest, form: AccountForm, key: str) -> Official | None:
    if request.user.is_authenticated:
        try:
            return invitations.accept(request.user, key)
        except Refused as refusal:
            messages.error(request, refusal.message)
    elif form.is_valid():
        with refusals_in(form):
            official = invitations.accept_as_newcomer(key, **form.cleaned_data)
            sign_in_as(request, official.user)
            return official
    return None
