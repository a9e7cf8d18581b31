"""Setting an event's prize money, and ticking it off."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import LinesField, MoneyField, RevisionField
from tournaments.core.permissions import LARGEST_ID
from tournaments.models import Event
from tournaments.models.fees import Method, PrizeList


class AmountsField(LinesField):
    def clean(self, value: Any) -> Any:
        return [MoneyField().to_python(line) for line in super().clean(value) if line.strip()]

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            value = [MoneyField().prepare_value(Decimal(amount)) for amount in value]
        return super().prepare_value(value)


class PrizesForm(forms.Form):
    amounts = AmountsField(
        4, label=_("Prizes"), help_text=_("One amount on each line, from first place down.")
    )
    by_place = forms.BooleanField(
        label=_("Pay by final place, after tie-breaks"),
        required=False,
        help_text=_("Otherwise those who are level on points split their prizes equally."),
    )


class NewPrizesForm(PrizesForm):
    group = forms.TypedChoiceField(label=_("For"), coerce=int, empty_value=None, required=False)
    field_order = ["group"]

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        taken = set(event.prize_lists.values_list("group", flat=True))
        everyone = [(None, _("Everyone")), *event.olympiad.groups.values_list("pk", "name")]
        self.open_to = [(pk or "", name) for pk, name in everyone if pk not in taken]
        self.fields["group"].choices = self.open_to  # type: ignore[attr-defined]


class ChangePrizesForm(PrizesForm):
    revision = RevisionField()

    def __init__(self, data: Any, prize_list: PrizeList) -> None:
        super().__init__(data, initial=forms.model_to_dict(prize_list))


class UntickForm(forms.Form):
    participant = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    amount = MoneyField()  # as the page showed it


class PayoutForm(UntickForm):
    method = forms.ChoiceField(choices=Method)
    early = forms.BooleanField(required=False)
