"""An owner's pages for groups and their members."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.awards.forms import GroupForm
from tournaments.awards.queries.groups import (
    member_ids,
    members_of,
    undated,
    who_belongs,
    without_value,
)
from tournaments.awards.services import groups
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, page, paged, posted, refusals_in, view_of
from tournaments.models import Olympiad
from tournaments.models.awards import Group
from tournaments.rules.names import fold

LEFT_OUT_SHOWN = 50


@view_of(Olympiad, Right.OWN, "GET", "POST")
def group_list(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = GroupForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            return redirect(groups.create_group(request.user, olympiad, **form.cleaned_data))
    lines = [
        (
            group,
            who_belongs(group, for_owner=True),
            members_of(group).count(),
            undated(group).count(),
            without_value(group).count(),
        )
        for group in olympiad.groups.select_related("field")
    ]
    return page(request, "awards/groups.html", {"form": form, "lines": lines}, "medals")


@view_of(Group, Right.OWN, "GET", "POST")
def one_group(request: Request, group: Group) -> HttpResponse:
    form = GroupForm(posted(request), group.olympiad, group)
    if form.is_valid():
        with refusals_in(form):
            groups.change_group(request.user, group, **form.cleaned_data)
            messages.success(request, _("The group is saved."))
            return redirect(group)
        group.refresh_from_db()
    people = group.olympiad.participants.all() if group.hand_picked else members_of(group)
    search = request.GET.get("q", "")
    people = people.filter(person__key__contains=fold(search)[:200])
    no_date, no_value = (
        left_out(group).select_related("person").order_by("person__key")
        for left_out in (undated, without_value)
    )
    context = {
        "group": group,
        "form": form,
        "who": who_belongs(group, for_owner=True),
        "search": search,
        "listed": paged(request, people.select_related("person").order_by("person__key")),
        "members": set(member_ids(group)),
        "picked": set(group.picks.values_list("participant", flat=True)),
        "undated": no_date[:LEFT_OUT_SHOWN],
        "undated_count": no_date.count(),
        "without_value": no_value[:LEFT_OUT_SHOWN],
        "without_value_count": no_value.count(),
    }
    return page(request, "awards/group.html", context, "medals")


@view_of(Group, Right.OWN, "POST")
def pick(request: Request, group: Group) -> HttpResponse:
    """Only the ticks that changed are applied, so another owner's picks stay."""
    try:
        was, now = (set(map(int, request.POST.getlist(key))) for key in ("was", "picked"))
    except ValueError:
        raise Refused(str(_("Tick people from the list."))) from None
    groups.pick(request.user, group, add=now - was, remove=was - now)
    messages.success(request, _("The members are saved."))
    return back(request, group)


@view_of(Group, Right.OWN, "POST")
def delete(request: Request, group: Group) -> HttpResponse:
    groups.delete_group(request.user, group)
    messages.success(request, _("The group is deleted."))
    return redirect("groups", group.olympiad_id)
