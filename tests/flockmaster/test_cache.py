import subprocess
import sys
import time
from contextlib import closing
from unittest.mock import patch

import pytest

from flockmaster.cache import ForgivingCache
from flockmaster.embedded import store
from flockmaster.embedded.cache import SQLiteCache
from tests.support.servers import wait_until
from tests.support.site import ROOT


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "cache.sqlite3")


@pytest.fixture(params=["path", "redis_url"])
def cache(request):
    return ForgivingCache(request.getfixturevalue(request.param), {})


def test_set_get_delete_and_clear(cache):
    assert cache.get("table", "none") == "none"
    cache.set("table", {"seats": (1, 2)})
    assert cache.get("table") == {"seats": (1, 2)}
    cache.set("table", None, timeout=None)
    assert cache.get("table", "none") is None
    assert cache.delete("table")
    assert not cache.delete("table")
    cache.set("round", 3)
    cache.clear()
    assert cache.get("round") is None


def test_add_succeeds_only_for_a_new_key(cache):
    assert cache.add("turn", "first")
    assert not cache.add("turn", "second")
    assert cache.get("turn") == "first"


def test_values_expire_unless_touched(path):
    cache = ForgivingCache(path, {})
    cache.set_many({"short": 1, "long": 2}, 10)
    assert cache.touch("long", 100)
    with patch("time.time", return_value=time.time() + 11):
        assert cache.get_many(["short", "long"]) == {"long": 2}
        assert not cache.touch("short")
        assert cache.add("short", 3)


def test_the_file_is_shared_between_processes(path):
    code = f"from flockmaster.cache import *; ForgivingCache({path!r}, {{}}).set('from', 'afar')"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    assert ForgivingCache(path, {}).get("from") == "afar"


def test_the_size_limit_evicts_the_oldest_values(path):
    cache = SQLiteCache(path, {"OPTIONS": {"MAX_BYTES": 100_000}})
    for number in range(100):
        cache.set(f"page{number}", bytes(10_000))
    kept = [number for number in range(100) if cache.get(f"page{number}")]
    assert 0 < len(kept) <= 11
    assert kept == list(range(100 - len(kept), 100))


def test_a_damaged_file_is_a_miss_until_it_is_discarded(path, tmp_path):
    (tmp_path / "cache.sqlite3").write_bytes(b"not a database" * 100)
    cache = ForgivingCache(path, {})
    assert cache.get_or_set("round", 3) == 3
    assert cache.get("round") is None
    store.discard_if_damaged(path)
    assert SQLiteCache(path, {}).add("round", 3)


def test_an_undamaged_file_is_not_discarded(path):
    store.connect(path, "CREATE TABLE kept (x)").close()
    store.discard_if_damaged(path)
    with closing(store.connect(path, "")) as file:
        assert file.execute("SELECT name FROM sqlite_master").fetchall() == [("kept",)]


def test_after_a_timeout_all_threads_skip_redis_and_later_use_it_again(redis_server, redis_url):
    cache, other_threads = ForgivingCache(redis_url, {}), ForgivingCache(redis_url, {})
    cache.set("round", 3)
    with redis_server.frozen(), patch.object(other_threads, "store") as untouched:
        assert cache.get("round", "miss") == "miss"
        assert other_threads.get_or_set("round", 4) == 4
    assert untouched.mock_calls == []
    assert wait_until(lambda: cache.get("round"), "the cache to be tried again") == 3
