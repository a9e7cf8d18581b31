"""The search in fresh processes: without numba, and from a cache outside the package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import games
from benchmarks.plain_search import plain_margin
from games.sheep.analysis import perft
from games.sheep.search.compiler import CACHE
from tests.support.sheep_positions import before_the_end

ROOT = Path(games.__file__).parents[1]
EVERYTHING = """
from games.sheep import Board
from games.sheep.analysis import adjudicate, analyse, fairness, perft, review
from games.sheep.search import compiler, solver

small, large = json.load(sys.stdin)
board, large_board = Board.from_record(small), Board.from_record(large)
found = analyse(board, 60)
large_board.push(analyse(large_board, 0.05).best)
large_board.pop()
review(small, 0.05), adjudicate(small, 0.05), fairness(board.pasture, 2, 0.05)
print(json.dumps({
    "answers": [found.exact, found.margin, perft(large_board, 2)],
    "cache": str(compiler.CACHE),
    "hits": len(solver.solve.stats.cache_hits) if compiler.COMPILED else None,
}))
"""


def run(script, folder, given="", **settings):
    usual = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", f"import json, sys\n{script}"],
        cwd=folder,
        env=usual | {name: str(value) for name, value in settings.items()},
        input=given,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def run_everything(before, folder, **settings):
    small = before_the_end(3, 7, tiles=5, most_empty=10)
    large = before_the_end(3, 30, tiles=16, players=4)
    report = run(
        before + EVERYTHING, folder, json.dumps([small.record(), large.record()]), **settings
    )
    assert report["answers"] == [True, plain_margin(small)[0], perft(large, 2)]
    return report


@pytest.fixture
def locked(tmp_path):
    """A copy of the package with a file as `__pycache__`, since root ignores permissions."""
    shutil.copytree(ROOT / "games", tmp_path / "games", ignore=shutil.ignore_patterns("__py*"))
    (tmp_path / "games/sheep/search/__pycache__").touch()
    return tmp_path


def test_the_same_code_runs_without_numba():
    assert run_everything("sys.modules['numba'] = None", ROOT)["hits"] is None


def test_a_new_process_loads_the_search_from_the_cache():
    assert run_everything("", ROOT, NUMBA_CACHE_DIR=CACHE.parent)["hits"] == 1


def slide_cache(folder, user_cache):
    script = """
from games.sheep.search.moves import slide
print(json.dumps([slide.stats.cache_path, len(slide.stats.cache_hits)]))
"""
    return run(script, folder, XDG_CACHE_HOME=user_cache)


def test_a_read_only_package_caches_in_the_users_folder_until_any_file_changes(locked):
    path, hits = slide_cache(locked, locked / "user")
    assert (Path(path).is_relative_to(locked / "user" / "flockmaster"), hits) == (True, 0)
    assert slide_cache(locked, locked / "user") == [path, 1]
    with (locked / "games/sheep/search/bits.py").open("a") as source:
        source.write("\n")
    script = "from games.sheep.search.compiler import CACHE; print(json.dumps(str(CACHE)))"
    assert not Path(path).is_relative_to(run(script, locked, XDG_CACHE_HOME=locked / "user"))


def test_with_nowhere_to_write_it_still_compiles(locked):
    assert slide_cache(locked, locked / "games/__init__.py") == [None, 0]
