"""A player's page for one of their entries: checking in, byes and withdrawing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import LARGEST_ID
from tournaments.core.views.base import back, number_in
from tournaments.models import Entry
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.byes import bye_offers
from tournaments.my_page.queries.links import name_on, own_entries
from tournaments.my_page.services import entries
from tournaments.my_page.views.following import link_view


@link_view("GET", "POST")
def own_entry(request: HttpRequest, link: PersonalLink, own: int) -> HttpResponse:
    found = own_entries(link).select_related("event__olympiad")
    entry = found.filter(pk=own).first() if own <= LARGEST_ID else None
    if entry is None:
        messages.error(request, _("That is no longer your entry."))
        return redirect(link)
    if request.method == "POST":
        try:
            messages.success(request, _carry_out(request, link, entry))
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect(link) if "withdraw" in request.POST else back(request, link)
    context = {
        "link": link,
        "name": name_on(link),
        "host": entry.event.olympiad,
        "entry": entry,
        "is_team": entry.members.count() > 1,
        "offers": bye_offers(entry),
    }
    return render(request, "my_page/entry.html", context)


def _carry_out(request: HttpRequest, link: PersonalLink, entry: Entry) -> str:
    """Does what the pressed button is named for, and returns what to tell the player."""
    sent, values = request.POST, {"name": name_on(link), "event": entry.event}
    if "check_in" in sent:
        if entries.check_in(link, entry):
            return _("%(name)s is checked in for %(event)s.") % values
        return _("You are here. Your team is checked in once its other members have done so too.")
    if "withdraw" in sent:
        entries.withdraw(link, entry)
        return _("%(name)s has withdrawn from %(event)s.") % values
    if number := number_in(sent, "bye"):
        entries.ask_for_bye(link, entry, number, sent.get("kind", ""))
        return _("You will not be seated in round %(number)d.") % {"number": number}
    if number := number_in(sent, "play"):
        entries.cancel_bye(link, entry, number)
        return _("You will be seated in round %(number)d.") % {"number": number}
    raise Refused(_("Press one of the buttons."))
