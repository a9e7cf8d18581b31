"""Noting the form that a browser last sent, so that the same one is not carried out twice.

The note is made before the change and completed after it, outside the change's transaction, so
that a preview or a snapshot never holds the database's lock.
"""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import Error, IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from tournaments.models.submissions import Submission

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(hours=1)
LOOK_EVERY = 0.05  # seconds


def begin(browser: str, key: str) -> Submission | None:
    """Answers with None if this request is to carry it out, or else with the earlier submission.

    It waits for one that is under way. One that still has no location is slow, or met a crash.
    """
    deadline = time.monotonic() + settings.LOCK_WAIT_SECONDS
    noted = Submission.objects.filter(key=key, at__gte=timezone.now() - KEPT_FOR)
    while True:
        earlier = noted.first()
        if earlier is None and _note(browser, key):
            return None
        if earlier and (earlier.location or time.monotonic() >= deadline):
            return earlier
        time.sleep(LOOK_EVERY)


def _note(browser: str, key: str) -> bool:
    # This form may undo an earlier one, which it is then right to carry out again.
    followed = Q(browser=browser) & ~Q(location="") & ~Q(key=key)
    try:
        with transaction.atomic():
            Submission.objects.filter(followed | Q(at__lt=timezone.now() - KEPT_FOR)).delete()
            Submission.objects.create(browser=browser, key=key)
    except IntegrityError:
        return False
    return True


def finish(key: str, location: str | None) -> None:
    """Without a location it came to nothing, and may be sent again."""
    noted = Submission.objects.filter(key=key)
    try:
        if location:
            noted.update(location=location)
        else:
            noted.delete()
    except Error as error:  # the change itself stands, and must not be reported as failed
        logger.warning("Could not note how a form ended: %s", error)
