"""An owner's pages: what players may do themselves, slips to cut apart, and one person's link."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.core.addresses import site_address
from tournaments.core.entrants import person_label
from tournaments.core.forms.fields import SettingsForm
from tournaments.core.permissions import Right
from tournaments.core.qr_codes import qr_code
from tournaments.core.views.base import (
    Request,
    number_in,
    page,
    paged,
    posted,
    refusals_in,
    view_of,
)
from tournaments.core.views.languages import for_the_hall
from tournaments.events.services import olympiads
from tournaments.hall.views.addresses import address_warnings
from tournaments.models import Olympiad, Participant
from tournaments.my_page.queries.links import people_to_hand_out_to
from tournaments.my_page.services import links

ON_A_SHEET = 10
AT_ONCE = 20 * ON_A_SHEET


class PlayersForm(SettingsForm):
    class Meta:
        model = Olympiad
        fields = olympiads.PLAYERS_MAY
        help_texts = {
            "players_report": _("The slips on the tables work either way."),
            "players_check_in": _("From anywhere, on the day of the event."),
            "players_withdraw": _("Only between matches."),
            "players_byes": _("In formats that take byes on request, such as a Swiss."),
        }


@view_of(Olympiad, Right.OWN, "GET", "POST")
def overview(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = PlayersForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            olympiads.change_olympiad(request.user, olympiad, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("personal-links", olympiad.pk)
    context = {
        "form": form,
        "events": olympiad.events.filter(awarded_at=None, elsewhere=False),
        "has_people": people_to_hand_out_to(olympiad).exists(),
        **address_warnings(site_address(request)),
    }
    return page(request, "my_page/links.html", context, "people")


@never_cache
@view_of(Olympiad, Right.OWN)
@for_the_hall
def sheets(request: Request, olympiad: Olympiad) -> HttpResponse:
    pk, address = number_in(request.GET, "event"), site_address(request)
    people = people_to_hand_out_to(
        olympiad, get_object_or_404(olympiad.events, pk=pk) if pk else None
    )
    if person := number_in(request.GET, "person"):
        people = people.filter(pk=person)
    listed = paged(request, people, AT_ONCE)
    theirs = links.hand_out(request.user, olympiad, list(listed))
    slips = [
        (
            person_label(one.named, olympiad.short_names),
            one.club,
            qr_code(address + theirs[one.pk].get_absolute_url()),
        )
        for one in listed
        if one.pk in theirs
    ]
    context = {
        "listed": listed,
        "sheets": [slips[at : at + ON_A_SHEET] for at in range(0, len(slips), ON_A_SHEET)],
        **address_warnings(address),
    }
    return page(request, "my_page/link_sheets.html", context, "people")


@never_cache
@view_of(Participant, Right.OWN, "GET", "POST")
def one_link(request: Request, participant: Participant) -> HttpResponse:
    if request.method == "POST":
        links.replace_link(request.user, participant)
        messages.success(request, _("The old link has stopped working. This is the new one."))
        return redirect("personal-link", participant.pk)
    address = site_address(request)
    url = address + links.link_of(request.user, participant).get_absolute_url()
    context = {"participant": participant, "url": url, "code": qr_code(url)}
    return page(request, "my_page/link.html", context | address_warnings(address), "people")
