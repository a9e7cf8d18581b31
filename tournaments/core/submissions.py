"""Records the forms that a browser sends, so that a repeated one is not processed twice.

The row is created before the change and completed after it, outside the change's transaction, so
that a slow preview or snapshot does not hold the database lock.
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
POLL_SECONDS = 0.05


def begin(browser: str, key: str) -> Submission | None:
    """Return None if the form is new, or else its earlier submission.

    Waits for an earlier one to finish. If that still has no `location`, it is slow or has crashed.
    """
    deadline = time.monotonic() + settings.LOCK_WAIT_SECONDS
    recorded = Submission.objects.filter(key=key, at__gte=timezone.now() - KEPT_FOR)
    while True:
        earlier = recorded.first()
        if earlier is None and _record(browser, key):
            return None
        if earlier and (earlier.location or time.monotonic() >= deadline):
            return earlier
        time.sleep(POLL_SECONDS)


def _record(browser: str, key: str) -> bool:
    # Forget this browser's earlier forms: this one may undo them, so a repeat would be meant.
    superseded = Q(browser=browser) & ~Q(location="") & ~Q(key=key)
    try:
        with transaction.atomic():
            Submission.objects.filter(superseded | Q(at__lt=timezone.now() - KEPT_FOR)).delete()
            Submission.objects.create(browser=browser, key=key)
    except IntegrityError:
        return False
    return True


def finish(key: str, location: str | None) -> None:
    """Store where the form redirected to. With no location it failed, and may be sent again."""
    recorded = Submission.objects.filter(key=key)
    try:
        if location:
            recorded.update(location=location)
        else:
            recorded.delete()
    except Error as error:  # the change is saved, so it must not be reported as failed
        logger.warning("Could not record how a form ended: %s", error)
