from unittest.mock import patch

from django.db import OperationalError, connection

from flockmaster import health


def test_healthz_lists_which_workers_are_alive(client, db):
    assert client.get("/healthz").json()["worker"] is False
    health.record_heartbeat(["checks"])
    assert client.get("/healthz").json() == {
        "database": True,
        "worker": True,
        "queues": {
            "checks": True,
            "analysis": False,
            "standings": False,
            "jobs": False,
            "publishing": False,
        },
    }


def test_healthz_fails_when_the_database_is_down(client):
    with patch.object(connection, "cursor", side_effect=OperationalError):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)
