import time

import pytest
from django.http import HttpResponse

from flockmaster.processes.repeater import Repeater
from tournaments.repeats import HOLDS_UNTIL


def site(holds=60):
    """It numbers its answers, and has nothing new for whoever has seen "all"."""
    calls = []

    def application(environ, start_response):
        calls.append(environ)
        if holds is not None:
            environ[HOLDS_UNTIL] = time.time() + holds
        unchanged = environ.get("HTTP_X_SEEN") == "all"
        response = HttpResponse(status=204) if unchanged else HttpResponse(str(len(calls)))
        start_response(f"{response.status_code} Fine", [])
        return response

    repeater = Repeater(application)
    usual = {"REQUEST_METHOD": "GET", "PATH_INFO": "/events/1/"}
    return lambda **more: b"".join(repeater(usual | more, lambda status, headers: None))


@pytest.mark.parametrize(("holds", "second"), [(60, b"1"), (0, b"2"), (None, b"2")])
def test_an_answer_is_repeated_only_while_it_holds(holds, second):
    ask = site(holds)
    assert (ask(), ask()) == (b"1", second)


@pytest.mark.parametrize(
    "difference",
    [
        {"REQUEST_METHOD": "POST"},
        {"HTTP_COOKIE": "a=b; sessionid=c"},
        {"HTTP_COOKIE": "messages=c"},
        {"HTTP_HOST": "other"},
        {"QUERY_STRING": "page=2"},
        {"HTTP_ACCEPT_ENCODING": "gzip"},
    ],
)
def test_another_request_gets_its_own_answer(difference):
    ask = site()
    assert (ask(), ask(**difference), ask()) == (b"1", b"2", b"1")


def test_nothing_new_is_repeated_only_to_those_who_have_seen_the_same():
    ask = site()
    assert (ask(HTTP_X_SEEN="all"), ask(HTTP_X_SEEN="all")) == (b"", b"")
    assert ask(HTTP_X_SEEN="less") == b"2"
