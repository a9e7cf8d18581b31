"""An owner's pages for officials and invitations."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.accounts.queries import (
    link_for,
    officials_of,
    open_invitations,
    revision_of,
    rights_table,
)
from tournaments.accounts.services import invitations, officials
from tournaments.core.addresses import reaches_phones
from tournaments.core.choices import own_events
from tournaments.core.forms.event_choice import EventChoice
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import RIGHTS, Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.core.views.submissions import fingerprint
from tournaments.models import Official, Olympiad, Role
from tournaments.models.invitations import Invitation


class RoleForm(EventChoice):
    role = forms.ChoiceField(
        label=_("Role"),
        widget=forms.RadioSelect,
        choices=[
            (Role.SCORER.value, _("Scorer: enters results")),
            (Role.ARBITER.value, _("Arbiter: runs events")),
            (
                Role.RECEPTION.value,
                _("Reception: registers people, sets prices and takes money"),
            ),
            (Role.OWNER.value, _("Owner: can do everything")),
        ],
    )


class InvitationForm(RoleForm):
    note = forms.CharField(
        label=_("Who it is for"),
        max_length=60,
        required=False,
        help_text=_("Optional: it helps you tell the links apart."),
    )
    days = forms.IntegerField(
        label=_("Days until the link expires"), min_value=1, max_value=invitations.MAX_DAYS
    )

    def __init__(self, data: Any, olympiad: Olympiad) -> None:
        super().__init__(data, initial={"role": Role.SCORER, "days": invitations.USUAL_DAYS})
        self.offer(olympiad, None)


class OfficialForm(RoleForm):
    revision = RevisionField()

    def __init__(self, data: Any, official: Official) -> None:
        super().__init__(data, initial={"role": official.role, "revision": revision_of(official)})
        self.offer(official.olympiad, own_events(official))


@view_of(Olympiad, Right.OWN, "GET", "POST")
@never_cache
def official_list(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = InvitationForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            invitation, key = invitations.invite(
                request.user, olympiad, **form.cleaned_data, secret=fingerprint(request)
            )
            link = link_for(request, key)
            made = {"invitation": invitation, "link": link, "reachable": reaches_phones(link)}
            return page(request, "accounts/officials/link.html", made)
    context = {
        "form": form,
        "officials": officials_of(olympiad),
        "invitations": open_invitations(olympiad),
        "roles": [role.label for role in RIGHTS],
        "rights": rights_table(),
    }
    return page(request, "accounts/officials/list.html", context)


@view_of(Official, Right.OWN, "GET", "POST")
def one_official(request: Request, official: Official) -> HttpResponse:
    form = OfficialForm(posted(request), official)
    if form.is_valid():
        with refusals_in(form):
            officials.change_official(request.user, official, **form.cleaned_data)
            messages.success(request, _("The role is saved."))
            if official.user == request.user and official.role != Role.OWNER:
                return redirect(official.olympiad)
            return redirect("officials", official.olympiad_id)
    context = {"form": form, "official": official}
    return page(request, "accounts/officials/official.html", context, "officials")


@view_of(Official, Right.OWN, "POST")
def remove(request: Request, official: Official) -> HttpResponse:
    officials.remove_official(request.user, official)
    messages.success(request, _("%(user)s is no longer an official.") % {"user": official.user})
    if official.user == request.user:
        return redirect("home")
    return redirect("officials", official.olympiad_id)


@view_of(Invitation, Right.OWN, "POST")
def revoke(request: Request, invitation: Invitation) -> HttpResponse:
    invitations.revoke(request.user, invitation)
    messages.success(request, _("The link no longer works."))
    return redirect("officials", invitation.olympiad_id)
