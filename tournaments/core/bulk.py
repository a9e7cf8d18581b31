"""Writing many rows quickly."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    FloatField,
    ForeignKey,
    IntegerField,
    TextField,
)


def random_uuids() -> Iterator[UUID]:
    """Replaces `uuid4` in a long loop.

    That drops the GIL and takes it straight back, which keeps every other thread waiting.
    """
    while block := os.urandom(16 * 256):
        yield from (UUID(bytes=block[at : at + 16], version=4) for at in range(0, len(block), 16))


def update_all(model: Any, rows: Iterable, fields: list[str]) -> None:
    """Replaces `bulk_update`, which takes minutes for tens of thousands of rows."""
    model.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )


def create_all(model: Any, rows: Sequence[Any]) -> None:
    """Like `bulk_create`, but faster. The rows get their ids."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    for link in (field for field in fields if field.is_relation):
        for row in rows:
            if getattr(row, link.attname) is None and (target := getattr(row, link.name)):
                setattr(row, link.name, target)  # which has been saved since it was assigned
    values_of = attrgetter(*(field.attname for field in fields))
    ids = insert_all(model, [field.name for field in fields], map(list, map(values_of, rows)))
    for row, pk in zip(rows, ids, strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def insert_all(model: Any, names: Sequence[str], rows: Iterable[list]) -> list[int]:
    """Inserts rows of values, several times faster than `bulk_create`, and returns their ids.

    The other fields take their defaults. The ids rise in the order of the rows.
    """
    database = connections[DEFAULT_DB_ALIAS]
    given = [model._meta.get_field(name) for name in names]
    others = [f for f in model._meta.concrete_fields if f not in given and not f.primary_key]
    fields, quote = [*given, *others], database.ops.quote_name
    # These need no conversion.
    plain = (
        IntegerField,
        FloatField,
        BooleanField,
        CharField,
        TextField,
        ForeignKey,
    )
    adapted = [(at, field) for at, field in enumerate(fields) if not isinstance(field, plain)]
    columns = ", ".join(quote(field.column) for field in fields)
    start = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES "
    row_sql = f"({', '.join(['%s'] * len(fields))})"
    ids: list[int] = []
    rows = iter(rows)
    with database.cursor() as cursor:
        while batch := list(islice(rows, 999 // len(fields))):  # older SQLite's parameter limit
            for row in batch:
                row += [field.get_default() for field in others]
                for at, field in adapted:
                    row[at] = field.get_db_prep_save(row[at], database)
            values = [value for row in batch for value in row]
            cursor.execute(f"{start}{', '.join([row_sql] * len(batch))} RETURNING id", values)
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids
