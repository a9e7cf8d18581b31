"""Custom model fields."""

from typing import Any

from django.db import models

from tournaments.rules.results import Note


class NotesField(models.JSONField):
    """A list of `Note`s. They are loaded in the current language."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        rows = super().from_db_value(value, expression, connection)
        return rows and [Note.from_json(row) for row in rows]

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            value = [note.as_json() if isinstance(note, Note) else note for note in value]
        return super().get_prep_value(value)
