"""The API's reference page. It is built from the OpenAPI schema, and works offline."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Schema = Mapping[str, Any]
MAX_DEPTH = 3


class Key(NamedTuple):
    name: str
    kind: str
    required: bool
    about: str


class Operation(NamedTuple):
    method: str
    path: str
    summary: str
    description: str
    statuses: list[str]
    content_types: list[str]
    parts: dict[str, list[Key]]


@cache
def _document() -> Schema:
    return SchemaGenerator().get_schema(public=True)


def _resolved(schema: Schema) -> Schema:
    """Follow `$ref`, and take the first alternative of `allOf` or `oneOf`."""
    if "$ref" in schema:
        return _resolved(_document()["components"]["schemas"][schema["$ref"].rsplit("/")[-1]])
    inner = schema.get("allOf") or schema.get("oneOf")
    return {**_resolved(inner[0]), **schema} if inner else schema


def _kind(schema: Schema) -> str:
    schema = _resolved(schema)
    kind = " | ".join(map(str, schema.get("enum", ()))) or schema.get("type", "any")
    if kind == "array":
        kind = f"[{_kind(schema.get('items', {}))}]"
    return f"{kind} | null" if schema.get("nullable") else kind


def _keys(schema: Schema, place: tuple[str, ...] = ()) -> Iterator[Key]:
    schema = _resolved(schema)
    if "items" in schema:
        yield from _keys(schema["items"], place)
    for name, inner in schema.get("properties", {}).items():
        required = name in schema.get("required", ())
        about = "" if "enum" in _resolved(inner) else inner.get("description", "")
        yield Key(".".join((*place, name)), _kind(inner), required, about)
        if len(place) + 1 < MAX_DEPTH:
            yield from _keys(inner, (*place, name))


def _content(message: Schema) -> list[Key]:
    return next((list(_keys(one["schema"])) for one in message.get("content", {}).values()), [])


def _parameter(one: Schema) -> Key:
    required, about = one.get("required", False), one.get("description", "")
    return Key(one["name"], _kind(one["schema"]), required, about)


def _operation(method: str, route: str, described: Schema) -> Operation:
    answers = {code: answer for code, answer in described["responses"].items() if code < "4"}
    answer = next(iter(answers.values()))
    query = [_parameter(one) for one in described.get("parameters", ()) if one["in"] == "query"]
    body = _content(described.get("requestBody", {}))
    return Operation(
        method.upper(),
        route,
        described["summary"],
        described.get("description", ""),
        list(answers),
        list(answer.get("content", ())),
        {"query": query, "body": body, "answer": _content(answer)},
    )


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    groups: defaultdict[str, list[Operation]] = defaultdict(list)
    for full_path, methods in _document()["paths"].items():
        route = full_path.removeprefix("/api/v1/")
        groups[route.split("/")[0]] += [_operation(m, route, one) for m, one in methods.items()]
    return render(request, "core/api_docs.html", {"groups": dict(groups)})
