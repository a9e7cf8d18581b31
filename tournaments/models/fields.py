"""Columns for money, and for messages, which are stored by key and worded when they are loaded."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from games.messages import from_json, to_json
from tournaments.rules.money import MAX_AMOUNT
from tournaments.rules.results import Note

MESSAGES = "_messages"  # in a stored `MessageDictField`: the keys and values of its messages


class NotesField(models.JSONField):
    """A list of `Note`s."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        rows = super().from_db_value(value, expression, connection)
        return rows and [Note.from_json(row) for row in rows]

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            value = [note.as_json() if isinstance(note, Note) else note for note in value]
        return super().get_prep_value(value)


class MessageDictField(models.JSONField):
    """A dictionary, any of whose values can be a `Message`."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return self.to_python(super().from_db_value(value, expression, connection))

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, dict) or MESSAGES not in value:
            return value
        stored = value[MESSAGES]
        return {k: from_json(stored.get(k), item) for k, item in value.items() if k != MESSAGES}

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            stored = {key: message for key, item in value.items() if (message := to_json(item))}
            value = {**value, MESSAGES: stored} if stored else value
        return super().get_prep_value(value)


def money(name: Any, *, signed: bool = False, **options: Any) -> models.DecimalField:
    """A column for an amount of money. Add amounts up in Python, since SQLite would use floats."""
    limits = [MinValueValidator(-MAX_AMOUNT if signed else 0), MaxValueValidator(MAX_AMOUNT)]
    return models.DecimalField(name, max_digits=11, decimal_places=2, validators=limits, **options)
