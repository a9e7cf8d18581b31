"""An owner's list of rooms, and the form for a room's tables."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.models import Olympiad
from tournaments.models.events import MAX_TABLE
from tournaments.models.schedule import Room
from tournaments.rules.number_ranges import read_ranges, write_ranges
from tournaments.timetable import services
from tournaments.timetable.queries.rooms import rooms_of


class TablesField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        try:
            return read_ranges(super().to_python(value) or "", MAX_TABLE, services.MAX_TABLES)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def prepare_value(self, value: Any) -> Any:
        return write_ranges(value) if isinstance(value, list) else value


class RoomForm(forms.Form):
    name = forms.CharField(label=_("Room"), help_text=_("As it is written in the schedule."))
    tables = TablesField(
        label=_("Table numbers"), required=False, help_text=_("Such as “1-20, 25”.")
    )


class ChangedRoomForm(RoomForm):
    name = forms.CharField(label=_("Room"), help_text=_("Its sessions take the new name too."))
    revision = RevisionField()


@view_of(Olympiad, Right.OWN, "GET", "POST")
def rooms(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = RoomForm(posted(request), initial={"name": request.GET.get("name", "")})
    if form.is_valid():
        with refusals_in(form):
            services.add_room(request.user, olympiad, **form.cleaned_data)
            return _saved(request)
    return _page(request, form, focused="name" in request.GET)


@view_of(Room, Right.OWN, "GET", "POST")
def edit(request: Request, room: Room) -> HttpResponse:
    initial = {"name": room.name, "tables": room.tables, "revision": room.revision}
    form = ChangedRoomForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            services.change_room(request.user, room, **form.cleaned_data)
            return _saved(request)
    return _page(request, form, focused=True, editing=room)


@view_of(Room, Right.OWN, "POST")
def remove(request: Request, room: Room) -> HttpResponse:
    services.remove_room(request.user, room)
    messages.success(request, _("%(room)s no longer has numbered tables.") % {"room": room})
    return redirect("rooms", room.olympiad_id)


def _page(
    request: Request, form: RoomForm, focused: bool, editing: Room | None = None
) -> HttpResponse:
    form.fields["tables"].widget.attrs["autofocus"] = focused
    context = {"form": form, "rooms": rooms_of(request.access.olympiad), "editing": editing}
    return page(request, "timetable/rooms.html", context, tab="schedule")


def _saved(request: Request) -> HttpResponse:
    messages.success(request, _("The room is saved. Rounds that are published keep their tables."))
    return redirect("rooms", request.access.olympiad.pk)
