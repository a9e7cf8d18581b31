"""Copies every row between two databases with the same schema, SQLite or PostgreSQL."""

from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

BATCH = 2000


def replace_all(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows in one transaction. Foreign keys are checked at its end."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Plain inserts, since saving a model would overwrite its `auto_now_add` fields.
    fields = [field for field in model._meta.local_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
