"""A cached value is reused only for the same rows, versions, arguments, language and audience."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import translation

from tests.support.events import make_event, play, seat
from tournaments.core.cache import (
    UNFILTERED,
    Audience,
    LRUCache,
    TemporaryValues,
    bypassed,
    cache_key,
    cached,
    clear_all,
    get_or_compute,
    publish,
    published,
)
from tournaments.models import Event, Olympiad, Round, Stage
from tournaments.models.awards import Title

PUBLIC = Audience(short_names=True, top=3)
computed = []


@pytest.fixture(autouse=True)
def _nothing_computed():
    computed.clear()


@cached("argument")
def count_calls(audience, row, page=1):
    """Return the number of this computation, so that a cached value shows as an earlier number."""
    computed.append(row)
    return len(computed)


def event(pk=1, version="a"):
    return Event(pk=pk, token=version)


def stage(pk=1, version="a"):
    return Stage(pk=pk, event=event(version=version))


def key(*depends_on):
    return cache_key("standings", UNFILTERED, *depends_on)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(event(1), event(2), id="id"),
        pytest.param(event(1, "a"), event(1, "b"), id="version"),
        pytest.param(event(1, "a"), Olympiad(pk=1, token="a"), id="model"),
        pytest.param(stage(1), stage(2), id="id within an event"),
        pytest.param(stage(1, "a"), stage(1, "b"), id="version of a stage's event"),
        pytest.param(
            Round(pk=1, token="r", stage=stage(1, "a")),
            Round(pk=1, token="r", stage=stage(1, "b")),
            id="version of a round's event",
        ),
        pytest.param(
            Title(pk=1, olympiad=Olympiad(pk=1, token="a")),
            Title(pk=1, olympiad=Olympiad(pk=1, token="b")),
            id="version of a title's olympiad",
        ),
        pytest.param([event(1), event(2, "a")], [event(1), event(2, "b")], id="one of many"),
        pytest.param(["a:b", "c"], ["a", "b:c"], id="plain values"),
    ],
)
def test_a_value_is_not_reused_for_other_arguments(first, second):
    assert [count_calls(PUBLIC, row) for row in (first, second, first, second)] == [1, 2, 1, 2]


def test_each_audience_has_its_own_value():
    audiences = [PUBLIC, Audience(False, 3), Audience(True, 4), UNFILTERED, Audience(True, 3)]
    assert [count_calls(audience, event()) for audience in audiences] == [1, 2, 3, 4, 1]
    assert cache_key("standings", PUBLIC, event()) != key(event())


def test_each_language_has_its_own_value():
    calls = []
    for language in ("en-gb", "de", "en-gb"):
        with translation.override(language):
            calls.append(count_calls(PUBLIC, event()))
    assert calls == [1, 2, 1]


def test_keyword_arguments_are_part_of_the_key():
    assert [count_calls(PUBLIC, event(), page=page) for page in (1, 2, 1)] == [1, 2, 1]


def test_a_result_outdates_only_its_own_event(owner):
    events = [make_event(owner, 4, format="swiss") for _ in range(2)]
    match = seat(events[0])[0]

    def read():
        return [count_calls(PUBLIC, Stage.objects.get(event=each)) for each in events]

    assert read() == [1, 2]
    play(match, 1, 0)
    assert read() == [3, 2]


@pytest.mark.parametrize("audience", [None, False, (True, 3)])
def test_a_key_needs_an_audience(audience):
    with pytest.raises(TypeError, match="needs an Audience"):
        count_calls(audience, event())


@pytest.mark.parametrize("value", [Event(), Event.objects.none(), object()], ids=type)
def test_a_key_refuses_what_has_no_id_and_version(value):
    with pytest.raises(TypeError, match="saved rows and plain values"):
        key(value)


def test_a_nested_function_cannot_be_cached():
    with pytest.raises(TypeError, match="more than its arguments"):
        cached(UNFILTERED)(lambda: computed)


def test_none_is_cached_like_any_value():
    for _ in range(2):
        get_or_compute(key(), lambda: computed.append("once"))
    assert computed == ["once"]


@pytest.mark.parametrize("read", [get_or_compute, LRUCache(1).get_or_compute], ids=["all", "lru"])
def test_readers_at_the_same_moment_share_one_computation(read):
    together = threading.Barrier(4)

    def compute():
        computed.append(threading.Event().wait(0.05))
        return "figures"

    def reader(_number):
        together.wait()
        return read(key(), compute)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader, range(4))) == ["figures"] * 4
    assert len(computed) == 1


def test_an_lru_cache_keeps_one_version_of_each_recently_used_key():
    lru = LRUCache(2)
    lru.set(key(event(1, "a")), "old")
    lru.set(key(event(2)), "second")
    assert lru.get(key(event(1, "b"))) is None
    assert lru.get(key(event(1, "b")), any_version=True) == "old"
    lru.set(key(event(1, "b")), "new")
    assert (lru.get(key(event(1, "a"))), lru.get(key(event(2)))) == (None, "second")
    lru.set(key(event(3)), "third")
    assert (lru.get(key(event(1, "b"))), lru.get(key(event(2)))) == (None, "second")
    clear_all()
    assert lru.get(key(event(2))) is None


def test_bypassing_neither_reads_nor_writes():
    lru = LRUCache(1)

    def read(value):
        return count_calls(PUBLIC, event()), lru.get_or_compute(key(), lambda: value)

    publish(key(), "from a worker")
    assert read("cached") == (1, "cached")
    with bypassed():
        assert (read("fresh"), published(key())) == ((2, "fresh"), None)
    assert (read("unused"), published(key())) == ((1, "cached"), "from a worker")


def test_a_temporary_value_is_claimed_once():
    turns, others = TemporaryValues("turn", 60), TemporaryValues("other", 60)
    assert [turns.claim(1), turns.claim(1), turns.claim(2), others.claim(1)] == [1, 0, 1, 1]
    turns.delete(1)
    assert turns.claim(1)
