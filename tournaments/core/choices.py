"""Validation that groups, titles and officials share."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.models import Olympiad
from tournaments.models.awards import Group, Title
from tournaments.rules.names import fold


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
        raise Refused(_("Number %(id)d is not in this olympiad.") % {"id": min(unknown)}, field)
    return sorted(set(ids))


def check_name(row: Group | Title, others: Collection[Group | Title]) -> None:
    if any(fold(other.name) == fold(row.name) for other in others):
        raise Refused(_("That name is taken. Choose another."), "name")
