"""The tabs of an olympiad and of an event, and who sees each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.core.cache import UNFILTERED, LRUCache, cache_key
from tournaments.core.ledger import uses_money
from tournaments.core.permissions import Access, Right
from tournaments.models import Event, Olympiad
from tournaments.models.schedule import Session
from tournaments.rules.formats.base import StageFormat

OLYMPIAD_TABS = (
    ("olympiad", _("Events"), Right.VIEW),
    ("schedule", _("Schedule"), Right.VIEW),
    ("find-seat", _("Where do I sit?"), Right.VIEW),
    ("medals", _("Medals"), Right.VIEW),
    ("pentamind", _("Pentamind"), Right.VIEW),
    ("ratings", _("Ratings"), Right.VIEW),
    ("about-olympiad", _("About"), Right.VIEW),
    ("today", _("Today"), Right.VIEW_ALL),
    ("front-desk", _("Front desk"), Right.FRONT_DESK),
    ("money", _("Money"), Right.FRONT_DESK),
    ("people", _("People"), Right.OWN),
    ("officials", _("Officials"), Right.OWN),
    ("olympiad-files", _("Files"), Right.OWN),
    ("olympiad-log", _("Log"), Right.OWN),
    ("olympiad-settings", _("Settings"), Right.OWN),
)
EVENT_TABS = (
    ("event", _("Standings"), Right.VIEW),
    ("tables", _("Tables"), Right.VIEW),
    ("crosstable", _("Crosstable"), Right.VIEW),
    ("event-medals", _("Medals"), Right.VIEW),
    ("about", _("About"), Right.VIEW),
    ("desk", _("Desk"), Right.SCORE),
    ("players", _("Players"), Right.RUN),
    ("hall", _("Print and project"), Right.SCORE),
    ("event-files", _("Files"), Right.RUN),
    ("log", _("Log"), Right.VIEW_ALL),
    ("event-settings", _("Settings"), Right.RUN),
)


class Tab(NamedTuple):
    url: str
    label: Any
    current: bool
    public: bool


_formats: LRUCache[list[StageFormat]] = LRUCache(512)


def tabs_for(access: Access, here: str) -> list[Tab]:
    scope = access.event or access.olympiad
    offered = _event_tabs(access.event) if access.event else _olympiad_tabs(access, here)
    return [
        Tab(reverse(name, args=[scope.pk]), label, name == here, right == Right.VIEW)
        for name, label, right in offered
        if right in access.rights
    ]


def _olympiad_tabs(access: Access, here: str) -> Iterator[tuple[str, Any, Right]]:
    """Some appear only once they are in use. A visitor's cost no query."""
    olympiad, rights = access.olympiad, access.rights
    has_programme = Right.VIEW_ALL in rights and _has_programme(olympiad)
    has_money = Right.FRONT_DESK in rights and uses_money(olympiad)
    in_use = {
        "about-olympiad": olympiad.description or olympiad.logo_hash,
        "today": has_programme,
        "front-desk": has_programme or has_money or Right.OWN not in rights,
        "money": has_money,
    }
    for name, label, right in OLYMPIAD_TABS:
        if name == here or in_use.get(name, True):
            yield name, label, right


def _has_programme(olympiad: Olympiad) -> bool:
    """Whether several of its events have times."""
    timed = Session.objects.filter(event__olympiad=olympiad).order_by().values("event").distinct()
    return bool(timed[1:2])


def _event_tabs(event: Event) -> Iterator[tuple[str, Any, Right]]:
    key = cache_key("formats", UNFILTERED, event.pk, event.rounds_token)
    formats = _formats.get_or_compute(key, lambda: [s.format_rules for s in event.stages.all()])
    for name, label, right in EVENT_TABS:
        if name == "tables" and all(one.adds_scores for one in formats):
            yield name, _("Scores"), right
        elif name != "crosstable" or not all(one.moves_players for one in formats):
            yield name, label, right
