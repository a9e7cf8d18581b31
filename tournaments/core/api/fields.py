"""Serializer fields that several features use."""

from decimal import Decimal
from enum import Enum
from typing import Any

from rest_framework import serializers

from tournaments.core.permissions import LARGEST_ID
from tournaments.rules.money import MAX_AMOUNT, PENNY


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_ID, **options)


class Revision(Id):
    def __init__(self, **options: Any) -> None:
        help_text = "With a change, send the revision that you last read. A stale one answers 409."
        super().__init__(required=False, help_text=help_text, **options)


class Number(serializers.DecimalField):
    """A fraction or a decimal as a JSON number, which is an integer if it is whole."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=None, decimal_places=None, **options)

    def to_representation(self, value: Any) -> Any:
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator


class Money(Number):
    """An amount with at most two decimals. It may be sent as a number or as text."""

    def __init__(self, signed: bool = False, **options: Any) -> None:
        limits = {"min_value": -MAX_AMOUNT if signed else Decimal(0), "max_value": MAX_AMOUNT}
        super().__init__(**({} if options.get("read_only") else limits), **options)

    def to_internal_value(self, data: Any) -> Decimal:
        amount = super().to_internal_value(data)
        if abs(amount) > MAX_AMOUNT:  # refused by its validators
            return amount
        if amount != amount.quantize(PENNY):
            self.fail("max_decimal_places", max_decimal_places=2)
        return amount.quantize(PENNY)


class EnumName(serializers.ChoiceField):
    """A member of an enum, given by its name in lower case."""

    def __init__(self, members: type[Enum], **options: Any) -> None:
        super().__init__([member.name.lower() for member in members], **options)

    def to_representation(self, value: Any) -> str:
        return str(value.name).lower()


class Integers(serializers.ListField):
    child = serializers.IntegerField()


class Strings(serializers.ListField):
    child = serializers.CharField()


class Extended:
    """Wraps an object to add or replace attributes for a serializer to read."""

    def __init__(self, base: object, /, **attributes: object) -> None:
        vars(self).update(attributes, _base=base)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)
