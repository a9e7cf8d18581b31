"""A text field for an entrant's name, with suggestions from a `<datalist>` on the page."""

from typing import Any

from django import forms

from tournaments.models import Event
from tournaments.rounds.queries.entry_names import Names

MOST_OFFERED = 2000


class NameField(forms.CharField):
    def __init__(self, label: Any) -> None:
        attributes = {"list": "entrant-names", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(label=label, max_length=3000, widget=forms.TextInput(attributes))


def offered_names(event: Event) -> list[str]:
    return sorted(Names(event).of.values()) if event.entries.count() <= MOST_OFFERED else []
