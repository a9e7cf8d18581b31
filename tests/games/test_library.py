"""`games` as a library: its registry, its imports and its manual."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games import registry
from tests.games.samples import birds_record

ROOT = Path(__file__).resolve().parents[2]


def test_games_imports_neither_django_nor_the_compiler():
    code = "import sys, games.registry, games.sheep, games.birds.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "games.birds.table" in loaded
    assert {"django", "numba", "numpy"}.isdisjoint(loaded)


def test_the_examples_in_the_manual_run():
    page = (ROOT / "docs/programmer/games-library.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 20) == (0, True)


@pytest.mark.parametrize("page", ["battle-sheep.md", "angry-birds.md"])
def test_the_record_in_the_rules_verifies(page):
    text = (ROOT / "docs/arbiter" / page).read_text(encoding="utf-8")
    assert registry.verify(re.search(r"\[Game [^`]*", text)[0]).verdict == "verified"


def test_a_key_is_registered_once():
    with pytest.raises(ValueError, match="already registered"):
        registry.register(registry.get("generic"))
    with pytest.raises(KeyError):
        registry.get("chess")


def test_a_game_refuses_another_games_record():
    replay = registry.get("battle-sheep").replay(birds_record("time"))
    assert replay.verdict == "unreadable"
    assert "not of Battle Sheep" in replay.fault.message
