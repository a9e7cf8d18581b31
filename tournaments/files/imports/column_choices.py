"""Remembering what an organiser said that the columns under some headings hold."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from tournaments.files.imports.headings import Headings, normalised
from tournaments.files.imports.table import Choices, Shape, Table
from tournaments.models.column_choices import ColumnChoice

MAX_ROWS_TRIED = 10  # in a file whose header was not recognised


def remembered_choices(
    organiser: int, kind: str, shape: Shape, table: Table, choices: Choices
) -> Choices | None:
    """Returns the choices for reading it again, if a file with these headings was imported."""
    rows = [(table.choices.header or 0, table.headings)]
    if not table.headings:
        rows = table.rows[:MAX_ROWS_TRIED] if choices.header is None else []
    found = {_hash(kind, row): (number, row) for number, row in rows}
    saved = ColumnChoice.objects.filter(organiser=organiser, headings__in=found).first()
    if saved is None:
        return None
    number, row = found[saved.headings]
    detected, usable = Headings(shape.columns).keys_of(row), {one.key for one in shape.columns}
    chosen = [key if key == "" or key in usable else None for key in saved.columns]
    columns = [
        key if key is not None else "" if own in chosen else own
        for key, own in zip(chosen, detected, strict=False)
    ]
    return replace(choices, sheet=table.choices.sheet, header=number, columns=columns)


def remember_choices(organiser: int, kind: str, shape: Shape, table: Table) -> None:
    """Keeps only what differs from the usual reading, so a field that is added later is found."""
    if not table.headings:
        return
    detected = Headings(shape.columns).keys_of(table.headings)
    columns = [None if key == own else key for key, own in zip(table.keys, detected, strict=False)]
    where = {"organiser_id": organiser, "headings": _hash(kind, table.headings)}
    ColumnChoice.objects.filter(**where).delete()
    if any(key is not None for key in columns):
        ColumnChoice.objects.bulk_create(
            [ColumnChoice(**where, columns=columns)], ignore_conflicts=True
        )


def _hash(kind: str, headings: Sequence[str]) -> str:
    return hashlib.sha256(ascii([kind, *map(normalised, headings)]).encode()).hexdigest()
