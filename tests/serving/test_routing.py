"""Which threads and renderers each kind of request goes to."""

import pytest
from django.urls import reverse

from flockmaster.serving.application import Application
from flockmaster.serving.calls import Request, request_from

SESSION, TOKEN = {"HTTP_COOKIE": "a=b; sessionid=c"}, {"HTTP_AUTHORIZATION": "Token d"}


@pytest.fixture(scope="module")
def application():
    return Application()


@pytest.mark.parametrize(
    ("method", "path", "meta", "expected"),
    [
        ("POST", reverse("enter", args=[1, 2]), SESSION, "results"),
        ("PUT", "/api/v1/matches/1/games/2/", TOKEN, "results"),
        ("POST", reverse("enter", args=[1, 2]), {}, "visitors_forms"),
        ("POST", reverse("slip-report", args=["secret", 1, 2]), {}, "visitors_forms"),
        ("POST", reverse("seat", args=[1]), SESSION, "officials"),
        ("GET", reverse("event", args=[1]), SESSION, "officials"),
        ("GET", "/healthz", {}, "officials"),
        ("GET", "/static/css/site.css", SESSION, "quick"),
        ("GET", reverse("event", args=[1]), {"HTTP_AUTHORIZATION": "Basic e"}, "quick"),
        ("GET", reverse("find-seat", args=[1]), {"HTTP_COOKIE": "notsessionid=f"}, "quick"),
        ("GET", reverse("ratings", args=[1]), {}, "slower"),
        ("GET", reverse("person", args=[1]), {}, "slower"),
        ("GET", reverse("my-results", args=["key"]), {}, "slower"),
        *(
            ("GET", reverse(name, args=[1]), {}, "slowest")
            for name in ("pentamind", "pentamind-scores", "title", "medals", "olympiad-projector")
        ),
    ],
)
def test_routing(application, method, path, meta, expected):
    request = Request({"REQUEST_METHOD": method, "PATH_INFO": path, **meta})
    found = application.pool_for(request) or application.visitors.renderer_for(request)
    assert found is (vars(application) | vars(application.visitors))[expected]


def test_a_request_reaches_django_as_the_wsgi_standard_describes():
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"content-length", b"3")]
    headers += [(b"x-forwarded-for", b"10.0.0.1"), (b"x_forwarded_for", b"10.0.0.2")]
    scope = {"method": "GET", "raw_path": b"/caf%C3%A9/", "query_string": b"q=%20"}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.2", 5), "scheme": "http"}
    meta = request_from(scope | {"http_version": "1.1", "headers": headers}).meta
    assert meta["PATH_INFO"].encode("latin-1").decode() == "/café/"
    assert (meta["QUERY_STRING"], meta["REMOTE_ADDR"]) == ("q=%20", "127.0.0.2")
    assert (meta["HTTP_COOKIE"], meta["CONTENT_LENGTH"]) == ("a=1; b=2", "3")
    assert meta["HTTP_X_FORWARDED_FOR"] == "10.0.0.1"
