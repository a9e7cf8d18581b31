"""Every page in another language. Its words may differ, but not what a script or a form reads."""

import re

import pytest
from django.test import Client

from tests.support.sample_olympiad import route_requests

pytestmark = pytest.mark.sqlite_only
# Attributes that hold a number, which must keep its point.
NUMERIC = re.compile(
    r" (value|min|max|step|c?[xy]\d?|r|width|height|points|viewBox|d|transform|data-[\w-]+)"
    r'="([-\d.,\s]+)"'
)
TAKEN_FROM_THE_CLOCK = ("data-now",)


def test_no_page_fails_or_changes_a_number_that_is_read_again(sample_olympiad, rolled_back):
    olympiad, values = sample_olympiad
    web = Client()
    web.force_login(olympiad.organiser, "django.contrib.auth.backends.ModelBackend")
    wrong = []
    for request in route_requests(values):
        if request.method != "GET" or request.route.startswith("api/"):
            continue
        seen = []
        for language in ("en", "de", "zh-hans"):
            with rolled_back():
                page = web.get(request.path, {"language": language})
            html = page.text if "html" in page.get("Content-Type", "") else ""
            numbers = [one for one in NUMERIC.findall(html) if one[0] not in TAKEN_FROM_THE_CLOCK]
            seen.append((page.status_code, sorted(numbers)))
            if "<html" in html and f'<html lang="{language}' not in html:
                wrong.append((request.route, language))
        if seen[0] != seen[1] or seen[0] != seen[2]:
            wrong.append(request.route)
    assert wrong == []
