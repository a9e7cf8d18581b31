"""The tabs of an olympiad and of an event, and who sees each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.core.cache import UNFILTERED, LRUCache, cache_key
from tournaments.core.in_use import has_programme, in_use
from tournaments.core.ledger import uses_money
from tournaments.core.permissions import Access, Right
from tournaments.models import Event
from tournaments.rules.formats.base import StageFormat

OLYMPIAD_TABS = (
    ("olympiad", _("Events"), Right.VIEW),
    ("schedule", _("Schedule"), Right.VIEW),
    ("find-seat", _("Where do I sit?"), Right.VIEW),
    ("league", _("League"), Right.VIEW),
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
    if not access.event:
        return list(_olympiad_tabs(access, here))
    return [
        Tab(reverse(name, args=[access.event.pk]), label, name == here, right == Right.VIEW)
        for name, label, right in _event_tabs(access.event)
        if right in access.rights
    ]


def _olympiad_tabs(access: Access, here: str) -> Iterator[Tab]:
    """Most appear only once they are in use."""
    olympiad, rights = access.olympiad, access.rights
    used = in_use(olympiad)
    is_busy = Right.VIEW_ALL in rights and used.schedule and has_programme(olympiad)
    has_money = Right.FRONT_DESK in rights and uses_money(olympiad)
    shown = {
        "schedule": used.schedule,
        "medals": used.medals,
        "pentamind": used.pentamind,
        "ratings": used.ratings,
        "about-olympiad": olympiad.description or olympiad.logo_hash,
        "today": is_busy,
        "front-desk": is_busy or has_money or Right.OWN not in rights,
        "money": has_money,
    }
    for name, label, right in OLYMPIAD_TABS:
        if name == "league":
            for pk in used.leagues[-1:]:
                yield Tab(reverse("title", args=[pk]), label, name == here, True)
        elif right in rights and (name == here or shown.get(name, True)):
            yield Tab(reverse(name, args=[olympiad.pk]), label, name == here, right == Right.VIEW)


def _event_tabs(event: Event) -> Iterator[tuple[str, Any, Right]]:
    key = cache_key("formats", UNFILTERED, event.pk, event.rounds_token)
    formats = _formats.get_or_compute(key, lambda: [s.format_rules for s in event.stages.all()])
    for name, label, right in EVENT_TABS:
        if name == "tables" and all(one.adds_scores for one in formats):
            yield name, _("Scores"), right
        elif name != "crosstable" or not all(one.moves_players for one in formats):
            yield name, label, right
