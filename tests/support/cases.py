"""Reference cases from outside implementations. They are in `shared/`, beside the checkout."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def case_file(name):
    if not SHARED.is_dir():
        pytest.skip("the outside reference cases are not on this machine")
    path = SHARED / "cases" / name
    if not path.is_file():
        pytest.fail(f"{path} is missing", pytrace=False)
    return path


def cases(name):
    lines = case_file(name).read_text(encoding="utf-8").splitlines()
    assert lines, f"{name} is empty"
    return [json.loads(line) for line in lines]
