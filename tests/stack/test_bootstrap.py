"""`./serve` in a new checkout, with the real venv and pip, against a package server on loopback."""

import io
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

import bootstrap
from tests.support.servers import free_port
from tests.support.site import ROOT

WHEEL = "sheep_dip-1.0-py3-none-any.whl"
SOURCE = "sheep_dip-1.0.tar.gz"
unix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lays a venv out otherwise")


def wheel():
    data = io.BytesIO()
    with ZipFile(data, "w") as file:
        file.writestr("sheep_dip.py", "")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: sheep-dip\nVersion: 1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            file.writestr(f"sheep_dip-1.0.dist-info/{name}", text)
    return data.getvalue()


class Packages(BaseHTTPRequestHandler):
    def do_GET(self):
        files, name = self.server.files, self.path.rpartition("/")[2]
        self.server.asked.append(name)
        listing = "".join(f'<a href="{file}">{file}</a>' for file in files)
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/octet-stream" if name else "text/html")
        self.end_headers()
        self.wfile.write(files[name] if name else f"<!DOCTYPE html>{listing}".encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def index():
    with ThreadingHTTPServer(("127.0.0.1", 0), Packages) as server:
        server.files, server.status, server.asked = {WHEEL: wheel()}, 200, []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def serve(tmp_path, index):
    for name in ("serve", "bootstrap.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "requirements.txt").write_text("sheep-dip==1.0\n")
    (tmp_path / "manage.py").write_text("import sheep_dip, sys; print(*sys.argv[1:])")
    env = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("PIP_", "PYTHON")) and not key.lower().endswith("_proxy")
    }
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "0", "PIP_NO_CACHE_DIR": "1"}

    def run(port=index.server_port):
        return subprocess.run(
            [sys.executable, tmp_path / "serve", "--demo"],
            env=env | {"PIP_INDEX_URL": f"http://127.0.0.1:{port}/", "NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


def complaint(done):
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_missing_wheel_is_named_and_nothing_is_compiled(serve, index, tmp_path):
    index.files = {SOURCE: b"", "sheep_dip-1.0-cp27-cp27m-win32.whl": b""}
    said = complaint(serve())
    assert "sheep-dip 1.0 has no wheel" in said
    assert f"for Python {sys.version.split()[0]} on " in said
    assert "Python 3.11 to 3.15" in said
    assert "connection" not in said
    assert SOURCE not in index.asked

    # The next try may be with another Python, so it builds on nothing of this one.
    (left_over := tmp_path / ".venv" / "left-over").touch()
    index.files = {WHEEL: wheel()}
    assert serve().stdout == "serve --demo\n"
    assert not left_over.exists()


def test_a_failed_upgrade_names_its_cause_and_keeps_what_worked(serve, index, tmp_path):
    assert serve().stdout == "serve --demo\n"
    pins = tmp_path / "requirements.txt"
    pins.write_text("sheep-dip==2.0\n")
    assert "Check the internet connection" in complaint(serve(port=free_port()))
    assert "No matching distribution found for sheep-dip==2.0" in complaint(serve())
    index.files = {WHEEL.replace("1.0", "2.0"): wheel()[:100]}
    assert "A download arrived damaged" in complaint(serve())
    for index.status in (403, 503):
        assert "answered with an error" in complaint(serve())

    pins.write_text("sheep-dip==1.0\n")
    offline = serve(port=free_port())
    assert (offline.stdout, offline.stderr) == ("serve --demo\n", "")


@unix_only
@pytest.mark.parametrize("fate", ["removed", "upgraded"])
def test_a_venv_whose_python_has_changed_is_made_again(serve, tmp_path, fate):
    serve().check_returncode()
    if fate == "removed":
        (python := tmp_path / ".venv/bin/python").unlink()
        python.symlink_to(tmp_path / "gone")
    else:
        (packages,) = tmp_path.glob(".venv/lib/python3*")
        packages.rename(packages.with_name("python3.10"))
    assert serve().stdout == "serve --demo\n"


@pytest.mark.parametrize(
    ("said", "meaning"),
    [
        ("[Errno 28] No space left on device: '.venv'", "The disk is full"),
        ("ERROR: Could not install packages due to an OSError: [WinError 112] …", "disk is full"),
        ("Error: [Errno 13] Permission denied: '.venv'", "check that you may write"),
        ("not created successfully because ensurepip is not\navailable.", "python3-venv"),
        (
            "Could not fetch URL https://example.org/six/: HTTPSConnectionPool(port=443): "
            "[SSL: CERTIFICATE_VERIFY_FAILED]\nERROR: No matching distribution found for six==1",
            "has a sign-in page",
        ),
        (
            "WARNING: Retrying after NewConnectionError\n"
            "ERROR: Could not install packages due to an OSError: [Errno 28] No space left",
            "The disk is full",
        ),
        ("WARNING: Retrying after NewConnectionError\nERROR: Something new", "reason is above"),
    ],
)
def test_other_failures_keep_their_own_words_and_get_the_right_advice(said, meaning):
    explanation = bootstrap.explained(said)
    assert meaning in explanation.splitlines()[-1]
    assert said.splitlines()[-1].removeprefix("ERROR: ") in explanation
