"""The page on which an owner checks and edits short names."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import (
    PAGE_SIZE,
    Request,
    page,
    paged,
    posted,
    refusals_in,
    view_of,
)
from tournaments.models import Olympiad
from tournaments.people.forms import ticked
from tournaments.people.queries.people import ShortName, search, short_names_of
from tournaments.people.services.short_names import Choice, RefusedChoices, choose_short_names
from tournaments.rules.short_names import NameDoubt

WHY = {
    NameDoubt.SURNAME: gettext_lazy("Is the surname hidden?"),
    NameDoubt.WHOLE: gettext_lazy("One word, shown whole"),
    NameDoubt.NUMBERED: gettext_lazy("A number was added"),
}


class ShortNameForm(forms.Form):
    """One line of the list."""

    short_name = forms.CharField(
        required=False,
        show_hidden_initial=True,  # so that only edited boxes are saved
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    right = forms.BooleanField(required=False)
    revision = RevisionField()

    def __init__(self, data: QueryDict | None, line: ShortName) -> None:
        initial = {"short_name": line.short_name, "revision": line.revision}
        super().__init__(data, initial=initial, prefix=str(line.id))
        self.line, self.why = line, WHY[line.doubt] if line.doubt else ""

    def choice(self) -> Choice | None:
        if "short_name" in self.changed_data or self.cleaned_data["right"]:
            return Choice(self.cleaned_data["short_name"], self.cleaned_data["revision"])
        return None


@view_of(Olympiad, Right.OWN, "GET", "POST")
def short_names(request: Request, olympiad: Olympiad) -> HttpResponse:
    people, data = olympiad.participants.all(), posted(request)
    if data is None:
        found = short_names_of(search(people, request.GET.get("q", "")))
    else:  # the lines that were submitted, even if they have since moved to another page
        found = short_names_of(search(people.filter(pk__in=ticked(data, "listed")[:PAGE_SIZE])))
    listed = paged(request, found)
    lines = [ShortNameForm(data, line) for line in listed]
    if data is not None and _saved(request, olympiad, lines):
        return redirect(request.get_full_path())
    context = {
        "listed": listed,
        "lines": sorted(lines, key=lambda form: not form.errors),
        "doubtful": sum(line.doubt is not None for line in found),
        "refused": data is not None,
    }
    return page(request, "people/short_names.html", context, tab="people")


def _saved(request: Request, olympiad: Olympiad, lines: Sequence[ShortNameForm]) -> bool:
    if not all(form.is_valid() for form in lines):
        return False
    choices = {form.line.id: choice for form in lines if (choice := form.choice())}
    try:
        count = choose_short_names(request.user, olympiad, choices)
    except RefusedChoices as refusal:
        for form in lines:
            if fault := refusal.faults.get(form.line.id):
                with refusals_in(form):
                    raise fault from None
        return False
    done = ngettext("%(count)d short name is saved.", "%(count)d short names are saved.", count)
    messages.success(request, done % {"count": count} if count else _("Nothing was changed."))
    return True
