"""`./serve` in a new checkout, with the real venv and pip, against a package server on loopback."""

import io
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

import bootstrap
from tests.support.servers import free_port
from tests.support.site import ROOT

WHEEL = "sheep_dip-1.0-py3-none-any.whl"
SOURCE = "sheep_dip-1.0.tar.gz"
MANAGE_PY = (
    "import sheep_dip, sys; print(*sys.argv[1:]); open(__file__ + '.venv', 'w').write(sys.prefix)"
)
pytestmark = pytest.mark.xdist_group("bootstrap")
unix_only = pytest.mark.skipif(os.name != "posix", reason="a venv has another layout on Windows")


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
        self.server.requested.append(name)
        listing = "".join(f'<a href="{file}">{file}</a>' for file in files)
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/octet-stream" if name else "text/html")
        self.end_headers()
        self.wfile.write(files[name] if name else f"<!DOCTYPE html>{listing}".encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def package_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Packages) as server:
        server.files, server.status, server.requested = {WHEEL: wheel()}, 200, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def index():
    with package_server() as server:
        yield server


@pytest.fixture
def serve(tmp_path, index):
    return new_checkout(tmp_path, index)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """A checkout that has been set up, and what that printed."""
    folder = tmp_path_factory.mktemp("checkout")
    with package_server() as index:
        return folder, new_checkout(folder, index)()


@pytest.fixture
def set_up(first_run, tmp_path):
    """Copying a virtual environment is much quicker than making one."""
    shutil.copytree(first_run[0] / ".venv", tmp_path / ".venv", symlinks=True)


def new_checkout(folder, index):
    """Make a checkout in the folder, and return a function that runs its `./serve`."""
    for name in ("serve", "bootstrap.py"):
        shutil.copy(ROOT / name, folder)
    (folder / "requirements.txt").write_text("sheep-dip==1.0\n")
    (folder / "manage.py").write_text(MANAGE_PY)
    env = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("PIP_", "PYTHON")) and not key.lower().endswith("_proxy")
    }
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "0", "PIP_NO_CACHE_DIR": "1"}

    def run(port=index.server_port, arguments=("--demo",)):
        return subprocess.run(
            [sys.executable, folder / "serve", *arguments],
            env=env | {"PIP_INDEX_URL": f"http://127.0.0.1:{port}/", "NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


def error_output(done):
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_serve_sets_up_once_and_again_when_the_requirements_change(
    first_run, set_up, serve, tmp_path
):
    folder, first = first_run
    assert (folder / "manage.py.venv").read_text() == str(folder / ".venv")
    second = serve()
    assert first.stdout == second.stdout == "serve --demo\n"
    assert "Installing" in first.stderr
    assert second.stderr == ""
    assert serve(arguments=["password", "ada"]).stdout == "password ada\n"
    assert serve(arguments=[]).stdout == "serve\n"
    (tmp_path / "requirements.txt").write_text("./gone.whl\n")
    output = error_output(serve())
    assert "Setting up failed." in output
    assert "gone" in output


def test_a_missing_wheel_is_named_and_nothing_is_compiled(serve, index, tmp_path):
    index.files = {SOURCE: b"", "sheep_dip-1.0-cp27-cp27m-win32.whl": b""}
    output = error_output(serve())
    assert "sheep-dip 1.0 has no wheel" in output
    assert f"for Python {sys.version.split()[0]} on " in output
    assert "Python 3.11 to 3.15" in output
    assert "connection" not in output
    assert SOURCE not in index.requested

    # The next try may use another Python, so it must start with a new venv.
    (left_over := tmp_path / ".venv" / "left-over").touch()
    index.files = {WHEEL: wheel()}
    assert serve().stdout == "serve --demo\n"
    assert not left_over.exists()


def test_a_failed_upgrade_names_its_cause_and_keeps_what_worked(set_up, serve, index, tmp_path):
    pins = tmp_path / "requirements.txt"
    pins.write_text("sheep-dip==2.0\n")
    assert "Check the internet connection" in error_output(serve(port=free_port()))
    assert "No matching distribution found for sheep-dip==2.0" in error_output(serve())
    index.files = {WHEEL.replace("1.0", "2.0"): wheel()[:100]}
    assert "A download arrived damaged" in error_output(serve())
    for index.status in (403, 503):
        assert "answered with an error" in error_output(serve())

    pins.write_text("sheep-dip==1.0\n")
    offline = serve(port=free_port())
    assert (offline.stdout, offline.stderr) == ("serve --demo\n", "")


@unix_only
@pytest.mark.parametrize("change", ["removed", "upgraded"])
def test_a_venv_whose_python_has_changed_is_made_again(set_up, serve, tmp_path, change):
    if change == "removed":
        (python := tmp_path / ".venv/bin/python").unlink()
        python.symlink_to(tmp_path / "gone")
    else:
        (packages,) = tmp_path.glob(".venv/lib/python3*")
        packages.rename(packages.with_name("python3.10"))
    assert serve().stdout == "serve --demo\n"


@pytest.mark.parametrize(
    ("output", "advice"),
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
def test_other_failures_keep_their_message_and_get_the_right_advice(output, advice):
    explanation = bootstrap.explained(output)
    assert advice in explanation.splitlines()[-1]
    assert output.splitlines()[-1].removeprefix("ERROR: ") in explanation
