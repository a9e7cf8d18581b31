"""Turns exceptions into the API's error responses."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tournaments.core.api.fields import Strings
from tournaments.core.errors import Conflict, Refused


class Problem(serializers.Serializer):
    detail = serializers.CharField()
    current = serializers.DictField(required=False, help_text="With 409: the current values.")

    def get_fields(self) -> dict[str, serializers.Field]:
        # Declared here, since an attribute named `fields` would hide the serializer's own.
        messages = serializers.DictField(child=Strings(), required=False)
        return super().get_fields() | {"fields": messages}


def problem(status: int, detail: str, **more: object) -> Response:
    return Response(Problem({"detail": detail, **more}).data, status)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return problem(409, error.message, current=error.current)
    if isinstance(error, Refused):
        fields = {error.field: [error.message]} if error.field else {}
        return problem(400, error.message, fields=fields)
    if isinstance(error, exceptions.ValidationError):
        fields = {}
        for place, message in _flattened(error.detail):
            fields.setdefault(place, []).append(message)
        place, messages = next(iter(fields.items()))
        detail = f"{place}: {messages[0]}" if place else messages[0]
        fields.pop("", None)
        return problem(400, detail, fields=fields)
    if isinstance(error, RecursionError):
        return problem(400, "The body is nested too deeply.", fields={})
    return exception_handler(error, context)


def _flattened(detail: Any, place: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Yield each error message with the path of its field, such as "2.name"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flattened(inner, place if key == "non_field_errors" else (*place, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, place if isinstance(inner, str) else (*place, str(index)))
    else:
        yield ".".join(place), str(detail)
