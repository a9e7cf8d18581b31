"""The cache and the broker reach the same Redis database, and both check its certificate."""

import json

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from flockmaster import redis_url
from tests.stack.steps import enter, seated_match
from tests.support.redis_servers import SecureRedis
from tests.support.servers import NotInstalled, wait_until
from tests.support.site import Worker
from tests.support.stack import skip_unless_ci

USE_BOTH = """
import json
from django.core.cache import cache
from flockmaster.celery import app

def outcome(action):
    try:
        action()
    except Exception as error:
        return str(error)
    return "works"

def store():
    cache.store.set("round", 3)

def send():
    app.send_task("tournaments.nothing")

def listen():
    app.connection_for_read().ensure_connection(max_retries=0)

print(json.dumps([outcome(action) for action in (store, send, listen)]))
"""


@pytest.fixture(scope="module")
def started():
    try:
        server = SecureRedis()
    except NotInstalled as missing:
        skip_unless_ci(str(missing))
    with server:
        yield server


@pytest.fixture
def server(started):
    started.empty()
    return started


@pytest.fixture
def use_both(new_site):
    """The outcomes of storing a value, sending a task, and connecting as a worker does."""

    def outcomes(url, **settings):
        code = f"exec({USE_BOTH!r}, {{}})"
        return json.loads(new_site(REDIS_URL=url, **settings).python(code))

    return outcomes


def databases_in_use(server):
    with redis.from_url(server.url) as client:
        return list(client.info("keyspace"))


@pytest.mark.parametrize(
    ("host", "authority", "reason"),
    [
        ("127.0.0.1", "", "unable to get local issuer"),
        ("127.0.0.1", "other_authority", "unable to get local issuer"),
        ("localhost", "authority", "not valid for 'localhost'"),
    ],
)
def test_a_wrong_certificate_is_refused_by_both(server, use_both, host, authority, reason):
    trusted = getattr(server, authority, "")
    outcomes = use_both(f"rediss://{host}:{server.tls_port}/2", FLOCKMASTER_REDIS_CA=trusted)
    assert [reason in outcome for outcome in outcomes] == [True] * 3, outcomes
    assert databases_in_use(server) == []


def test_a_worker_says_why_it_refuses_the_broker(server, new_site):
    with Worker(new_site(REDIS_URL=f"rediss://127.0.0.1:{server.tls_port}/2")) as worker:
        wait_until(lambda: "certificate verify failed" in worker.output, "the worker's message")
        assert "Traceback" not in worker.output


def test_a_result_is_checked_through_a_private_authority(server, new_site, on_sqlite):
    url = f"rediss://127.0.0.1:{server.tls_port}/2"
    site = on_sqlite(new_site(REDIS_URL=url, FLOCKMASTER_REDIS_CA=server.authority)).start()
    _, match = seated_match(site)
    enter(site, match)
    assert site.verdict(match)["status"] == "plausible"
    assert databases_in_use(server) == ["db2"]


@pytest.mark.parametrize(
    "url",
    [
        "unix://{server.socket}?db=3",
        "unix://ada@{server.socket}?db=3&password=a,b%2F%3B%40",
        "redis://ada:a,b%2F;%40@127.0.0.1:{server.port}?db=3",
        "rediss://127.0.0.1:{server.tls_port}/3?ssl_ca_certs={server.authority}",
        "rediss://127.0.0.1:{server.tls_port}/3?ssl_cert_reqs=none",
    ],
)
def test_both_use_the_database_that_the_url_names(server, use_both, url):
    with redis.from_url(server.url) as client:
        client.execute_command("ACL SETUSER", "ada", "on", ">a,b/;@", "~*", "&*", "+@all")
    assert use_both(url.format(server=server)) == ["works"] * 3
    assert databases_in_use(server) == ["db3"]


def test_an_ipv6_address_reaches_the_broker_whole():
    broker = Connection(redis_url.read("redis://[::1]:7000/4").broker_url)  # never opened
    assert (broker.hostname, broker.port, broker.virtual_host) == ("::1", 7000, "4")


@pytest.mark.parametrize(
    ("url", "authority", "message"),
    [
        ("redis://:secret@127.0.0.1/games", "", "REDIS_URL must look like"),
        ("redis://:secret/1@127.0.0.1/0", "", "REDIS_URL must look like"),
        ("unix://run/redis.sock", "", "REDIS_URL must look like"),
        ("unix:///redis.sock?db=three", "", "option that is wrong: .*'db'"),
        ("unix:///redis.sock?virtual_host=3", "", "option that is wrong: .*'virtual_host'"),
        ("rediss://127.0.0.1?ssl_cert_reqs=CERT_NONE", "", "option that is wrong: .*CERT_NONE"),
        ("redis://127.0.0.1/0", __file__, "does not start with rediss://"),
        ("rediss://127.0.0.1/0?ssl_ca_certs=/ca.pem", __file__, "take ssl_ca_certs out"),
        ("rediss://127.0.0.1/0", "ca.pem", "must be a full path"),
        ("rediss://127.0.0.1/0", __file__ + ".pem", "No such file"),
        ("rediss://127.0.0.1/0", __file__, "holds no PEM certificate"),
    ],
)
def test_a_wrong_setting_is_explained_without_the_password(url, authority, message):
    with pytest.raises(ImproperlyConfigured, match=message) as refusal:
        redis_url.read(url, authority)
    assert "secret" not in str(refusal.value)
