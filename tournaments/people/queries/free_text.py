"""The columns that hold what people typed, and the texts inside their values."""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.db import models

from games.messages import with_values_changed
from tournaments.models import Change, Entry, Event
from tournaments.models.base import Owned
from tournaments.models.custom_fields import CustomValue
from tournaments.models.schedule import SignUp, SignUpValue

# Every text column of every other table is searched, including any added later.
ONLY_COLUMNS = {
    "olympiad": {"name", "description"},
    "event": {"name", "discipline", "category", "result_buttons"},
    "kit": {"name", "text"},
    "participant": {"club"},
    "booking": {"name", "club", "contact", "custom"},
    "payment": {"note"},
    "title": {"name", "category"},
    **{name: set() for name in ("stage", "round", "match", "analysis")},
    **{name: set() for name in ("logo", "badge", "prizelist")},
}
# These would be damaged if a name is also a common word, so an owner has to agree.
ASK_FIRST = {"olympiad.name", "event.name", "participant.club", "signupvalue.text"}
ASK_FIRST |= {"olympiad.description", "extra.name"}
# Records, groups and titles match these by their text, so only their own pages change them.
EDIT_ONLY = {
    *("event.discipline", "event.category", "title.category", "kit.name", "kit.text"),
    *("customfield.options", "customvalue.text", "group.field_values", "room.name"),
    "event.result_buttons",  # a replaced name could make a label too long, or two labels alike
}
# Keys in the log whose values the site words itself. Never log what a user typed under one.
WITHOUT_NAMES = {"match", "round", "fields", "marks", "scores", "status", "kind", "options"}

_PATHS = {
    Change: ("olympiad",),
    CustomValue: ("participant", "olympiad"),
    SignUpValue: ("sign_up", *SignUp.path),
}


def text_columns() -> Iterator[tuple[Any, list[models.Field]]]:
    """Yields each model of an olympiad that has free text, with those fields."""
    for model in apps.get_app_config("tournaments").get_models():
        if issubclass(model, Owned) or model in _PATHS:
            only = ONLY_COLUMNS.get(model._meta.model_name or "")
            fields = [field for field in model._meta.concrete_fields if _is_free_text(field)]
            if columns := [field for field in fields if only is None or field.name in only]:
                yield model, columns


def column_name(field: models.Field) -> str:
    return f"{field.model._meta.model_name}.{field.name}"


def olympiad_lookup(model: Any) -> str:
    return "__".join(_path(model)) or "pk"


def owner_lookups(model: Any) -> dict[str, str]:
    """Returns the lookups of the entry, match and event that a row belongs to."""
    found, path = {}, _path(model)
    for owner in ("entry", "match", "event"):
        if owner in path:
            found[f"its_{owner}"] = "__".join(path[: path.index(owner) + 1])
        elif any(field.name == owner for field in model._meta.concrete_fields):
            found[f"its_{owner}"] = owner
    own = {Entry: {"its_entry": "pk"}, Event: {"its_event": "pk"}}
    return found | own.get(model, {})


def with_texts_changed(key: str, value: Any, change: Callable[[str, str], str]) -> Any:
    """Applies `change(key, text)` to each text in the value of the column or JSON key `key`."""
    if key == "options" and isinstance(value, list):  # a custom field's, which an owner typed
        key = "text"
    if key in WITHOUT_NAMES:
        return value
    if key == "message_json" and isinstance(value, dict):  # every value, but never the key
        values = {n: with_texts_changed(key, item, change) for n, item in value["values"].items()}
        return {**value, "values": values}
    if isinstance(value, dict):
        return {inner: with_texts_changed(inner, item, change) for inner, item in value.items()}
    if isinstance(value, list):
        return [with_texts_changed(key, item, change) for item in value]
    if not isinstance(value, str):
        return value
    return with_values_changed(value, lambda text: change(key, text))


def _path(model: Any) -> tuple[str, ...]:
    return _PATHS.get(model) or model.path


def _is_free_text(field: models.Field) -> bool:
    textual = isinstance(field, models.CharField | models.TextField | models.JSONField)
    log_sentence = field.model is Change and field.name == "text"  # a constant with placeholders
    return textual and not (field.choices or field.unique or log_sentence)
