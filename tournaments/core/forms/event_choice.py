from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext_lazy as _

from tournaments.core.event_lists import ListedEvent, in_programme_order
from tournaments.models import Olympiad


class EventChoice(forms.Form):
    """Asks for every event or only some. Cleans to `events`: a list of ids, or None for all."""

    scope = forms.ChoiceField(
        label=_("Events"),
        choices=[("all", _("Every event, later ones too")), ("some", _("Only the ones I tick"))],
        widget=forms.RadioSelect,
    )
    events = forms.TypedMultipleChoiceField(
        label=_("Which events"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def offer(self, olympiad: Olympiad, chosen: list[int] | None) -> None:
        self.offered = in_programme_order(olympiad, olympiad.events.all())
        self.fields["events"].choices = [(row.event.pk, row.event.name) for row in self.offered]  # type: ignore[attr-defined]
        self.initial.update(scope="all" if chosen is None else "some", events=chosen)

    def event_ticks(self) -> list[tuple[ListedEvent, BoundWidget]]:
        return list(zip(self.offered, self["events"], strict=True))

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.pop("scope", None) == "all":
            self.cleaned_data["events"] = None
        return self.cleaned_data
