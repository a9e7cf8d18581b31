"""Titles, officials and invitations are each for every event, or only for some."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.models import Official, Olympiad
from tournaments.models.awards import Title
from tournaments.models.invitations import Invitation


def own_events(row: Title | Official | Invitation) -> list[int] | None:
    """Their ids in order, or None for every event."""
    return None if row.all_events else [event.pk for event in row.events.all()]


def event_names(olympiad: Olympiad, events: Collection[int] | None) -> str:
    if events is None:
        return _("every event")
    return ", ".join(olympiad.events.filter(pk__in=events).values_list("name", flat=True))
