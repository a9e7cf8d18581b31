"""./serve, in a copy whose requirements and site are stand-ins."""

import shutil
import subprocess
import sys

from tests.support.site import ROOT


def test_serve_sets_up_once_and_again_when_the_requirements_change(tmp_path):
    for name in ("serve", "bootstrap.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "manage.py").write_text("import sys; print(sys.prefix, *sys.argv[1:])")

    def serve(requirements):
        (tmp_path / "requirements.txt").write_text(requirements)
        command = [sys.executable, tmp_path / "serve", "--demo"]
        return subprocess.run(command, capture_output=True, text=True)

    first, second, broken = serve("pip\n"), serve("pip\n"), serve("./gone.whl\n")
    assert first.stdout == second.stdout == f"{tmp_path / '.venv'} serve --demo\n"
    assert "Installing" in first.stderr
    assert second.stderr == ""
    assert (broken.returncode, broken.stdout) == (1, "")
    assert "Setting up failed." in broken.stderr
    assert "gone" in broken.stderr
