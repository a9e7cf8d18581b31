"""The form for a person's details, which registration uses too."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import DayField
from tournaments.models import Event, Olympiad
from tournaments.models.custom_fields import CustomField
from tournaments.people.services.people import Namesake


class DetailsForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    country = forms.CharField(label=_("Country"), required=False)
    club = forms.CharField(label=_("Club"), required=False)
    born = DayField(
        label=_("Date of birth"), required=False, help_text=_("For age groups. Never public.")
    )
    contact = forms.CharField(
        label=_("Contact details"),
        required=False,
        help_text=_("An email address or a phone number. Never public."),
    )
    namesake = forms.BooleanField(
        label=_("This is a different person with the same name"), required=False
    )
    name_taken = False

    def __init__(self, data: Any, custom: Iterable[CustomField], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.custom = list(custom)
        self.fields |= {field.key: _form_field(field) for field in self.custom}

    def custom_fields(self) -> list[forms.BoundField]:
        return [self[field.key] for field in self.custom]

    def values(self) -> dict[str, Any]:
        """A field that was added after the page was loaded is left as it is."""
        values = dict(self.cleaned_data)
        typed = {field: values.pop(field.key) for field in self.custom}
        return values | {
            "custom": {f.name: text for f, text in typed.items() if f.key in self.data}
        }

    @contextmanager
    def asking_about_namesakes(self) -> Iterator[None]:
        """Shows the `namesake` checkbox if the name turns out to be taken."""
        try:
            yield
        except Namesake:
            self.name_taken = True
            raise


def _form_field(field: CustomField) -> forms.Field:
    help_text = _("Everyone can see it.") if field.public else _("Never public.")
    widget = None
    if field.kind == field.Kind.CHOICE:
        widget = forms.Select(choices=[("", "–"), *((one, one) for one in field.options)])
    return forms.CharField(label=field.name, required=False, help_text=help_text, widget=widget)


def suggest_people(field: forms.Field, scope: Event | Olympiad) -> None:
    """Makes the field offer known people as a name is typed."""
    route = "suggest-entrants" if isinstance(scope, Event) else "suggest-people"
    field.widget.attrs["data-suggest"] = reverse(route, args=[scope.pk])
    field.widget.attrs["data-suggest-label"] = _("Known people")


def ticked(data: QueryDict, key: str) -> list[int]:
    """Returns the ids in the ticked checkboxes named `key`."""
    values = data.getlist(key)
    return [int(text) for text in values if text.isascii() and text.isdigit() and len(text) < 19]
