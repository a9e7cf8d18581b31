"""What an olympiad's About page says besides its description."""

from base64 import b64decode
from datetime import date
from typing import NamedTuple

from tournaments.models import Olympiad
from tournaments.models.olympiads import Logo
from tournaments.schedule.queries import first_and_last_day


class Facts(NamedTuple):
    first_day: date | None
    last_day: date | None
    events: int


def facts_about(olympiad: Olympiad) -> Facts:
    first, last = first_and_last_day(olympiad) or (None, None)
    return Facts(first, last, olympiad.events.count())


def logo_of(olympiad: Olympiad) -> bytes | None:
    logo = Logo.objects.filter(olympiad=olympiad).first()
    return b64decode(logo.png) if logo else None
