"""The form for a person's details, which registration uses too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import DayField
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

    @contextmanager
    def asking_about_namesakes(self) -> Iterator[None]:
        """Shows the `namesake` checkbox if the name turns out to be taken."""
        try:
            yield
        except Namesake:
            self.name_taken = True
            raise


def ticked(data: QueryDict, key: str) -> list[int]:
    """Returns the ids in the ticked checkboxes named `key`."""
    values = data.getlist(key)
    return [int(text) for text in values if text.isascii() and text.isdigit() and len(text) < 19]
