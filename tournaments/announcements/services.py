"""Making and removing announcements."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.announcements.queries import not_ended
from tournaments.core.changes import fill, locked, log, reload
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, require
from tournaments.models import Event, Olympiad, User
from tournaments.models.announcements import MOST_AT_ONCE, Announcement


def announce(actor: User, to: Olympiad | Event, text: str, minutes: int | None) -> Announcement:
    """Without `minutes`, it shows until it is removed. The same text again replaces the first."""
    olympiad, event = to.owners()
    with _changing(actor, to):
        reload(to)
        new = Announcement(olympiad=olympiad, event=event)
        fill(new, {"text": text, "ends_at": minutes and new.at + timedelta(minutes=minutes)})
        olympiad.announcements.filter(ends_at__lte=timezone.now()).delete()
        olympiad.announcements.filter(event=event, text=new.text).delete()
        if not_ended(olympiad).count() >= MOST_AT_ONCE:
            message = _("%(most)d announcements are showing. Remove one first.")
            raise Refused(message % {"most": MOST_AT_ONCE})
        new.save()
        log(actor, new, gettext_noop("Announced: {message}"), message=new.text)
    return new


def remove_announcement(actor: User, announcement: Announcement) -> None:
    with _changing(actor, announcement.event or announcement.olympiad):
        if Announcement.objects.filter(pk=announcement.pk).delete()[0]:
            text = gettext_noop("Removed the announcement: {message}")
            log(actor, announcement, text, message=announcement.text)


@contextmanager
def _changing(actor: User, to: Olympiad | Event) -> Iterator[None]:
    """It changes the olympiad and not the event, whose medals may have been awarded."""
    with locked(require(actor, Right.RUN, to).olympiad):
        yield
