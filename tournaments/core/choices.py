"""What groups, titles and officials share: a unique name, and a choice of events or people."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.errors import Refused
from tournaments.models import Official, Olympiad
from tournaments.models.awards import Group, Title
from tournaments.models.fees import Extra
from tournaments.models.invitations import Invitation
from tournaments.rules.names import fold


def own_events(row: Title | Official | Invitation) -> list[int] | None:
    """Return the sorted ids of the row's events, or None if it applies to every event."""
    return None if row.all_events else [event.pk for event in row.events.all()]


def event_names(olympiad: Olympiad, events: Collection[int] | None) -> str:
    """For the log."""
    if events is None:
        return gettext_noop("every event")
    return ", ".join(olympiad.events.filter(pk__in=events).values_list("name", flat=True))


def chosen_events(olympiad: Olympiad, events: Collection[int] | None) -> list[int] | None:
    """Validate and sort event ids. None means every event, including those added later."""
    if events is None:
        return None
    if not events:
        raise Refused(_("Choose at least one event."), "events")
    return all_among(olympiad.events.all(), events, "events")


def all_among(rows: QuerySet, ids: Collection[int], field: str) -> list[int]:
    unknown = set(ids).difference(rows.values_list("id", flat=True))
    if unknown:
        raise Refused(_("Number %(id)d does not belong here.") % {"id": min(unknown)}, field)
    return sorted(set(ids))


def check_name(row: Group | Title | Extra, others: Collection[Group | Title | Extra]) -> None:
    if any(fold(other.name) == fold(row.name) for other in others):
        raise Refused(_("That name is taken. Choose another."), "name")
