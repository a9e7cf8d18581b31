"""The forms on a person's account."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import MoneyField
from tournaments.core.money import money
from tournaments.fees.queries.accounts import Account
from tournaments.fees.services.payments import MAX_KEY
from tournaments.models import Participant
from tournaments.models.base import new_token
from tournaments.models.fees import MAX_QUANTITY, Method


class PaymentForm(forms.Form):
    """Each copy has a key of its own, and says how many payments its page showed."""

    sign = 1

    key = forms.CharField(widget=forms.HiddenInput, max_length=MAX_KEY)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
    amount = MoneyField(label=_("Amount"))
    # No method is chosen at first, since a wrong one would spoil the day's takings.
    method = forms.ChoiceField(label=_("Method"), choices=Method, widget=forms.RadioSelect)
    note = forms.CharField(label=_("Note (optional)"), max_length=200, required=False)

    def __init__(self, data: Any, participant: Participant, account: Account) -> None:
        amount = account.owed * self.sign
        initial = {"key": new_token(), "seen": account.lines, "amount": max(amount, 0) or None}
        super().__init__(data, initial=initial, auto_id=f"id_%s_{participant.pk}")
        self.fields["note"].widget.attrs["autocomplete"] = "off"

    def clean_amount(self) -> Decimal:
        if self.cleaned_data["amount"] <= 0:
            raise forms.ValidationError(_("Give an amount above zero."))
        return self.cleaned_data["amount"] * self.sign


class RefundForm(PaymentForm):
    sign = -1
    prefix = "refund"


class PurchaseForm(forms.Form):
    extra = forms.TypedChoiceField(label=_("Extra"), coerce=int)
    quantity = forms.IntegerField(
        label=_("Quantity"), min_value=1, max_value=MAX_QUANTITY, initial=1
    )
    price = MoneyField(label=_("Amount that they choose"), required=False)

    def __init__(self, data: Any, participant: Participant) -> None:
        super().__init__(data)
        olympiad = participant.olympiad
        self.extras = list(olympiad.extras.filter(on_sale=True))
        self.fields["extra"].choices = [  # type: ignore[attr-defined]
            (one.pk, one.name if one.price is None else f"{one} · {money(one.price, olympiad)}")
            for one in self.extras
        ]

    @property
    def when_chosen(self) -> str:
        """The `data-when` of the amount."""
        return "extra=" + " ".join(str(one.pk) for one in self.extras if one.price is None)


class ConcessionForm(forms.Form):
    granted = forms.TypedChoiceField(
        label=_("Concession"),
        choices=[
            ("", _("If they are in such a group")),
            (True, _("Granted")),
            (False, _("Refused")),
        ],
        coerce=lambda text: text == "True",
        empty_value=None,
        required=False,
    )
