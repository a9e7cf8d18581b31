"""The announcements that are showing."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Olympiad
from tournaments.models.announcements import Announcement


def not_ended(olympiad: Olympiad) -> QuerySet[Announcement]:
    return olympiad.announcements.exclude(ends_at__lte=timezone.now())


def showing(olympiad: Olympiad, events: Collection[int]) -> list[Announcement]:
    """Those to everyone and to these events, the latest first."""
    return among(announcements_of(olympiad), events)


def among(announcements: list[Announcement], events: Collection[int]) -> list[Announcement]:
    now = timezone.now()
    theirs = (one for one in announcements if one.event_id is None or one.event_id in events)
    return [one for one in theirs if one.ends_at is None or one.ends_at > now]


@cached(UNFILTERED, in_memory=16, worded=False)
def announcements_of(olympiad: Olympiad) -> list[Announcement]:
    """Some may have ended since the list was cached."""
    return list(not_ended(olympiad))
