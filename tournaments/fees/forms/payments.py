"""The forms on a person's account."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import MoneyField
from tournaments.core.money import money
from tournaments.fees.queries.accounts import ZERO, Account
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
        self.participant, self.account = participant, account

    def clean_amount(self) -> Decimal:
        if self.cleaned_data["amount"] <= 0:
            raise forms.ValidationError(_("Give an amount above zero."))
        return self.cleaned_data["amount"] * self.sign

    def clean(self) -> None:
        """The ledger keeps every slip, so an unlikely amount needs a tick that names it."""
        values = self.cleaned_data
        if self.errors or values["seen"] != self.account.lines:
            return  # the service reports a repeated or stale form
        if doubt := self.doubt(abs(values["amount"]), values["method"]):
            meant = f"{values['amount']} {values['method']}"
            if self.data.get(self.add_prefix("sure")) != meant:
                box = forms.CheckboxInput({"value": meant}, check_test=lambda value: False)
                self.fields["sure"] = forms.BooleanField(label=_("Record it anyway"), widget=box)
                self.add_error("amount", doubt)

    def doubt(self, amount: Decimal, method: str) -> str:
        if amount <= self.account.owed:
            return ""
        owed = money(max(self.account.owed, ZERO), self.participant.olympiad)
        return _("That is more than the %(owed)s that they owe.") % {"owed": owed}


class RefundForm(PaymentForm):
    sign = -1
    prefix = "refund"

    def doubt(self, amount: Decimal, method: str) -> str:
        paid = sum((one.amount for one in self.participant.payments.filter(method=method)), ZERO)
        if not paid < amount <= self.account.paid:  # more than that is refused outright
            return ""
        values = {"paid": money(paid, self.participant.olympiad)}
        return _("They have paid only %(paid)s by that method.") % values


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
