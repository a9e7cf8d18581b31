"""The site works when installed outside the checkout, from a wheel or from a git URL."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.stack.steps import enter, seated_match
from tests.support.site import ROOT


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they stand, committed or not."""
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    git = ["git", *author, "--git-dir", folder, "--work-tree", ROOT]
    run("git", "init", "--quiet", "--bare", folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Everything", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_pages_and_checks_results(source, tmp_path, new_site):
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # It uses this environment's libraries, and so needs no network.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = shutil.which("python", path=paths["scripts"])
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, source(tmp_path / "source"), cwd=tmp_path)

    site = new_site(program=[shutil.which("flockmaster", path=paths["scripts"])]).start()
    page = site.http.get(site.first_account_url)
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
    assert any(".css" in asset for asset in assets)
    assert {site.get(asset).status_code for asset in assets} == {200}
    _, match = seated_match(site)
    enter(site, match)
    assert site.verdict(match)["status"] == "plausible"


def names(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines if line[:1].isalpha()}


def test_every_library_that_the_product_imports_is_declared_and_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "requirements.txt").read_text().splitlines()
    test_pins = (ROOT / "requirements-test.txt").read_text().splitlines()
    assert names(project["dependencies"]) <= names(pins)
    assert names(project["optional-dependencies"]["test"]) - {"flockmaster"} <= names(test_pins)
    assert {pin for pin in pins if "==" in pin} <= set(test_pins)

    ours = ("flockmaster", "games", "tournaments")
    distributions = metadata.packages_distributions()

    def needed(files):
        source = "\n".join(file.read_text("utf-8") for file in files)
        imported = set(re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE)) - set(ours)
        return names(name for module in imported for name in distributions.get(module, ()))

    files = {file for top in ours for file in ROOT.glob(f"{top}/**/*.py")}
    stores = set(ROOT.glob("tournaments/publishing/stores/*.py"))
    assert needed(files - stores) <= names(pins)
    assert needed(stores) <= names(pins) | names(project["optional-dependencies"]["publish"])
