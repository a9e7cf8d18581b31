"""Sending Celery tasks. A message holds only a row's id, so a lost one can be sent again."""

import logging

from celery import current_app

logger = logging.getLogger(__name__)


def enqueue(task: str, pk: int) -> bool:
    """Return False if the broker is down. The periodic sweep then enqueues the task later."""
    try:
        current_app.signature(task).delay(pk)
    except Exception as error:  # each broker fails with errors of its own
        logger.info("Could not send %s for %d: %s", task, pk, error)
        return False
    return True


def queue_length(task: str) -> int | None:
    """Return the number of messages in this task's queue, or None if the broker is down."""
    queue = current_app.amqp.router.route({}, task)["queue"]
    try:
        with current_app.connection_for_write() as broker:
            return queue(broker.default_channel).queue_declare().message_count
    except Exception as error:
        logger.info("Could not count the messages for %s: %s", task, error)
        return None
