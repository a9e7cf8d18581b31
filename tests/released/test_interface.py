"""Programs written against the latest release keep working: nothing goes, and nothing changes.

`interface/` holds what `describe.py` found in that release. Additions are fine.
"""

import json
from pathlib import Path

import pytest

from tests.released import describe

RECORDED = Path(__file__).with_name("interface")
# Where the release's own description was wrong, and has been corrected.
CORRECTED = (
    # A deck is downloaded as CSV or XLSX, never as JSON.
    "/GET /api/v1/events/{id}/kits/{kit_id}.{extension}/responses/200/content/application/json",
    # A preset can give these instead. Without one, they are still required.
    "/NewEventRequest/required/game",
    "/NewEventRequest/required/name",
)
UPPER_LIMITS = ("/maximum", "/maxItems")  # raising one refuses no request that worked


def lost(released, now, place=""):
    """The places at which `now` lacks something that `released` has."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from lost(value, now[key], f"{place}/{key}") if key in now else [f"{place}/{key}"]
    elif isinstance(released, list) and isinstance(now, list):
        for item in released:
            if all(list(lost(item, other)) for other in now):
                yield f"{place}/{item}"
    elif released != now and not (place.endswith(UPPER_LIMITS) and now > released):
        yield f"{place}: {released!r} is now {now!r}"


def recorded(part):
    return json.loads((RECORDED / f"{part.__name__}.json").read_text(encoding="utf-8"))


@pytest.mark.sqlite_only  # where it was recorded: the schema gives the database's integer limits
@pytest.mark.parametrize("part", describe.PARTS)
def test_nothing_has_gone_or_changed(part, db):
    released = recorded(part)
    assert released
    assert [place for place in lost(released, part()) if not place.startswith(CORRECTED)] == []


def test_no_request_needs_a_key_that_it_did_not(db):
    released, now = recorded(describe.schema), describe.schema()
    requests = [name for name in released if name.endswith("Request")]
    assert requests
    for name in requests:
        assert set(now[name].get("required", ())) <= set(released[name].get("required", ())), name


def test_an_addition_passes_and_a_loss_does_not():
    released = {"a": {"keys": ["x", {"y": 1}]}, "b": 2}
    assert not list(lost(released, {"a": {"keys": [{"y": 1, "z": 0}, "w", "x"]}, "b": 2, "c": 3}))
    assert list(lost(released, {"a": {"keys": ["x", {"y": 2}]}})) == ["/a/keys/{'y': 1}", "/b"]
    assert list(lost(released, released | {"b": 3})) == ["/b: 2 is now 3"]
    assert not list(lost({"maximum": 4}, {"maximum": 10}))
    assert list(lost({"maximum": 4}, {"maximum": 3})) == ["/maximum: 4 is now 3"]
