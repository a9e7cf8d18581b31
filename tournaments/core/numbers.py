"""Numbers in the boxes of forms, where "1.500" means another number in German than in English."""

import re
from decimal import Decimal

from django.utils.formats import get_format

from tournaments.rules.entered_results import plain

COULD_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def has_decimal_comma() -> bool:
    return get_format("DECIMAL_SEPARATOR") == ","


def for_a_box(number: Decimal | int) -> str:
    """A saved number, written so that sending it back is never refused as ambiguous."""
    text = plain(number)
    return f"{text}0" if COULD_BE_THOUSANDS.fullmatch(text) and has_decimal_comma() else text
