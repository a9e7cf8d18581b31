"""Making a new olympiad from an archive. It is written in batches, and hidden until the last."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.db import DataError, IntegrityError, InterfaceError, OperationalError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import registry
from tournaments.awards.queries.medals import medals_of
from tournaments.awards.queries.titles import ranking_of, titles_of
from tournaments.core.bulk import insert_all
from tournaments.core.changes import fill, log, renew_event_versions, renew_version
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.long_work import Progress, batches, counted, in_turns, part_of, unwatched
from tournaments.events.services.events import checked_options
from tournaments.events.services.stages import checked_settings
from tournaments.files.archive import accounts, drafts, format
from tournaments.files.archive.consistency import ConsistencyCheck
from tournaments.files.archive.people import MatchedPeople
from tournaments.files.archive.unpacking import Rows, unpack
from tournaments.jobs.services.hidden_olympiads import (
    check_still_hidden,
    stand_in_for,
    while_hidden,
    working_on_hidden,
)
from tournaments.models import Event, Game, Official, Olympiad, Person, Role, User
from tournaments.people.services.short_names import new_short_names, save_short_names
from tournaments.results.services.checks import sweep
from tournaments.results.services.rechecks import update_event_checks
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.standings import order_of

logger = logging.getLogger(__name__)

BATCH = 400


def import_archive(
    actor: User,
    data: bytes,
    again: bool = False,
    uploaded: bool = True,
    progress: Progress = unwatched,
    when_shown: Callable[[Olympiad], object] | None = None,
) -> Olympiad:
    """Creates an olympiad owned by the actor. With `again`, even if they already have a copy.

    `when_shown` is called inside the last transaction.
    """
    rows = unpack(data, uploaded, part_of(progress, 0, 0.15))
    ConsistencyCheck(rows).check()
    settings = rows["olympiad"][0]
    try:
        with working_on_hidden(actor):
            if not again:
                _refuse_a_second_copy(actor, settings)
            olympiad = _create_hidden(actor, settings)
            lock = partial(while_hidden, olympiad)
            people, person_ids = MatchedPeople(actor, olympiad, rows["people"]), list[int]()
            in_turns(people.inserting(person_ids), lock)
            records = _fingerprints(rows)
            writing = part_of(progress, 0.2, 0.7)
            in_turns(_inserting(olympiad, rows, person_ids, records, writing), lock)
            listed = rows["people"]
            rows.clear()  # to free their memory
            _renew_short_names(olympiad)
            _validate(olympiad, part_of(progress, 0.7, 0.98))
            while not _show(actor, olympiad, settings, people, when_shown):
                people = MatchedPeople(actor, olympiad, listed)
                in_turns(people.rewriting(person_ids), lock)
                _renew_short_names(olympiad)
    except (IntegrityError, DataError) as error:
        message = _(
            "This archive is damaged, and nothing was imported: its rows contradict each other."
        )
        raise Refused(message, "file") from error
    return olympiad


def _refuse_a_second_copy(actor: User, settings: Any) -> None:
    # The creation time, to the microsecond, identifies an olympiad across installs.
    if existing := actor.olympiads.filter(created_at=settings.created_at).first():
        message = _("You have this already, as “%(name)s”.") % {"name": existing}
        raise Conflict(message, {"olympiad": existing.pk})


@transaction.atomic
def _create_hidden(actor: User, settings: Any) -> Olympiad:
    values = settings._asdict() | {"public": False, "hidden_by": actor}
    olympiad = Olympiad.objects.create(organiser=stand_in_for(actor), **values)
    olympiad.created_at = settings.created_at
    olympiad.save(update_fields=["created_at"])
    return olympiad


def _fingerprints(rows: Rows) -> Iterator[str]:
    """Returns those of the games' records, worked out before any lock is taken."""

    def of(game: Any) -> str:
        stage = rows["rounds"][rows["matches"][game.match - 1].round - 1].stage
        event = rows["events"][rows["stages"][stage - 1].event - 1]
        return registry.get(event.game).fingerprint(game.record)

    return iter([of(game) if game.record else "" for game in rows["games"]])


