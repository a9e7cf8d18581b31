"""Fields that apply only for some values of another, such as a Swiss's number of rounds."""

from typing import Any

from django import forms


class Conditional(forms.BaseForm):
    """A field that does not apply is hidden on the page, and its value is ignored."""

    # Each field's condition, in the syntax of `data-when`: "format=swiss knockout".
    when: dict[str, str]

    def applies(self, name: str) -> bool:
        if name not in self.when:
            return True
        other, values = self.when[name].split("=")
        return self.applies(other) and self[other].value() in values.split()

    def clean(self) -> dict[str, Any]:
        for name in self.when:
            if not self.applies(name):
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)
        return self.cleaned_data
