"""Where an install keeps its own files and the organiser's data."""

import os
import secrets
import shutil
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE


def data_folder() -> Path:
    if chosen := os.environ.get("FLOCKMASTER_DATA"):
        return Path(chosen).expanduser().resolve()
    if IN_CHECKOUT:
        return PACKAGE.parent / "data"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "Flockmaster"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "Flockmaster"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "flockmaster"


def program() -> str:
    """Return what is typed before a command's name. A checkout has no `flockmaster` to run."""
    if not IN_CHECKOUT:
        return "flockmaster"
    if sys.platform == "win32":
        return "py -3 serve" if shutil.which("py") else "python serve"
    # Unpacking a zip file can lose the right to execute.
    return "./serve" if os.access(ASSETS / "serve", os.X_OK) else "python3 serve"


def secret_key(folder: Path) -> str:
    """Return the secret key, creating it on first use. Concurrent processes get the same one."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        # Appending needs no lock: if two processes write, both still read the first line.
        with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(48) + "\n")
    return path.read_text().partition("\n")[0]
