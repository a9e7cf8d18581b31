"""What an olympiad's About page says besides its description."""

from base64 import b64decode
from datetime import date
from typing import NamedTuple

from tournaments.models import Olympiad
from tournaments.models.olympiads import Logo
from tournaments.schedule.queries import days_of_events


class Facts(NamedTuple):
    first_day: date | None
    last_day: date | None
    events: int


def facts_about(olympiad: Olympiad) -> Facts:
    days = [day for theirs in days_of_events(olympiad).values() for day in theirs]
    return Facts(min(days, default=None), max(days, default=None), olympiad.events.count())


def logo_of(olympiad: Olympiad) -> bytes | None:
    logo = Logo.objects.filter(olympiad=olympiad).first()
    return b64decode(logo.png) if logo else None
