"""Creating an olympiad and changing its settings."""

from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.errors import Refused
from tournaments.models import Official, Olympiad, Role, User
from tournaments.queries.rights import Right
from tournaments.services.changes import changing, fill, log, revise, touch_events
from tournaments.services.schedule import keep_clock_times

SETTINGS = ("name", "public", "time_zone", "short_names", "public_top")


@transaction.atomic
def create_olympiad(actor: User, **settings: Any) -> Olympiad:
    olympiad = Olympiad(organiser=actor)
    _check(settings)
    fill(olympiad, settings)
    olympiad.save()
    Official.objects.create(olympiad=olympiad, user=actor, role=Role.OWNER)
    log(actor, olympiad, gettext_noop("Created the olympiad."))
    return olympiad


def change_olympiad(actor: User, olympiad: Olympiad, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.OWN, olympiad):
        _check(settings)
        before, after = revise(olympiad, revision, settings)
        if "time_zone" in before:
            keep_clock_times(olympiad, before["time_zone"])
        if before:
            touch_events(olympiad.events.all())
            text = gettext_noop("Changed the olympiad's settings.")
            log(actor, olympiad, text, before=before, after=after)


def _check(settings: dict[str, Any]) -> None:
    if "time_zone" in settings and settings["time_zone"] not in available_timezones():
        raise Refused(_("Name a time zone such as Europe/London."), "time_zone")
    if settings.get("public_top") == 0:
        raise Refused(_("Show at least one place, or leave this empty for all."), "public_top")
