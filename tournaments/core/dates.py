"""Dates in the order and the words of the reader's language."""

from datetime import date, datetime

from babel.dates import format_skeleton
from django.utils.formats import date_format
from django.utils.translation import to_locale

from tournaments.core.languages import current_language
from tournaments.rules.languages import ENGLISH

# For each of Django's formats that is used in English, the CLDR skeleton with the same parts.
SKELETONS = {
    "j M": "MMMd",
    "j F": "MMMMd",
    "j M Y": "yMMMd",
    "j F Y": "yMMMMd",
    "D j M": "MMMEd",
    "D j M Y": "yMMMEd",
    "l j F": "MMMMEd",
    "l j F Y": "yMMMEd",
}


def local_date(day: date, english: str) -> str:
    """`english` is one of `SKELETONS`, after which may come a comma and a format for the time."""
    if (language := current_language()) == ENGLISH:
        return date_format(day, english)
    of_day, _comma, of_time = english.partition(", ")
    noon = datetime(day.year, day.month, day.day, 12)
    text = format_skeleton(SKELETONS[of_day], noon, locale=to_locale(language))
    return f"{text} {date_format(day, of_time)}" if of_time else text
