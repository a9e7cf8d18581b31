"""An olympiad is hidden while it is being imported or deleted, a batch of rows at a time.

A hidden olympiad is private and has no officials, so nobody has any right in it. Whoever works on
it holds a process lock. If that lock is free, what is left of the olympiad is deleted.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import Error, InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.locks import LOCK_NOT_AVAILABLE, organiser_lock
from tournaments.core.long_work import Progress, batches, in_turns
from tournaments.jobs.kinds import Outcome, job_kind
from tournaments.jobs.services.jobs import start_job
from tournaments.jobs.services.process_locks import Work, is_under_way, process_lock
from tournaments.models import (
    Change,
    Check,
    Entry,
    Event,
    Game,
    Match,
    Olympiad,
    Participant,
    Person,
    Seat,
    User,
)
from tournaments.models.accounts import IMPORTED, IMPORTING
from tournaments.models.awards import TitlePlace
from tournaments.models.fees import Payment, Payout
from tournaments.models.jobs import Job

# The tables that can be long, in an order that their foreign keys allow. Others follow by cascade.
LONG_TABLES: dict[Any, str] = {
    Change: "olympiad",
    Payment: "olympiad",
    Payout: "prize_list__event__olympiad",
    TitlePlace: "title__olympiad",
    Game: "match__round__stage__event__olympiad",
    Seat: "round__stage__event__olympiad",
    Match: "round__stage__event__olympiad",
    Entry: "event__olympiad",
}
BATCH = 250
FEW = 2_000  # rows, which are deleted without a job


class Busy(OperationalError):
    sqlstate = LOCK_NOT_AVAILABLE  # so that it is reported like any lock that took too long


def stand_in_for(user: User) -> User:
    """Returns the account that organises the user's import, and its people, until it is shown."""
    blank = {"is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(username=f"{user.pk}{IMPORTING}", defaults=blank)[0]


@contextmanager
def working_on_hidden(user: User) -> Iterator[None]:
    """Whatever the user has hidden is deleted before the block, and again if the block fails."""
    with process_lock(Work.HIDDEN_OLYMPIADS, user.pk, settings.LOCK_WAIT_SECONDS) as held:
        if not held:
            raise Busy("This user is already importing or deleting an olympiad.")
        _delete_all(user)
        try:
            yield
        except (OperationalError, InterfaceError):
            raise  # the lock may have gone with the connection, so leave it to the sweep
        except Exception:
            with suppress(Error):  # the sweep tries again
                _delete_all(user)
            raise


@contextmanager
def while_hidden(olympiad: Olympiad) -> Iterator[None]:
    """Opens the transaction of one batch."""
    with organiser_lock(olympiad):
        check_still_hidden(olympiad)
        yield


def check_still_hidden(olympiad: Olympiad) -> None:
    """After a backup is restored, the ids that the caller holds may be those of other rows."""
    same = Olympiad.objects.filter(pk=olympiad.pk, created_at=olympiad.created_at)
    if not same.exclude(hidden_by=None).exists():
        raise Refused(_("The site's data was replaced by a backup meanwhile."))


def hide(actor: User, olympiad: Olympiad) -> None:
    """Call this with the olympiad's lock held, and `delete_hidden` after the commit."""
    Olympiad.objects.filter(pk=olympiad.pk).update(public=False, hidden_by=actor)
    olympiad.officials.all().delete()
    olympiad.invitations.all().delete()


def delete_hidden(actor: User, olympiad: Olympiad) -> None:
    """Deletes a small olympiad at once, and leaves a large one to a job."""
    tables = (
        olympiad.changes,
        olympiad.participants,
        Entry.objects.filter(event__olympiad=olympiad),
    )
    with process_lock(Work.HIDDEN_OLYMPIADS, actor.pk) as held:
        if held and sum(rows.all()[:FEW].count() for rows in tables) < FEW:
            _delete(olympiad)
            return
    start_job(actor, clean_up)


@job_kind("clean-up")
def clean_up(job: Job, progress: Progress) -> Outcome:
    with process_lock(Work.HIDDEN_OLYMPIADS, job.user_id, wait=1) as held:
        if held:
            _delete_all(job.user)
    return Outcome("")


def sweep() -> None:
    """Starts a job for each hidden olympiad whose process has died."""
    hiding = Olympiad.objects.exclude(hidden_by=None).values("hidden_by")
    tried = Job.objects.filter(kind=clean_up.key).exclude(status=Job.Status.DONE).values("user")
    for user in User.objects.filter(pk__in=hiding).exclude(pk__in=tried):
        if not is_under_way(Work.HIDDEN_OLYMPIADS, user.pk):
            start_job(user, clean_up)


def _delete_all(user: User) -> None:
    for olympiad in Olympiad.objects.filter(hidden_by=user):
        _delete(olympiad)


def _delete(olympiad: Olympiad) -> None:
    lock = partial(while_hidden, olympiad)
    stand_in = olympiad.organiser.username.endswith(IMPORTING)
    for model, to_olympiad in LONG_TABLES.items():
        rows = model.objects.filter(**{to_olympiad: olympiad})
        in_turns(_deleting(rows, _ids(rows), BATCH), lock)
    events = Event.objects.filter(olympiad=olympiad)
    in_turns(_deleting(events, _ids(events), BATCH // 10), lock)
    in_turns(_deleting_people(olympiad, _ids(olympiad.participants.all())), lock)
    if stand_in:
        people = olympiad.organiser.people.all()
        in_turns(_deleting(people, _ids(people), BATCH), lock)
    with lock():
        Olympiad.objects.filter(pk=olympiad.pk).delete()
        if stand_in:
            User.objects.filter(pk=olympiad.organiser_id).delete()
            _unused_placeholders().delete()


def _ids(rows: QuerySet) -> list[int]:
    return list(rows.order_by().values_list("pk", flat=True))


def _deleting(rows: QuerySet, ids: list[int], size: int) -> Iterator[None]:
    for batch in batches(ids, size):
        rows.model.objects.filter(pk__in=batch).delete()
        yield


def _deleting_people(olympiad: Olympiad, participants: list[int]) -> Iterator[None]:
    """People who are in another olympiad stay."""
    for batch in batches(participants, BATCH):
        leaving = Participant.objects.filter(pk__in=batch)
        people = list(leaving.values_list("person_id", flat=True))
        leaving.delete()
        Person.objects.filter(pk__in=people, participations=None).delete()
        yield


def _unused_placeholders() -> QuerySet[User]:
    if User.objects.filter(username__endswith=IMPORTING).exists():
        return User.objects.none()  # another import may be about to use them
    return User.objects.filter(
        ~Exists(Change.objects.filter(actor=OuterRef("pk"))),
        ~Exists(Game.objects.filter(saved_by=OuterRef("pk"))),
        ~Exists(Check.objects.filter(accepted_by=OuterRef("pk"))),
        ~Exists(Payment.objects.filter(recorded_by=OuterRef("pk"))),
        ~Exists(Payout.objects.filter(recorded_by=OuterRef("pk"))),
        username__endswith=IMPORTED,
        is_active=False,
    )
