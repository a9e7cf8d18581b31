"""No input to any route ends in a server error."""

import os
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
import requests
import schemathesis
from django.conf import settings
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as examples

from tests.support.events import api_as, appoint
from tests.support.sample_olympiad import route_requests

# For a longer run: FUZZ_EXAMPLES=100 ./test tests/walks/test_bad_input.py
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
JUNK = ["", "1", "9" * 30, "-1e400", "{0} <b>\0²"]


def server_errors(client, rolled_back, method, path, **options):
    client.raise_request_exception = False
    with rolled_back():
        response = client.generic(method, path, **options)
    return (
        [f"{method} {path} {options}: {response.exc_info}"] if response.status_code >= 500 else []
    )


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_schemathesis_finds_no_server_error(sample_olympiad, rolled_back, mode):
    olympiad, values = sample_olympiad
    api = api_as(appoint(olympiad, "owner"))
    schema = schemathesis.openapi.from_dict(api.get("/api/v1/schema/?format=json").json())
    real = {(v.method, v.route): v.path for v in route_requests(values)}
    errors, tried = [], set()
    for operation in (found.ok() for found in schema.get_all_operations()):
        route = re.sub(r"{\w+}", "ID", operation.path.replace("/api/v1/", "api/"))
        path = real[operation.method.upper(), route]
        if not operation.body and not operation.query:
            continue

        @examples(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(operation.as_strategy(generation_mode=mode))
        def attempt(path, case):
            # Use the ids of real rows, or the endpoint would return 404 without reading the input.
            sent = case.as_transport_kwargs(base_url="http://testserver")
            sent |= {"url": f"http://testserver{path}", "cookies": None}
            sent["headers"] = {k: v for k, v in sent["headers"].items() if k == "Content-Type"}
            try:
                request = requests.Request(**sent).prepare()
            except (ValueError, TypeError, requests.RequestException):
                return  # no client could send it
            kind = request.headers.get("Content-Type", "application/json")
            tried.add((request.method, path))
            errors.extend(
                server_errors(
                    api,
                    rolled_back,
                    request.method,
                    request.path_url,
                    data=request.body,
                    content_type=kind,
                )
            )

        attempt(path)
    assert errors == []
    assert len(tried) > 80


@pytest.fixture(scope="module")
def template_parameters():
    """Parameter names written in the templates. A view may read these without a Django form."""
    pages = (
        path.read_text("utf-8") for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    )
    return {
        name for page in pages for name in re.findall(r'(?:name="|[?&; ])([a-z_]+)(?:"|=\{)', page)
    }


def test_no_page_fails_on_junk(sample_olympiad, rolled_back, client, template_parameters):
    olympiad, values = sample_olympiad
    client.force_login(appoint(olympiad, "owner"), "django.contrib.auth.backends.ModelBackend")
    errors = []
    for method, route, path in route_requests(values):
        if route.startswith(("api/", "sign-")):
            continue
        names = template_parameters | {"page", "stage", "saved"}
        if method == "POST":
            names |= set(
                re.findall(
                    r' name="([\w-]+)"', client.get(path).getvalue().decode(errors="replace")
                )
            )
        for junk in JUNK:
            typed = urlencode(dict.fromkeys(names, junk))
            sent = {"query_params": dict.fromkeys(names, junk)}
            if method == "POST":
                sent = {"data": typed, "content_type": "application/x-www-form-urlencoded"}
            if server_errors(client, rolled_back, method, path, **sent):
                errors.append(f"{method} {route}: {junk!r}")
    assert errors == []
