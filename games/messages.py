"""Translation without Django, and messages that can be stored.

The site supplies its translation functions. Any text that may be saved is a `Message`. Its key and
values are saved with it, so that it can later be shown in another language or wording.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from gettext import NullTranslations
from typing import Any, NamedTuple


class Plural(NamedTuple):
    singular: str
    plural: str
    number: str  # the name of the value that chooses between them


SENTENCES: dict[str, str | Plural] = {}  # in English, by key
_translate: Callable[[str], str] = str
_translate_plural: Callable[[str, str, int], str] = NullTranslations().ngettext


def translate_with(
    translate: Callable[[str], str], plural: Callable[[str, str, int], str] | None = None
) -> None:
    global _translate, _translate_plural
    _translate, _translate_plural = translate, plural or NullTranslations().ngettext


def _(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a constant for translation. It is translated when it is shown."""
    return message


ngettext_lazy = Plural  # under the name that `makemessages` looks for


class Message(str):
    """A string in the current language that also has a key and the values of its placeholders.

    A value is an integer, a string or another message. Anything else is converted to a string.
    """

    key: str
    values: dict[str, int | str]

    def __new__(cls, key: str, /, **given: object) -> "Message":
        values = {name: v if type(v) is int else str(v) for name, v in given.items()}
        sentence = SENTENCES[key]
        if isinstance(sentence, Plural):
            text = _translate_plural(*sentence[:2], int(values[sentence.number]))
        else:
            text = _translate(sentence)
        message = super().__new__(cls, text % values)
        message.key, message.values = key, values
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` keeps the key

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, int | str]]:
        return (self.key,), self.values


def catalogue(prefix: str, /, **sentences: str | Plural) -> Callable[..., Message]:
    """Register sentences as "prefix.name", and return a function that makes a `Message` by name.

    A released sentence may be reworded, but must keep its key and gain no new placeholder.
    """
    SENTENCES.update({f"{prefix}.{name}": sentence for name, sentence in sentences.items()})
    return lambda name, /, **values: Message(f"{prefix}.{name}", **values)


_join = catalogue(
    "join",
    space=gettext_noop("%(first)s %(second)s"),
    comma=gettext_noop("%(first)s, %(second)s"),
    ampersand=gettext_noop("%(first)s & %(second)s"),
)


def joined(separator: str, parts: Iterable[str]) -> str:
    """Join with a "space", "comma" or "ampersand". Unlike `str.join`, it keeps the parts' keys."""
    return reduce(lambda a, b: _join(separator, first=a, second=b) if a else b, parts, "")


def with_values_changed(message: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each string value of a message, or to the whole of a plain string."""
    if not isinstance(message, Message):
        return change(message)
    texts = {
        n: with_values_changed(v, change) for n, v in message.values.items() if isinstance(v, str)
    }
    return Message(message.key, **message.values | texts)


def to_json(message: object) -> dict[str, Any] | None:
    """Return a message's key and values for storing, or None for a plain string."""
    if not isinstance(message, Message):
        return None
    values = {name: to_json(value) or value for name, value in message.values.items()}
    return {"key": message.key, "values": values}


def from_json(stored: Any, text: str) -> str:
    """Return the stored message, translated, or `text` if it is missing, unknown or damaged."""
    try:
        return _rebuild(stored) if stored else text
    except (AttributeError, LookupError, TypeError, ValueError):
        return text


def _rebuild(stored: Any) -> Message:
    values = {
        n: v if isinstance(v, int | str) else _rebuild(v) for n, v in stored["values"].items()
    }
    return Message(stored["key"], **values)
