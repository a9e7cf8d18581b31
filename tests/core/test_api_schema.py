"""The check of API responses against the schema, which every test runs, finds real mismatches."""

import pytest
from django.http import HttpResponse, JsonResponse

from tests.support.api_schema import schema_mismatch
from tests.support.events import make_event
from tournaments.events.api.olympiads import OlympiadSerializer

CLOCK = "/api/v1/rounds/1/clock/"
NOON = "2026-08-20T12:00:00Z"
DESK = {"stalled_checks": 0, "rounds": [{"id": 1, "number": 1, "tables": [], "extra": 1}]}


def test_a_response_that_fits_has_no_mismatch():
    assert schema_mismatch("GET", CLOCK, JsonResponse({"ends_at": None, "now": NOON})) is None


@pytest.mark.parametrize(
    ("method", "path", "response", "mismatch"),
    [
        ("GET", CLOCK, JsonResponse({"ends_at": None, "now": NOON}, status=201), "status 201"),
        ("GET", CLOCK, HttpResponse("Noon"), "content type 'text/html'"),
        ("GET", CLOCK, JsonResponse({"now": NOON}), "'ends_at' is a required"),
        ("GET", CLOCK, JsonResponse({"ends_at": None, "now": None}), "$.now"),
        ("GET", CLOCK, JsonResponse({"ends_at": 12, "now": NOON}), "$.ends_at"),
        ("GET", CLOCK, JsonResponse({"error": "No"}, status=400), "'detail' is a required"),
        ("DELETE", CLOCK, JsonResponse({}, status=204), "without a body"),
        ("PUT", CLOCK, JsonResponse({}), "status 200"),
        ("GET", "/api/v1/events/1/desk/", JsonResponse(DESK), "'extra' was unexpected"),
    ],
)
def test_a_response_that_differs_has_a_mismatch(method, path, response, mismatch):
    assert mismatch in schema_mismatch(method, path, response)


def test_a_test_that_gets_a_mismatching_response_fails(api, monkeypatch):
    monkeypatch.setattr(OlympiadSerializer, "to_representation", lambda *_: {"id": 1, "name": 2})
    with pytest.raises(pytest.fail.Exception, match=r"OpenAPI schema: \$\.name"):
        api.post("/api/v1/olympiads/", {"name": "Games"})


def test_a_deck_is_downloaded_by_a_client_that_accepts_only_its_type(api, owner):
    event = make_event(owner, game="angry-birds")
    response = api.get(f"/api/v1/events/{event.pk}/kits/0.csv", headers={"Accept": "text/csv"})
    assert (response.status_code, response["Content-Type"]) == (200, "text/csv; charset=utf-8")
