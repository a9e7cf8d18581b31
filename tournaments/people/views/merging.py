"""The list of likely duplicates, and the page that compares and merges two people."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.models import Olympiad, Participant
from tournaments.people.queries import people as queries
from tournaments.people.queries.merging import consequences, double_entries, title_warnings
from tournaments.people.services import merging
from tournaments.rules.duplicates import Likeness

WHY = {
    Likeness.SAME: _("The same name"),
    Likeness.SWAPPED: _("The same names in another order"),
    Likeness.TYPO: _("They differ by one letter"),
    Likeness.INITIALS: _("They differ by an initial or a middle name"),
    Likeness.FIRST_NAME: _("One is a first name alone"),
}
MAX_FOUND = 20


@view_of(Olympiad, Right.OWN)
def duplicates(request: Request, olympiad: Olympiad) -> HttpResponse:
    listed = paged(request, queries.duplicates_in(request.user, olympiad), 50)
    people = Participant.objects.select_related("person", "olympiad").in_bulk(
        {pk for pair in listed for pk in (pair.first, pair.second)}
    )
    rows = []
    for pair in listed:
        both = people[pair.first], people[pair.second]
        rows.append((WHY[pair.likeness], sorted(both, key=lambda p: p.olympiad_id != olympiad.pk)))
    return page(request, "people/duplicates.html", {"listed": listed, "rows": rows}, tab="people")


@view_of(Participant, Right.OWN, "GET", "POST")
def merge(request: Request, participant: Participant) -> HttpResponse:
    if request.method == "POST":
        return _merge(request, participant)
    context: dict = {"participant": participant}
    if "other" in request.GET:
        other = merging.other_person(request.user, participant, number_in(request.GET, "other"))
        pair = [participant, other]
        details, entered = queries.details_for(request.user, pair), queries.entries_of(pair)
        context |= {"other": other, "pair": [(p, details[p.pk], entered[p.pk]) for p in pair]}
        if participant.person_id != other.person_id:
            context |= _outlook(request, participant, other)
    elif text := request.GET.get("q", "").strip():
        others = queries.known_to(request.user, participant.olympiad).exclude(
            person=participant.person
        )
        context["found"] = queries.search(others, text).select_related("olympiad")[:MAX_FOUND]
    return page(request, "people/merge.html", context, tab="people")


def _outlook(request: Request, one: Participant, other: Participant) -> dict[str, object]:
    try:
        doubles = double_entries(request.user, one, other)
    except Refused as refusal:
        return {"obstacle": refusal.message}
    in_events = [" ".join(consequences(double)) for double in doubles]
    return {"consequences": in_events + title_warnings(request.user, one, other)}


def _merge(request: Request, participant: Participant) -> HttpResponse:
    other = merging.other_person(request.user, participant, number_in(request.POST, "other"))
    keeps_other = number_in(request.POST, "keep") == other.pk
    kept, gone = (other, participant) if keeps_other else (participant, other)
    warnings = merging.merge_people(request.user, kept, gone)
    messages.success(request, _("The two are now one person: %(name)s.") % {"name": kept})
    for warning in warnings:
        messages.warning(request, warning)
    return _to_next_duplicates(request)


@view_of(Participant, Right.OWN, "POST")
def tell_apart(request: Request, participant: Participant) -> HttpResponse:
    other = merging.other_person(request.user, participant, number_in(request.POST, "other"))
    merging.tell_apart(request.user, participant, other)
    messages.success(request, _("They are marked as different people."))
    return _to_next_duplicates(request)


def _to_next_duplicates(request: Request) -> HttpResponse:
    olympiad = request.access.olympiad
    more = queries.duplicates_in(request.user, olympiad)
    return redirect("duplicates" if more else "people", olympiad.pk)
