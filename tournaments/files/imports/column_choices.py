"""Remembering what an organiser said that the columns under some headings hold."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from tournaments.files.imports.headings import normalised
from tournaments.files.imports.table import Choices, Shape, Table
from tournaments.models.column_choices import ColumnChoice

MAX_ROWS_TRIED = 10  # in a file whose header was not recognised


def read_as_remembered(
    organiser: int,
    kind: str,
    shape: Shape,
    table: Table,
    choices: Choices,
    read: Callable[[Choices], Table],
) -> Table | None:
    """Reads the file again, if columns were chosen for an earlier one with these headings."""
    rows = [(table.choices.header or 0, table.headings)]
    if not table.headings:
        rows = table.rows[:MAX_ROWS_TRIED] if choices.header is None else []
    found = {_hash(kind, row): number for number, row in rows}
    saved = ColumnChoice.objects.filter(organiser=organiser, headings__in=found).first()
    if saved is None:
        return None
    choices = replace(choices, sheet=table.choices.sheet, header=found[saved.headings])
    detected = (table if table.headings else read(choices)).keys
    usable = {one.key for one in shape.columns}
    chosen = [key if key == "" or key in usable else None for key in saved.columns]
    columns = [
        key if key is not None else "" if own in chosen else own
        for key, own in zip(chosen, detected, strict=False)
    ]
    return read(replace(choices, columns=columns))


def remember_choices(organiser: int, kind: str, table: Table, detected: Sequence[str]) -> None:
    """Keeps only what differs from `detected`, which depends on each file's cells and legend."""
    if not table.headings:
        return
    columns = [None if key == own else key for key, own in zip(table.keys, detected, strict=False)]
    where = {"organiser_id": organiser, "headings": _hash(kind, table.headings)}
    ColumnChoice.objects.filter(**where).delete()
    if any(key is not None for key in columns):
        ColumnChoice.objects.bulk_create(
            [ColumnChoice(**where, columns=columns)], ignore_conflicts=True
        )


def _hash(kind: str, headings: Sequence[str]) -> str:
    return hashlib.sha256(ascii([kind, *map(normalised, headings)]).encode()).hexdigest()
