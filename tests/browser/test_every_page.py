"""Every page fits a phone, loads nothing from outside, and has no serious axe finding."""

import json
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import serious_findings

FURNISH = """
import json
from tests.support.world import furnish, visits
pages = (v for v in visits(furnish()[1]) if v.method == "GET" and not v.route.startswith("api/"))
print(json.dumps([v.path for v in pages] + ["/api/v1/docs/", "/nowhere/"]))
"""
DROP_REPEATS = Path(__file__).with_name("drop_repeats.js").read_text(encoding="utf-8")
UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


def test_every_page(new_site, on_sqlite, new_context):
    site = on_sqlite(new_site()).start()
    page = new_context(viewport={"width": 360, "height": 740}).new_page()
    page.add_init_script(AXE_SCRIPT)  # which Chromium then compiles once, not for each page
    site.sign_in(page)
    paths = json.loads(site.python(FURNISH))
    outside = []
    page.on("request", lambda r: r.url.startswith((site.url, "data:")) or outside.append(r.url))
    faults, seen = [], 0
    for path in paths:
        answer = page.request.get(site.url + path, max_redirects=0)
        if answer.status >= 500:
            faults.append(f"{path}: {answer.status}")
        if answer.status not in (200, 404) or "html" not in answer.headers["content-type"]:
            continue
        if "<html" not in answer.text():
            continue  # a piece of another page
        seen += 1
        page.emulate_media(color_scheme="light")
        page.goto(site.url + path)
        page.evaluate(UNFOLD)
        too_wide = page.evaluate("document.documentElement.scrollWidth") > 360
        page.evaluate(DROP_REPEATS)
        found = serious_findings(page) + ["wider than a phone"] * too_wide
        page.emulate_media(color_scheme="dark")
        found += serious_findings(page, "color-contrast")
        faults += [f"{path}: {finding}" for finding in found]
    assert faults == []
    assert outside == []
    assert seen > 70
