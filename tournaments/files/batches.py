"""Reading and writing large numbers of rows in batches."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, ForeignKey, IntegerField, TextField

from tournaments.models import Event, Olympiad, Round, User
from tournaments.people.queries.people import Details, details_for
from tournaments.results.queries.matches import MatchDetail, in_table_order, match_details

BATCH = 2_000


def published_rounds(event: Event) -> Iterator[Round]:
    for stage in event.stages.all():
        yield from stage.rounds.filter(published=True)


def match_details_in(
    round_: Round, only: Container[int] | None = None, short: bool = False
) -> Iterator[MatchDetail]:
    matches = [match for match in in_table_order(round_) if only is None or match.pk in only]
    for start in range(0, len(matches), BATCH):
        yield from match_details(round_.stage, matches[start : start + BATCH], short)


def private_details(actor: User, olympiad: Olympiad) -> dict[int, Details]:
    """Returns the dates of birth and contact details that the actor may read, by participant."""
    everyone = list(olympiad.participants.select_related("person"))
    found: dict[int, Details] = {}
    for start in range(0, len(everyone), BATCH):
        found |= details_for(actor, everyone[start : start + BATCH])
    return found


def update_all(model: Any, rows: Iterable, fields: list[str]) -> None:
    """Replaces `bulk_update`, which takes minutes for tens of thousands of rows."""
    model.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )


def insert_all(model: Any, names: Sequence[str], rows: Iterable[list]) -> list[int]:
    """Inserts rows of values, several times faster than `bulk_create`, and returns their ids.

    The other fields take their defaults. The ids rise in the order of the rows.
    """
    database = connections[DEFAULT_DB_ALIAS]
    given = [model._meta.get_field(name) for name in names]
    others = [f for f in model._meta.concrete_fields if f not in given and not f.primary_key]
    fields, quote = [*given, *others], database.ops.quote_name
    plain = (IntegerField, BooleanField, CharField, TextField, ForeignKey)  # need no conversion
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
