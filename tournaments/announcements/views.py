"""The page on which officials make announcements, for everyone or for one event."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.announcements import services
from tournaments.announcements.queries import not_ended
from tournaments.core.permissions import Right, access_to
from tournaments.core.views.base import Request, back, page, posted, refusals_in, view_of
from tournaments.models import Event, Olympiad
from tournaments.models.announcements import MAX_LENGTH, Announcement


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        max_length=MAX_LENGTH,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        help_text=_("It shows as you type it on the projector and on the players' own pages."),
    )
    minutes = forms.TypedChoiceField(
        label=_("Show it for"),
        choices=[
            (15, _("15 minutes")),
            (60, _("An hour")),
            (12 * 60, _("12 hours")),
            ("", _("As long as nobody removes it")),
        ],
        coerce=int,
        empty_value=None,
        initial=60,
        required=False,
    )


@view_of(Olympiad, Right.RUN, "GET", "POST")
def to_everyone(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _announcements(request, olympiad, "olympiad")


@view_of(Event, Right.RUN, "GET", "POST")
def to_event(request: Request, event: Event) -> HttpResponse:
    return _announcements(request, event, "desk")


def _announcements(request: Request, to: Olympiad | Event, tab: str) -> HttpResponse:
    form, (olympiad, event) = AnnouncementForm(posted(request)), to.owners()
    if form.is_valid():
        with refusals_in(form):
            services.announce(request.user, to, **form.cleaned_data)
            messages.success(request, _("The announcement is showing."))
            return redirect(request.path)
    listed = not_ended(olympiad).select_related("event")
    context = {
        "form": form,
        "listed": listed.filter(Q(event=None) | Q(event=event)) if event else listed,
        "reaches_everyone": Right.RUN in access_to(request.user, olympiad).rights,
    }
    return page(request, "announcements/list.html", context, tab)


@view_of(Announcement, Right.RUN, "POST")
def remove(request: Request, announcement: Announcement) -> HttpResponse:
    services.remove_announcement(request.user, announcement)
    messages.success(request, _("The announcement is removed."))
    return back(request, announcement.event or announcement.olympiad)
