"""Form fields that several pages use."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.core.numbers import COULD_BE_THOUSANDS, for_a_box, has_decimal_comma
from tournaments.rules.money import read_amount


class RevisionField(forms.IntegerField):
    """The revision that the editor loaded, for detecting conflicting edits."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)


class SettingsForm(forms.Form):
    """Takes fields from a `Meta` class, like a ModelForm, but leaves the row to a service."""

    Meta: Any

    def __init__(self, data: Any, row: models.Model | None = None, **kwargs: Any) -> None:
        initial = {**(forms.model_to_dict(row) if row else {}), **kwargs.pop("initial", {})}
        super().__init__(data, initial=initial, **kwargs)
        meta = {name: getattr(self.Meta, name) for name in dir(self.Meta) if name[0] != "_"}
        self.fields = forms.fields_for_model(**meta) | self.fields
        if row:
            self.fields["revision"] = RevisionField()


class NumberField(forms.DecimalField):
    """A number as people type it: 12.5, 12,5 or 12½, with either minus sign."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {
        "ambiguous": _(
            "“%(value)s” could be a thousands comma or a decimal one. Leave it out, or use a point."
        ),
        "ambiguous_mark": _(
            "“%(value)s” could have thousands or decimals. Write %(whole)s or %(part)s."
        ),
    }

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip().replace("−", "-")
        if COULD_BE_THOUSANDS.fullmatch(text) and has_decimal_comma():
            params = {
                "value": text,
                "whole": re.sub("[.,]", "", text),
                "part": for_a_box(Decimal(text.replace(",", "."))).replace(".", ","),
            }
            raise forms.ValidationError(self.error_messages["ambiguous_mark"], params=params)
        if COULD_BE_THOUSANDS.fullmatch(text) and "," in text:
            raise forms.ValidationError(self.error_messages["ambiguous"], params={"value": text})
        if half := re.fullmatch(r"(-?\d*) ?½", text):
            text = f"{half[1]}.5"
        return super().to_python(text.replace(",", "."))

    def prepare_value(self, value: Any) -> Any:
        return for_a_box(value) if isinstance(value, Decimal) else value


class NumberListField(forms.CharField):
    """Whole numbers, separated by commas or spaces."""

    def to_python(self, value: Any) -> Any:
        words = re.findall(r"[^\s,;]+", super().to_python(value) or "")
        for word in words:
            if not re.fullmatch(r"[0-9]{1,9}", word):
                raise forms.ValidationError(
                    _("“%(word)s” is not a whole number."), params={"word": word}
                )
        return [int(word) for word in words]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value


class LinesField(forms.CharField):
    """A list of texts, one on each line."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).splitlines()

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class MoneyField(forms.Field):
    """An amount as people type it: 10, £10.50 or 10,50. The service checks its sign."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> Decimal | None:
        text = "" if value is None else str(value).strip()
        try:
            return read_amount(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def prepare_value(self, value: Any) -> Any:
        return f"{value:.2f}".removesuffix(".00") if isinstance(value, Decimal) else value
