"""Making a new olympiad from an archive."""

import logging
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from django.db import DataError, IntegrityError, OperationalError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.awards.queries.medals import medals_of
from tournaments.awards.queries.titles import ranking_of, titles_of
from tournaments.core.changes import log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import organiser_lock
from tournaments.events.services.events import change_event
from tournaments.events.services.stages import change_stage
from tournaments.files.archive import accounts, drafts, format
from tournaments.files.archive.consistency import ConsistencyCheck
from tournaments.files.archive.unpacking import Rows, unpack
from tournaments.files.batches import insert_all, update_all
from tournaments.models import Game, Official, Olympiad, Person, Role, User
from tournaments.models.base import new_token
from tournaments.models.people import PRIVATE
from tournaments.people.services.short_names import renew_short_names
from tournaments.results.services.checks import sweep
from tournaments.results.services.rechecks import update_event_checks
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.standings import order_of

logger = logging.getLogger(__name__)


def import_archive(
    actor: User, data: bytes, again: bool = False, uploaded: bool = True
) -> Olympiad:
    """Creates an olympiad owned by the actor. With `again`, even if they already have a copy."""
    rows = unpack(data, uploaded)
    ConsistencyCheck(rows).check()
    try:
        with organiser_lock(Olympiad(organiser=actor)):
            olympiad = _create_olympiad(actor, rows["olympiad"][0], again)
            _insert_rows(olympiad, rows)
            renew_short_names(olympiad)
            _fingerprint_records(olympiad)
            _validate(olympiad)
            log(actor, olympiad, gettext_noop("Imported the olympiad from an archive."))
            transaction.on_commit(partial(sweep, everything=True), robust=True)
    except (IntegrityError, DataError) as error:
        message = _(
            "This archive is damaged, and nothing was imported: its rows contradict each other."
        )
        raise Refused(message, "file") from error
    return olympiad


def _create_olympiad(actor: User, row: Any, again: bool) -> Olympiad:
    olympiad = Olympiad(organiser=actor, **row._asdict())
    # The creation time, to the microsecond, identifies an olympiad across installs.
    existing = actor.olympiads.filter(created_at=row.created_at).first()
    if existing and not again:
        message = _("You have this olympiad already, as “%(name)s”.") % {"name": existing}
        raise Conflict(message, {"olympiad": existing.pk})
    olympiad.save()
    olympiad.created_at = row.created_at
    olympiad.save(update_fields=["created_at"])
    Official.objects.create(olympiad=olympiad, user=actor, role=Role.OWNER)
    return olympiad


def _insert_rows(olympiad: Olympiad, rows: Rows) -> None:
    names = {row.actor for row in rows["log"]} | {row.accepted_by for row in rows["checks"]}
    names |= {row.saved_by for row in rows["games"]}
    ids: dict[str, dict] = {
        "accounts": accounts.placeholders(names - {None}),
        "people": dict(enumerate(_people(olympiad, rows["people"]), 1)),
    }
    for table in format.TABLES:
        if table.model not in (Olympiad, Person):
            given = {"olympiad": olympiad.pk} if table.within == "olympiad" else {}
            values = _relinked(table, rows[table.name], ids, list(given.values()))
            made = insert_all(table.model, [*table.columns, *given], values)
            ids[table.name] = dict(enumerate(made, 1))


def _fingerprint_records(olympiad: Olympiad) -> None:
    for event in olympiad.events.all():
        games = list(Game.objects.filter(match__round__stage__event=event).exclude(record=""))
        for game in games:
            game.fingerprint = event.engine.fingerprint(game.record)
        update_all(Game, games, ["fingerprint"])


def _relinked(table: format.Table, rows: list, ids: dict[str, dict], more: list) -> Iterator[list]:
    relinkers = [format.relinker(table.name, *column, ids) for column in table.columns.items()]
    links = [(at, relink) for at, relink in enumerate(relinkers) if relink]
    for row in rows:
        values = [*row, *more]
        for at, relink in links:
            values[at] = relink(values[at])
        yield values


def _people(olympiad: Olympiad, rows: list) -> list[int]:
    """Returns their ids. A person with a known UUID keeps their details and gains missing ones."""
    known = {person.uuid: person for person in olympiad.organiser.people.all()}
    taken = {person.key for person in known.values()}
    new = [Person(organiser=olympiad.organiser, **row._asdict()).keyed() for row in rows]
    wanted = {person.key for person in new if person.uuid not in known}
    people, filled, surnamed = [], [], False
    for theirs in new:
        person = known.get(theirs.uuid, theirs)
        own = {key for key in PRIVATE if person is not theirs and getattr(person, key)}
        gaps = [key for key in PRIVATE if getattr(theirs, key) and key not in own]
        for key in gaps:
            setattr(person, key, getattr(theirs, key))
            person.given_at[key] = olympiad.pk
        if person is theirs:
            _tell_apart(person, taken, wanted)
        else:
            # Anonymising looks for every name that the imported records may hold.
            names = {*person.former_names, *theirs.former_names, theirs.name} - {person.name}
            # Without the surname, a short name that hid it in the archive could show it here.
            gains_surname = theirs.surname and not person.surname
            if gains_surname:
                person.surname, surnamed = theirs.surname, True
                person.keyed()
            if gaps or gains_surname or names - set(person.former_names):
                person.former_names = sorted(names)
                filled.append(person)
        people.append(person)
    Person.objects.bulk_create([person for person in people if person.pk is None])
    update_all(Person, filled, [*PRIVATE, "given_at", "former_names", "given_name", "surname"])
    for other in olympiad.organiser.olympiads.exclude(pk=olympiad.pk) if surnamed else ():
        renew_short_names(other)
    if filled:
        olympiad.organiser.olympiads.update(token=new_token())
    return [person.pk for person in people]


def _tell_apart(person: Person, taken: set[str], wanted: set[str]) -> None:
    """Adds a number to a name that is taken, avoiding the names of others in the archive."""
    if person.key in taken:
        stem = "" if person.suffix.isdigit() else person.suffix[:32]
        for number in count(2):
            person.suffix = f"{stem} {number}".strip()
            if person.keyed().key not in taken and person.key not in wanted:
                break
    taken.add(person.key)


def _validate(olympiad: Olympiad) -> None:
    """Runs the settings through the services' checks, and computes standings, medals and titles."""
    actor, about = olympiad.organiser, str(olympiad)
    try:
        for event in olympiad.events.all():
            about = str(event)
            with transaction.atomic():
                olympiad.events.update(awarded_at=None)
                for stage in event.stages.all():
                    lists = ("tiebreaks", "match_points", "place_points")
                    settings = {key: getattr(stage, key) for key in lists}
                    change_stage(actor, stage, stage.revision, **settings)
                change_event(actor, event, event.revision, options=event.options)
                transaction.set_rollback(True)
            event.refresh_from_db()
            update_event_checks(event)
            order_of(event)
            progress_of(event)
        about = str(olympiad)
        drafts.rebase(olympiad)
        medals_of(olympiad)
        for title in titles_of(olympiad):
            ranking_of(title)
    except OperationalError:
        raise
    except Exception as error:
        logger.info("An archive was refused.", exc_info=True)
        unknown = _("Its standings cannot be worked out.")
        cause = error.message if isinstance(error, Refused) else unknown
        message = _("This archive is damaged, and nothing was imported. In %(name)s: %(cause)s")
        raise Refused(message % {"name": about, "cause": cause}, "file") from error
