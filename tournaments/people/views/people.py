"""The owner's list of an olympiad's people: search, add, edit, enter and remove."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.entrants import person_label
from tournaments.core.event_lists import in_programme_order
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, posted, refusals_in, view_of
from tournaments.models import Olympiad, Participant
from tournaments.people.forms import DetailsForm, suggest_people
from tournaments.people.queries.countries import unknown_countries
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.people import count_doubtful, duplicates_in, entries_of, search
from tournaments.people.services import people
from tournaments.schedule.queries import clashes_in


class PersonForm(DetailsForm):
    surname = forms.CharField(
        label=_("Surname"),
        required=False,
        help_text=_("The part that a short name hides. Leave it empty if it is the last word."),
    )
    suffix = forms.CharField(
        label=_("Told apart by"),
        required=False,
        help_text=_("Only if two people have this name: a town or a club. Everyone can see it."),
    )
    revision = RevisionField()
    namesake = None  # type: ignore[assignment]


@view_of(Olympiad, Right.OWN)
def listing(request: Request, olympiad: Olympiad) -> HttpResponse:
    listed = paged(request, search(olympiad.participants.all(), request.GET.get("q", "")))
    entered = entries_of(listed)
    clashes = clashes_in(olympiad, [one.pk for one in listed])
    duplicates = duplicates_in(request.user, olympiad)
    duplicated = {pk for pair in duplicates for pk in (pair.first, pair.second)}
    context = {
        "listed": listed,
        "rows": [(p, entered[p.pk], clashes.get(p.pk), p.pk in duplicated) for p in listed],
        "unknown_countries": unknown_countries(olympiad),
        "duplicates": len(duplicates),
        "doubtful_names": olympiad.short_names and count_doubtful(olympiad),
        "events": in_programme_order(
            olympiad, olympiad.events.filter(elsewhere=False, awarded_at=None)
        ),
    }
    return page(request, "people/list.html", context)


@view_of(Olympiad, Right.OWN, "GET", "POST")
def add(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = DetailsForm(posted(request), olympiad.custom_fields.all())
    suggest_people(form.fields["name"], olympiad)
    if form.is_valid():
        with refusals_in(form), form.asking_about_namesakes():
            added = people.add_person(request.user, olympiad, **form.values())
            messages.success(request, _("%(name)s is in the list.") % {"name": added})
            if _likely_duplicates(request, added):
                return redirect("edit-person", added.pk)
            return redirect("people", olympiad.pk)
    return page(request, "people/new.html", {"form": form}, tab="people")


@view_of(Participant, Right.OWN, "GET", "POST")
def edit(request: Request, participant: Participant) -> HttpResponse:
    label = str(participant)  # read now, as a refused edit leaves the typed name on the instance
    short_name = person_label(participant.named, short=True)
    shown = people.editable_values(request.user, participant)
    values = values_of([participant])[participant.pk]
    initial = shown | {field.key: text for field, text in values.items()}
    fields = participant.olympiad.custom_fields.all()
    form = PersonForm(posted(request), fields, initial=initial | {"revision": participant.revision})
    if form.is_valid():
        with refusals_in(form):
            people.change_person(request.user, participant, **form.values())
            messages.success(request, _("The details are saved."))
            if participant.short_name_chosen and participant.person.name != shown["name"]:
                kept = _("Their short name was set by hand, so it is still “%(name)s”.")
                messages.warning(request, kept % {"name": participant.short_name})
            return redirect("people", participant.olympiad_id)
    context = {
        "form": form,
        "participant": participant,
        "label": label,
        "short_name": short_name,
        "spellings": sorted({one["label"] for one in participant.person.spellings}),
        "members": entries_of([participant])[participant.pk],
        "clashes": clashes_in(participant.olympiad, [participant.pk]).get(participant.pk),
        "likely_duplicates": _likely_duplicates(request, participant),
    }
    return page(request, "people/edit.html", context, tab="people")


@view_of(Participant, Right.OWN, "POST")
def remove(request: Request, participant: Participant) -> HttpResponse:
    people.remove_person(request.user, participant)
    messages.success(request, _("The person is removed from the list."))
    return redirect("people", participant.olympiad_id)


@view_of(Participant, Right.OWN, "POST")
def forget_spelling(request: Request, participant: Participant) -> HttpResponse:
    people.forget_spelling(request.user, participant, request.POST.get("label", ""))
    messages.success(request, _("That spelling is forgotten."))
    return redirect("edit-person", participant.pk)


def _likely_duplicates(request: Request, participant: Participant) -> list[Participant]:
    pairs = duplicates_in(request.user, participant.olympiad)
    alike = {pk for _why, *pair in pairs if participant.pk in pair for pk in pair}
    return list(search(Participant.objects.filter(pk__in=alike - {participant.pk})))
