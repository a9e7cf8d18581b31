"""Writing the rows that every result writes, without the ORM composing the SQL each time."""

from functools import cache

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def insert(row: Model) -> None:
    """As `save` does for a new row, if its model has no signals and no `save` of its own."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    values = [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
    with connection.cursor() as cursor:
        if connection.features.can_return_columns_from_insert:
            cursor.execute(f"{sql} RETURNING id", values)
            ((row.pk,),) = cursor.fetchall()
        else:
            row.pk = cursor.execute(sql, values).lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def delete_where(model: type[Model], column: str, pk: int) -> None:
    """For a model to which nothing links."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE {column} = %s", [pk])


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join("%s" for _field in fields)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})", fields
