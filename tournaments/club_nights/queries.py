"""What this week's night starts from: an earlier one, and those who usually come."""

from collections import Counter
from typing import NamedTuple

from tournaments.models import Event, Member, Olympiad, Participant
from tournaments.rules.series import next_name, series_of
from tournaments.schedule.queries import today_in

RECENT = 8  # nights, at any of which a regular has been entered
MOST_SERIES = 6
MOST_LISTED = 500


class Known(NamedTuple):
    participant: Participant
    nights: int  # of the recent ones
    came_last_time: bool


def latest_nights(olympiad: Olympiad) -> list[Event]:
    """The last event of each series, beginning with the one that was held most often lately."""
    events = list(olympiad.events.filter(elsewhere=False).order_by("-id"))
    held = Counter(series_of(event.name) for event in events[:RECENT])
    latest: dict[str, Event] = {}
    for event in events:
        latest.setdefault(series_of(event.name), event)
    return [latest[name] for name in sorted(latest, key=lambda name: -held[name])][:MOST_SERIES]


def name_after(last: Event) -> str:
    taken = last.olympiad.events.values_list("name", flat=True)
    return next_name(last.name, list(taken), today_in(last.olympiad))


def has_teams(event: Event) -> bool:
    return event.members.count() > event.entries.count()


def people_known(last: Event) -> list[Known]:
    """The regulars and then everyone else, each in name order."""
    olympiad = last.olympiad
    recent = list(olympiad.events.order_by("-id").values_list("id", flat=True)[:RECENT])
    members = Member.objects.filter(event__in=[*recent, last.pk])
    nights = Counter(members.values_list("participant", flat=True))
    last_time = set(last.members.values_list("participant", flat=True))
    people = olympiad.participants.filter(person__anonymised=False).select_related("person")
    known = [
        Known(one, nights[one.pk], one.pk in last_time) for one in people.order_by("person__key")
    ]
    return sorted(known, key=lambda one: not one.nights)[:MOST_LISTED]
