"""A title, an official or an invitation applies to every event, or only to some."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.models import Official, Olympiad
from tournaments.models.awards import Title
from tournaments.models.invitations import Invitation


def own_events(row: Title | Official | Invitation) -> list[int] | None:
    """Return the sorted ids of the row's events, or None if it applies to every event."""
    return None if row.all_events else [event.pk for event in row.events.all()]


def event_names(olympiad: Olympiad, events: Collection[int] | None) -> str:
    if events is None:
        return _("every event")
    return ", ".join(olympiad.events.filter(pk__in=events).values_list("name", flat=True))
