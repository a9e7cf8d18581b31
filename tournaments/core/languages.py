"""Which of the site's languages a request is answered in."""

from contextlib import AbstractContextManager
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from tournaments.rules.languages import ENGLISH, LANGUAGES

PARAMETER = "language"


def current_language() -> str:
    """One of `LANGUAGES`."""
    code = translation.get_language()
    return code if code in LANGUAGES else ENGLISH


def in_language(code: str) -> AbstractContextManager:
    """The site's English is British, which Django has under another code."""
    return translation.override(settings.LANGUAGE_CODE if code == ENGLISH else code)


def in_english() -> AbstractContextManager:
    return in_language(ENGLISH)


@cache
def in_every_language(text: str) -> tuple[str, ...]:
    """For reading a file back, whichever language it was downloaded in."""
    texts = []
    for code in LANGUAGES:
        with in_language(code):
            texts.append(translation.gettext(text))
    return tuple(texts)


def language_named(text: str) -> str | None:
    """The one of `LANGUAGES` that a code such as "pt-BR" or "zh_CN" stands for."""
    try:
        code = translation.get_supported_language_variant(text.strip().lower().replace("_", "-"))
    except (LookupError, ValueError):
        return None
    return code if code in LANGUAGES else ENGLISH


def asked_for(request: HttpRequest) -> str | None:
    """The language in the query string, which goes before any other."""
    return language_named(request.GET[PARAMETER]) if PARAMETER in request.GET else None


def readers_language(request: HttpRequest) -> str:
    """The one that they chose with the switch, or else the first that their browser lists."""
    return language_named(translation.get_language_from_request(request)) or ENGLISH
