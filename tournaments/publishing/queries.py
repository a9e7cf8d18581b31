"""How current an olympiad's copy is."""

import time
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.cache import TemporaryValues, worker_heartbeats
from tournaments.models import Olympiad
from tournaments.publishing.destinations import Configured, configured
from tournaments.publishing.problems import Problem
from tournaments.publishing.versions import digest, whole_version

WORKER_STARTS_WITHIN = 30  # seconds


class Attempt(NamedTuple):
    """The worker's last update of a copy."""

    version: str = ""  # that the copy has
    current_at: float | None = None  # when that version was read
    problem: Problem | None = None
    failures: int = 0  # in a row
    next_at: float = 0  # before which no other update starts


# Not in the database, where each update would compete with saves. If one is lost, as at a restart
# or a restore, the next sweep has the copy checked.
attempts = TemporaryValues("public-copy", None)
awaited_since = TemporaryValues("public-copy-awaited", None)  # by olympiad, until a worker starts


def attempt_key(number: int, setting: Configured) -> str:
    return digest(number, setting.identity, setting.destination.address)


class State(StrEnum):
    OFF = "off"
    CURRENT = "current"
    REMOVED = "removed"
    UPDATING = "updating"
    BEHIND = "behind"


class Status(NamedTuple):
    state: State
    current_at: datetime | None = None
    reason: str = ""


def status_of(olympiad: Olympiad) -> Status:
    setting = configured().get(olympiad.pk)
    if not (setting and setting.is_for(olympiad)):
        return Status(State.OFF)
    last = attempts.get(attempt_key(olympiad.pk, setting), Attempt())
    at = datetime.fromtimestamp(last.current_at, UTC) if last.current_at else None
    if last.version == whole_version(olympiad) and not last.problem:
        return Status(State.CURRENT if olympiad.public else State.REMOVED, at)
    overdue = time.time() - awaited_since.get(olympiad.pk, time.time()) > WORKER_STARTS_WITHIN
    if not worker_heartbeats.get("publishing") and (overdue or not worker_heartbeats.get("checks")):
        return Status(State.BEHIND, at, _("No worker is updating the copy."))
    if last.problem:
        return Status(State.BEHIND, at, last.problem.message)
    return Status(State.UPDATING, at)
