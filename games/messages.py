"""Translation for code that knows nothing of Django. The site plugs its catalogue in."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def _(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a constant for translation; whoever shows it translates it."""
    return message
