"""The form for a group's settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.awards.services import groups
from tournaments.core.forms.fields import DayField, LinesField, SettingsForm
from tournaments.models import Olympiad
from tournaments.models.awards import Group
from tournaments.models.custom_fields import CustomField
from tournaments.rules.names import fold


class GroupForm(SettingsForm):
    """Each custom field has its own input for values, and only the chosen field's is read."""

    class Meta:
        model = Group
        fields = groups.SETTINGS
        field_classes = {"age_on": DayField}
        help_texts = {
            "name": _("Such as Juniors, Women or Year 6."),
            "max_age": _("For under-18s, 17."),
            "age_on": _("Needed with an age limit."),
            "hand_picked": _("You pick them next. They must meet the other conditions too."),
            "has_medals": _("Untick it if the group is used only for a title."),
        }

    def __init__(self, data: Any, olympiad: Olympiad, group: Group | None = None) -> None:
        super().__init__(data, group)
        self._custom = {str(field.pk): field for field in olympiad.custom_fields.all()}
        if not self._custom:
            return
        self.fields["field"] = forms.ChoiceField(
            label=_("Only people with a certain"),
            choices=[("", "–"), *((pk, field.name) for pk, field in self._custom.items())],
            required=False,
        )
        for field in self._custom.values():
            values = group.field_values if group and group.field_id == field.pk else []
            self.fields[field.key] = _values_input(field, values)

    def values_inputs(self) -> list[tuple[str, forms.BoundField]]:
        """Returns each input for values, with the condition on which the page shows it."""
        return [(f"field={pk}", self[field.key]) for pk, field in self._custom.items()]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        values = {pk: cleaned.pop(field.key, []) for pk, field in self._custom.items()}
        if (chosen := cleaned.get("field")) is not None:
            cleaned |= {"field": self._custom.get(chosen), "field_values": values.get(chosen, [])}
        return cleaned


def _values_input(field: CustomField, values: list[str]) -> forms.Field:
    label = _("%(field)s is one of") % {"field": field.name}
    if field.kind != CustomField.Kind.CHOICE:
        help_text = _("One on each line. Case and accents do not matter.")
        return LinesField(3, label=label, initial=values, required=False, help_text=help_text)
    # A value that has left the field's list still has a box, or saving would drop it unseen.
    options = {fold(text): text for text in (*field.options, *values)}
    return forms.MultipleChoiceField(
        label=label,
        choices=[(text, text) for text in options.values()],
        initial=values,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