def _inserting(
    olympiad: Olympiad, rows: Rows, people: list[int], records: Iterator[str], progress: Progress
) -> Iterator[None]:
    names = {row.actor for row in rows["log"]} | {row.accepted_by for row in rows["checks"]}
    names |= {row.saved_by for row in rows["games"]}
    names |= {row.recorded_by for row in (*rows["payments"], *rows["payouts"])}
    ids: dict[str, dict] = {"accounts": {}, "people": dict(enumerate(people, 1))}
    for name, account in accounts.placeholders(names - {None}):
        ids["accounts"][name] = account
        yield
    tables = [table for table in format.TABLES if table.model not in (Olympiad, Person)]
    done, total = 0, sum(len(rows[table.name]) for table in tables)
    for table in tables:
        columns, links = list(table.columns), format.relinkers(table, ids)
        columns += ["olympiad"] if table.within == "olympiad" else []
        columns += ["fingerprint"] if table.model is Game else []
        made = ids[table.name] = {}
        for batch in batches(map(list, rows[table.name]), BATCH):
            for row in batch:
                for at, relink in links:
                    row[at] = relink(row[at])
                row += [olympiad.pk] if table.within == "olympiad" else []
                row += [next(records)] if table.model is Game else []
            made.update(enumerate(insert_all(table.model, columns, batch), len(made) + 1))
            progress((done := done + len(batch)) / total)
            yield


def _renew_short_names(olympiad: Olympiad) -> None:
    changed = batches(new_short_names(olympiad, None, ()), BATCH)
    in_turns(map(partial(save_short_names, olympiad), changed), partial(while_hidden, olympiad))


def _validate(olympiad: Olympiad, progress: Progress) -> None:
    """Runs the settings through the services' checks, and computes standings, medals and titles."""
    about = str(olympiad)
    try:
        for event in counted(list(olympiad.events.all()), progress):
            about = str(event)
            _check_settings(event)
            if update_event_checks(event):
                renew_version(event)
            order_of(event)
            progress_of(event)
        about = str(olympiad)
        drafts.rebase(olympiad)
        medals_of(olympiad)
        for title in titles_of(olympiad):
            ranking_of(title)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.info("An archive was refused.", exc_info=True)
        unknown = _("Its standings cannot be worked out.")
        cause = error.message if isinstance(error, Refused) else unknown
        message = _("This archive is damaged, and nothing was imported. In %(name)s: %(cause)s")
        raise Refused(message % {"name": about, "cause": cause}, "file") from error


def _check_settings(event: Event) -> None:
    for stage in event.stages.all():
        lists = {key: getattr(stage, key) for key in ("tiebreaks", "match_points", "place_points")}
        fill(stage, checked_settings(stage, lists))
    options = checked_options(event.engine, event.options, {})
    if options != event.options:  # some were missing, and take their defaults
        event.options = options
        event.save(update_fields=["options"])


def _show(
    actor: User,
    olympiad: Olympiad,
    settings: Any,
    people: MatchedPeople,
    when_shown: Callable[[Olympiad], object] | None,
) -> bool:
    """Gives the olympiad to the actor. Returns False if its people must be matched again."""
    with organiser_lock(Olympiad(organiser=actor)):
        check_still_hidden(olympiad)
        if people.is_outdated():
            return False
        people.hand_over()
        stand_in = olympiad.organiser
        olympiad.organiser, olympiad.public, olympiad.hidden_by = actor, settings.public, None
        olympiad.save(update_fields=["organiser", "public", "hidden_by"])
        stand_in.delete()
        Official.objects.create(olympiad=olympiad, user=actor, role=Role.OWNER)
        renew_version(olympiad)
        renew_event_versions(olympiad.events.all())
        log(actor, olympiad, gettext_noop("Imported everything from an archive."))
        if when_shown:
            when_shown(olympiad)
        transaction.on_commit(partial(sweep, everything=True), robust=True)
    return True
