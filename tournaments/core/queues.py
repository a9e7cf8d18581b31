"""Telling the workers that a row waits. The database is the truth, and the broker a doorbell."""

import logging

from celery import current_app

logger = logging.getLogger(__name__)


def enqueue(task: str, pk: int) -> bool:
    """If the broker is down, the sweep rings later."""
    try:
        current_app.signature(task).delay(pk)
    except Exception as error:  # each broker fails with errors of its own
        logger.info("Could not send %s for %d: %s", task, pk, error)
        return False
    return True


def queue_length(task: str) -> int | None:
    """How many messages wait in this task's queue, or None if the broker does not say."""
    queue = current_app.amqp.router.route({}, task)["queue"]
    try:
        with current_app.connection_for_write() as broker:
            return queue(broker.default_channel).queue_declare().message_count
    except Exception as error:
        logger.info("Could not count the messages for %s: %s", task, error)
        return None
