"""Every error has one shape: `detail`, and where it is known, the `fields` at fault."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tournaments.errors import Conflict, Refused


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return Response({"detail": error.message, "current": error.current}, status=409)
    if isinstance(error, Refused):
        fields = {error.field: [error.message]} if error.field else {}
        return Response({"detail": error.message, "fields": fields}, status=400)
    if isinstance(error, exceptions.ValidationError):
        fields = {}
        for place, message in _flattened(error.detail):
            fields.setdefault(place, []).append(message)
        place, messages = next(iter(fields.items()))
        detail = f"{place}: {messages[0]}" if place else messages[0]
        fields.pop("", None)
        return Response({"detail": detail, "fields": fields}, status=400)
    if isinstance(error, RecursionError):
        return Response({"detail": "The body is nested too deeply.", "fields": {}}, status=400)
    return exception_handler(error, context)


def _flattened(detail: Any, place: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Each message with its place, such as "2.name"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flattened(inner, place if key == "non_field_errors" else (*place, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, place if isinstance(inner, str) else (*place, str(index)))
    else:
        yield ".".join(place), str(detail)
