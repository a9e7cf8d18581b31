"""Sets up the virtual environment with the pinned packages, for `serve` and `test`.

It runs before anything is installed, so it uses only the standard library. It must also parse on
a Python that is too old, so that it can tell the user.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")  # CI checks that the pins have wheels for each

# Patterns in the error output, and advice. They match error numbers, as the text is localised.
CAUSES = {
    r"\[(Errno (28|69|122)|WinError 112)\]": (
        "The disk is full. Free about 1 GB, for this folder and for temporary files, and try again."
    ),
    r"\[(Errno (1|13|30)|WinError (5|32))\]": (
        "A file could not be written. Stop Flockmaster if it is running, and check that you may "
        f"write to {ROOT}."
    ),
    r"ensurepip is not|No module named '?(venv|ensurepip)": (
        "This Python cannot make virtual environments. "
        "On Debian or Ubuntu, first run: sudo apt install python3-venv"
    ),
    r"CERTIFICATE_VERIFY_FAILED|ssl certificate|ssl-verification": (
        "No secure connection could be made. If this Wi-Fi has a sign-in page, open it in a "
        "browser first. Check the computer's date too."
    ),
    r"HTTP error \d+|\d+ (Client|Server) Error|too many \d+ error": (
        "The package server, or a proxy in front of it, answered with an error. "
        "Try again later, or on another network."
    ),
    r"Could not fetch|[Cc]onnection|IncompleteRead|incomplete-download|timed out": (
        "The packages could not be downloaded. Check the internet connection, and try again."
    ),
    r"DO NOT MATCH THE HASHES|Wheel .* is invalid": "A download arrived damaged. Try again.",
}


class SetupError(Exception):
    """Its message is the output of the step that failed."""


def run(requirements: str, *arguments: str) -> None:
    """Install the requirements if they have changed, then hand over to that Python."""
    if os.name == "nt":  # as flockmaster/console.py does; a message may name the user's folder
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _install(ROOT / requirements)
    except KeyboardInterrupt:
        sys.exit("\nSetting up was interrupted. Run the same command to carry on.")
    except (OSError, SetupError) as error:
        sys.exit(explained(str(error)))
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl-C reaches the child too, which we then wait for.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _install(requirements: Path) -> None:
    stamp = VENV / f"{requirements.stem}.sha256"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if not _usable():
        _create()
    elif stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing packages into .venv. This needs the internet, once.", file=sys.stderr)
    # Only at -vv does pip say why it found nothing: no wheel that fits, or no answer.
    options = ["-vv", "--no-input", "--disable-pip-version-check", "--only-binary", ":all:"]
    _output(PYTHON, "-m", "pip", "install", *options, "-r", requirements)
    stamp.write_text(digest)


def _usable() -> bool:
    """Whether an install into .venv has ever finished, and its Python still finds the packages.

    A working .venv is kept whichever Python runs this, as there may be no network to make another.
    """
    try:
        _output(PYTHON, "-I", "-c", "import pip")
    except (OSError, SetupError):
        return False
    return any(VENV.glob("*.sha256"))


def _create() -> None:
    if sys.version_info < tuple(map(int, PYTHONS[0].split("."))):
        sys.exit(
            f"Flockmaster needs Python {PYTHONS[0]} or newer. This is {sys.version.split()[0]}."
        )
    _output(sys.executable, "-m", "venv", "--clear", VENV)


def _output(*command: "str | Path") -> str:
    done = subprocess.run(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        raise SetupError(done.stdout or f"{command[0]} ended with code {done.returncode}.")
    return done.stdout.strip()


def explained(report: str) -> str:
    """Return the lines of the output that say what failed, with advice if the cause is known."""
    missing = re.search(r"No matching distribution found for ([\w.-]+)==([\w.]+)", report)
    if missing:
        name, version = missing.groups()
        spelt = re.sub(r"[-_.]", "[-_.]", name)
        if re.search(rf"Skipping link: .*\b{spelt}-{re.escape(version)}[-.]", report, re.I):
            return f"Setting up failed. {_no_wheel(name, version)}"
        unanswered = re.findall(rf"Could not fetch URL \S*/{spelt}/.*", report, re.I)
        said = "\n".join([*unanswered, missing[0]])
    else:
        # Only the last error matters: pip recovered from earlier ones, such as a lost connection.
        errors = re.findall(r"^(?:ERROR|error): .*|^\S*(?:Error|Exception): .*", report, re.M)
        said = "\n".join(errors[-1:]) or report.strip()[-2000:]
    causes = (cause for sign, cause in CAUSES.items() if re.search(sign, said))
    return f"{said}\n\nSetting up failed. {next(causes, 'The reason is above.')}"


def _no_wheel(name: str, version: str) -> str:
    describe = (
        "import sys, sysconfig; print(sys.version.split()[0], 'on', sysconfig.get_platform())"
    )
    return (
        f"{name} {version} has no wheel (ready-made package) for Python "
        f"{_output(PYTHON, '-c', describe)}.\n"
        f"Flockmaster installs on 64-bit Python {PYTHONS[0]} to {PYTHONS[-1]}; on Windows, take "
        "the x64 one even for an Arm computer. docs/host/deployment.md lists the systems.\n"
        f"Delete the folder .venv, and run this again with such a Python: python{PYTHONS[-1]} serve"
        f", or on Windows py -{PYTHONS[-1]} serve"
    )
