"""Every page fits a phone, loads nothing from outside, and has no serious axe violation."""

import json
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import serious_violations

PRINT_PAGE_PATHS = """
import json
from tests.support.sample_olympiad import make_sample_olympiad, route_requests
requests = route_requests(make_sample_olympiad()[1])
pages = (r for r in requests if r.method == "GET" and not r.route.startswith("api/"))
print(json.dumps([r.path for r in pages] + ["/api/v1/docs/", "/nowhere/"]))
"""
DROP_REPEATS = Path(__file__).with_name("drop_repeats.js").read_text(encoding="utf-8")
OPEN_DETAILS = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


def test_every_page(new_site, on_sqlite, new_context):
    site = on_sqlite(new_site()).start()
    page = new_context(viewport={"width": 360, "height": 740}).new_page()
    page.add_init_script(AXE_SCRIPT)  # which Chromium then compiles once, not for each page
    site.sign_in(page)
    paths = json.loads(site.python(PRINT_PAGE_PATHS))
    outside = []
    page.on("request", lambda r: r.url.startswith((site.url, "data:")) or outside.append(r.url))
    problems, checked = [], 0
    for path in paths:
        response = page.request.get(site.url + path, max_redirects=0)
        if response.status >= 500:
            problems.append(f"{path}: {response.status}")
        if response.status not in (200, 404) or "html" not in response.headers["content-type"]:
            continue
        if "<html" not in response.text():
            continue  # a fragment of another page
        checked += 1
        page.emulate_media(color_scheme="light")
        page.goto(site.url + path)
        page.evaluate(OPEN_DETAILS)
        too_wide = page.evaluate("document.documentElement.scrollWidth") > 360
        page.evaluate(DROP_REPEATS)
        found = serious_violations(page) + ["wider than a phone"] * too_wide
        page.emulate_media(color_scheme="dark")
        found += serious_violations(page, "color-contrast")
        problems += [f"{path}: {problem}" for problem in found]
    assert problems == []
    assert outside == []
    assert checked > 70
