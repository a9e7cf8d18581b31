"""What `serve` and `test` share: a virtual environment that holds the pinned packages.

It runs before anything is installed, so it needs only the standard library.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(requirements: str, *arguments: str) -> None:
    """Install the requirements if they have changed, then hand over to that Python."""
    try:
        _install(ROOT / requirements)
    except KeyboardInterrupt:
        sys.exit("\nSetting up was interrupted. Run the same command to carry on.")
    except OSError as error:
        sys.exit(f"Setting up failed: {error}")
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl-C reaches the child too, which we then wait for.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _install(requirements: Path) -> None:
    stamp = VENV / f"{requirements.stem}.sha256"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    if not PYTHON.exists() or not _succeeds(PYTHON, "-c", "import pip"):
        _create()
    print("Installing packages into .venv. This needs the internet, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", requirements], stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the internet connection and retry.")
    stamp.write_text(digest)


def _create() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Flockmaster needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    for stamp in VENV.glob("*.sha256"):
        stamp.unlink()
    if not _succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(
            f"Python could not make a virtual environment in {VENV}. Check that you may write "
            "there. On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def _succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
