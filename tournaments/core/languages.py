"""Which of the site's languages a request is answered in."""

from django.utils.translation import get_language

from tournaments.rules.languages import ENGLISH, LANGUAGES


def current_language() -> str:
    """One of `LANGUAGES`."""
    code = get_language()
    return code if code in LANGUAGES else ENGLISH
