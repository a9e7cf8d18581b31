"""A command is always named as this install's users can type it."""

import re

import pytest

from flockmaster import cli, folders
from tournaments.core.commands import command_line


@pytest.mark.parametrize(
    ("checkout", "platform", "found", "program"),
    [
        (True, "linux", True, "./serve"),
        (True, "darwin", False, "python3 serve"),
        (True, "win32", True, "py -3 serve"),
        (True, "win32", False, "python serve"),
        (False, "win32", True, "flockmaster"),
    ],
)
def test_what_is_typed_before_a_command(monkeypatch, checkout, platform, found, program):
    with monkeypatch.context() as patch:
        patch.setattr(folders, "IN_CHECKOUT", checkout)
        patch.setattr("sys.platform", platform)
        patch.setattr("shutil.which", lambda name: found)
        patch.setattr("os.access", lambda *_: found)
        assert folders.program() == program


@pytest.mark.parametrize(
    ("program", "hall"),
    [("py -3 serve", "py -3 serve --hall"), ("flockmaster", "flockmaster serve --hall")],
)
def test_pages_name_commands_in_that_way(client, db, settings, program, hall):
    settings.PROGRAM = program
    assert f"<code>{program} password NAME</code>" in client.get("/sign-in/").text
    assert command_line("serve --hall") == hall


def test_no_page_or_message_has_the_installed_name_written_into_it():
    commands = "|".join(re.findall(r"^  (\w+)  ", cli.HELP, re.M))
    assert "password" in commands
    sources = [*folders.ASSETS.glob("templates/**/*.html")]
    sources += [*folders.ASSETS.glob("tournaments/**/*.py"), *folders.PACKAGE.rglob("*.py")]
    written = re.compile(rf"\bflockmaster ({commands})\b")
    found = {path.name for path in sources if written.search(path.read_text("utf-8"))}
    assert found == {"commands.py"}  # in the docstring of `command_line`
