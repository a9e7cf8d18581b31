import os
import subprocess
import sys

from tests.support.site import ROOT


def test_the_script_in_the_docs_prints_what_they_say(site):
    page = (ROOT / "docs/programmer/api.md").read_text(encoding="utf-8")
    script = page.split("```python\n")[1].split("```")[0]
    env = {**os.environ, "SITE": site.url, "TOKEN": site.token(), "NO_PROXY": "*"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["1 Ada 1", "2 Ben 0"], done.stderr
