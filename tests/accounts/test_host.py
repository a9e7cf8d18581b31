"""Who may download a backup. `tests/stack/test_backups.py` restores one."""

import pytest
from django.db import connection

from flockmaster.storage import backups
from tests.support.pages import text
from tournaments.accounts.services import accounts

PASSWORD = "sheep-on-the-hill"
HERE = "127.0.0.1:8000"


@pytest.fixture
def host(db, client, settings, monkeypatch, tmp_path):
    settings.LOCAL_URL, settings.ALLOWED_HOSTS = f"http://{HERE}", ["*"]
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(backups, "has_room", lambda live: True)
    monkeypatch.setattr(backups, "write", lambda path: path.write_bytes(b"everything"))
    accounts.demo_host()
    accounts.token_for("script")
    sign_in(client, accounts.create_account("ada", PASSWORD))
    return client


def sign_in(client, user):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")


def allowed(client, address="127.0.0.1", **headers):
    request = {"REMOTE_ADDR": address, "headers": {"Host": HERE, **headers}}
    offered = "Download a backup" in client.get("/account/", **request).text
    response = client.post("/account/backup/", **request)
    sent = response.getvalue() == b"everything"
    assert (offered, response.status_code) == (sent, 200 if sent else 403)
    return sent


@pytest.mark.sqlite_only
def test_only_the_first_account_with_a_password_may(host):
    assert allowed(host, Origin=f"http://{HERE}")
    assert allowed(host, "::1", Host="localhost:8000")
    accounts.set_password(accounts.DEMO_HOST, PASSWORD)
    assert allowed(host)
    sign_in(host, accounts.create_account("ben", PASSWORD))
    assert not allowed(host)
    host.logout()
    assert host.post("/account/backup/").url.startswith("/sign-in/")


@pytest.mark.sqlite_only
def test_only_a_request_from_the_laptop_itself_may(host):
    assert not allowed(host, "192.168.1.23")
    for header, value in {
        "Host": "hall.tunnel.example",
        "Origin": "http://hall.tunnel.example",
        "Referer": "http://[broken",
        "X-Forwarded-For": "127.0.0.1",
        "Forwarded": "for=192.168.1.23",
        "X-Real-IP": "192.168.1.23",
        "Via": "1.1 proxy",
    }.items():
        assert not allowed(host, **{header: value}), header
    page = host.get("/account/", REMOTE_ADDR="192.168.1.23")
    assert f"on the laptop itself: http://{HERE}/account/" in text(page)


@pytest.mark.parametrize(
    ("name", "value"), [("LOCAL_URL", ""), ("BEHIND_PROXY", True), ("REDIS_URL", "redis://redis")]
)
def test_nobody_may_on_a_server(host, settings, name, value):
    setattr(settings, name, value)
    assert not allowed(host)


def test_nobody_may_on_postgresql(host):
    assert allowed(host) == (connection.vendor == "sqlite")


@pytest.mark.sqlite_only
def test_a_backup_does_not_fill_the_disk(host, monkeypatch):
    monkeypatch.setattr(backups, "has_room", lambda live: False)
    response = host.post("/account/backup/", headers={"Host": HERE}, follow=True)
    assert "The disk is too full for a backup" in response.text
