"""Check that the pins are complete, and have wheels for every supported Python and system."""

import subprocess
import sys
from itertools import product

from uv import find_uv_bin

from bootstrap import PYTHONS, ROOT

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def fault(requirements: str, python: str, system: str) -> str:
    command = [find_uv_bin(), "pip", "compile", requirements, "--only-binary", ":all:"]
    command += ["--python-version", python, "--python-platform", system]
    # Nothing is built, so this Python will do for them all.
    command += ["--python", sys.executable, "--no-python-downloads", "--no-header", "--no-annotate"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        return done.stderr
    unpinned = set(done.stdout.split()) - set((ROOT / requirements).read_text().split())
    return f"Needed, but not pinned: {', '.join(sorted(unpinned))}" if unpinned else ""


def main() -> int:
    failed = False
    for case in product(("requirements.txt", "requirements-test.txt"), PYTHONS, SYSTEMS):
        found = fault(*case)
        print(*case, found or "resolves")
        failed = failed or bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
