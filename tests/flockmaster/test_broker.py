from concurrent.futures import ThreadPoolExecutor
from queue import Empty
from unittest.mock import patch

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError

from flockmaster.breaker import Breaker
from flockmaster.celery import App, app
from flockmaster.embedded.broker import Transport


@pytest.fixture
def connect(tmp_path):
    options = {"path": str(tmp_path / "broker.sqlite3")}
    return lambda: Connection(transport=Transport, transport_options=options)


def send(connect, queue, bodies):
    with connect() as connection, connection.SimpleQueue(queue) as messages:
        for body in bodies:
            messages.put(body)


def drain(connect, queue):
    bodies = []
    with connect() as connection, connection.SimpleQueue(queue, no_ack=True) as messages:
        while True:
            try:
                bodies.append(messages.get_nowait().payload)
            except Empty:
                return bodies


def test_each_queue_gives_its_own_messages_in_order_and_once(connect):
    send(connect, "checks", [[1], {"name": "Zoë"}, [3]])
    send(connect, "analysis", [[4]])
    assert drain(connect, "checks") == [[1], {"name": "Zoë"}, [3]]
    assert drain(connect, "checks") == []
    assert drain(connect, "analysis") == [[4]]


def test_workers_that_compete_never_take_the_same_message(connect):
    send(connect, "checks", range(200))
    with ThreadPoolExecutor(4) as pool:
        taken = pool.map(lambda _: drain(connect, "checks"), range(4))
    assert sorted(body for share in taken for body in share) == list(range(200))


@pytest.mark.parametrize(
    ("task", "queue"),
    [
        ("tournaments.check", "checks"),
        ("tournaments.analyse", "analysis"),
        ("tournaments.analyse_pasture", "analysis"),
    ],
)
def test_analyses_have_their_own_queue(task, queue):
    assert app.amqp.router.route({}, task)["queue"].name == queue


def test_after_a_redis_timeout_the_next_task_fails_at_once(redis_server, redis_url):
    sender = App(broker=redis_url, set_as_current=False)
    sender.breaker = Breaker("broker", pause=60)
    sender.conf.task_publish_retry = False
    sender.send_task("any")
    with redis_server.frozen(), pytest.raises(OperationalError):
        sender.send_task("any")
    with patch("celery.Celery.send_task") as send_task, pytest.raises(OperationalError):
        sender.send_task("any")
    send_task.assert_not_called()
    sender.close()
