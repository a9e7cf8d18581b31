"""Which parts of the site an olympiad uses, so that a club is shown no others."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef
from django.db.models.functions import TruncDate

from games.generic import AnyGame
from tournaments.core.cache import UNFILTERED, LRUCache, cache_key
from tournaments.models import Olympiad, Round
from tournaments.models.awards import Group, Title
from tournaments.models.schedule import Session
from tournaments.rules.names import fold
from tournaments.rules.series import series_of

SAMPLE = 30  # events, which are enough to tell a series from a programme


class InUse(NamedTuple):
    is_club: bool  # its events are one series, or a league counts them all
    has_begun: bool
    schedule: bool
    medals: bool
    pentamind: bool
    ratings: bool
    leagues: list[int]  # the latest last


_using_all: LRUCache[InUse] = LRUCache(16)


def in_use(olympiad: Olympiad) -> InUse:
    """It can change with any event, so it is cached only once there is no more to come into use."""
    key = cache_key("in-use", UNFILTERED, olympiad, worded=False)
    used = _using_all.get(key) or _in_use(olympiad)
    if used.schedule and used.has_begun and not used.is_club:
        _using_all.set(key, used)
    return used


def _in_use(olympiad: Olympiad) -> InUse:
    flags = {
        "timed": Exists(Session.objects.filter(event__olympiad=olympiad)),
        "grouped": Exists(Group.objects.filter(olympiad=olympiad, has_medals=True)),
        "begun": Exists(Round.objects.filter(stage__event=OuterRef("pk"), published=True)),
    }
    columns = ("name", "game", "discipline", "category", "long", "elsewhere", "awarded_at")
    events = list(olympiad.events.annotate(**flags).values(*columns, *flags)[:SAMPLE])
    titles = list(olympiad.titles.values_list("kind", "id", "all_events"))
    leagues = [(pk, all_events) for kind, pk, all_events in titles if kind == Title.Kind.LEAGUE]
    kinds = {(e["game"], fold(e["discipline"]) or series_of(e["name"])) for e in events}
    is_series = len(kinds) <= 1 or any(all_events for _pk, all_events in leagues)
    is_club = is_series and not any(e["category"] or e["long"] for e in events)
    # In any other game, each name has a rating list of its own.
    shares_ratings = len(events) > 1 and all(
        e["discipline"] or e["game"] != AnyGame.key for e in events
    )
    has_begun = any(e["begun"] or e["elsewhere"] for e in events)
    return InUse(
        is_club,
        has_begun,
        schedule=any(e["timed"] for e in events),
        medals=not is_club or any(e["awarded_at"] or e["grouped"] for e in events),
        pentamind=not is_club or len(titles) > len(leagues),
        ratings=not is_club or (has_begun and shares_ratings),
        leagues=[pk for pk, _all_events in leagues],
    )


def has_programme(olympiad: Olympiad) -> bool:
    """Whether several of its events are on one day."""
    sessions = Session.objects.filter(event__olympiad=olympiad).order_by()
    days = sessions.values(day=TruncDate("starts_at", tzinfo=ZoneInfo(olympiad.time_zone)))
    return days.annotate(events=Count("event", distinct=True)).filter(events__gt=1).exists()
