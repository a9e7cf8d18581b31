"""A pytest plugin: every API response that Django's test client gets must fit the schema."""

import json
import re
from functools import cache

import pytest
from django.test import Client
from django.urls import Resolver404, resolve
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator
from jsonschema.exceptions import best_match

PREFIX = "/api/v1/"
NOT_IN_SCHEMA = (f"{PREFIX}schema/", f"{PREFIX}docs/")
JSON = "application/json"
PROBLEM = {"content": {JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}}}
# What an unknown route, or a method that a route lacks, may return.
ONLY_ERRORS = {"4XX": PROBLEM, "5XX": PROBLEM}


@pytest.fixture(scope="session", autouse=True)
def _validate_api_responses():
    send = Client.request

    def request(client, **environ):
        response = send(client, **environ)
        method, path = response.request["REQUEST_METHOD"], response.request["PATH_INFO"]
        if schema_mismatch(method, path, response):
            _schema.cache_clear()  # the test may have registered a format since it was built
            if mismatch := schema_mismatch(method, path, response):
                pytest.fail(f"{method} {path} does not fit the OpenAPI schema: {mismatch}")
        return response

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "request", request)
        yield


def schema_mismatch(method, path, response):
    """Return how the response differs from what the schema declares, or None."""
    if not path.startswith(PREFIX) or path in NOT_IN_SCHEMA or method in ("HEAD", "OPTIONS"):
        return None
    operations, components = _schema()
    responses, status = operations.get((method, _route(path)), ONLY_ERRORS), response.status_code
    declared = responses.get(str(status), responses.get(f"{status // 100}XX"))
    if declared is None:
        return f"status {status} is not declared"
    if "content" not in declared:
        return f"status {status} is declared without a body" if _body(response) else None
    media_type = response.get("Content-Type", "").partition(";")[0]
    if media_type not in declared["content"]:
        return f"content type {media_type!r} is not declared"
    if media_type != JSON:
        return None
    validator = Draft4Validator({**declared["content"][JSON]["schema"], "components": components})
    error = best_match(validator.iter_errors(json.loads(_body(response))))
    return error and f"{error.json_path}: {error.message}"


@cache
def _schema():
    schema = _strict(SchemaGenerator().get_schema(public=True))
    operations = {
        (method.upper(), re.sub(r"{\w+}", "*", route)): operation["responses"]
        for route, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
    return operations, schema["components"]


def _body(response):
    body = response.getvalue()
    if response.streaming:
        response.streaming_content = [body]  # so that the test can still read it
    return body


@cache
def _route(path):
    try:
        return "/" + re.sub(r"<[\w:]+>", "*", resolve(path).route)
    except Resolver404:
        return None


def _strict(node):
    """Convert OpenAPI 3.0 to JSON Schema, with undeclared keys forbidden."""
    if isinstance(node, list):
        return [_strict(item) for item in node]
    if not isinstance(node, dict):
        return node
    strict = {key: _strict(value) for key, value in node.items()}
    if "properties" in strict:
        strict.setdefault("additionalProperties", False)
    return {"anyOf": [strict, {"type": "null"}]} if strict.pop("nullable", False) else strict
