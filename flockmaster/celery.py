"""The Celery app. Sending a task succeeds or raises at once; it never holds up a request."""

from typing import Any

from celery import Celery
from celery.app.amqp import AMQP
from kombu import Connection
from kombu.exceptions import OperationalError

from flockmaster.breaker import QUICK_SOCKET, Breaker

QUEUES = ("checks", "analysis", "standings", "jobs", "publishing")


class PromptConnection(Connection):
    def ensure_connection(self, *args: Any, **kwargs: Any) -> Connection:
        # By default Kombu's retry interval grows to 30 s, delaying checks after Redis is back.
        return super().ensure_connection(*args, **{"interval_step": 0, **kwargs})


class Messaging(AMQP):
    Connection = PromptConnection


class App(Celery):
    amqp_cls = Messaging
    breaker = Breaker("broker")

    def connection_for_write(self, url: str | None = None, **kwargs: Any) -> Connection:
        options = {**QUICK_SOCKET, "max_retries": 0}
        return super().connection_for_write(url, transport_options=options, **kwargs)

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        if self.breaker.is_open:
            raise OperationalError("the broker did not answer a moment ago")
        try:
            return super().send_task(*args, **kwargs)
        except OperationalError as error:
            self.breaker.trip(error)
            raise


app = App("flockmaster")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks(["tournaments"])
