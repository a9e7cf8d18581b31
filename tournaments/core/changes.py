"""Helpers for services that change data: the transaction, the lock, revisions and the log."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext as _

from tournaments.core.errors import Conflict, Refused
from tournaments.core.languages import in_english
from tournaments.core.locks import check_not_confined, event_lock, organiser_lock
from tournaments.core.log import in_words
from tournaments.core.owners import with_owners
from tournaments.core.permissions import Right, require
from tournaments.core.signals import event_changed
from tournaments.models import Change, Event, Olympiad, Round, User
from tournaments.models.base import Owned, new_token
from tournaments.rules.names import tidy


@contextmanager
def changing(
    actor: User, right: Right, row: Owned, only: Round | None = None, *, beyond_event: bool = False
) -> Iterator[None]:
    """Check that the actor has the right, then run the block inside `locked`."""
    require(actor, right, row)
    with locked(row, only, actor, beyond_event=beyond_event):
        yield


@contextmanager
def locked(
    row: Owned, only: Round | None = None, actor: User | None = None, *, beyond_event: bool = False
) -> Iterator[None]:
    """Run the block in one locked transaction, and give the event or olympiad a new version.

    `row` is reloaded first. Raises `Refused` if the event's medals have been awarded. If the block
    changes just one match's seats or results, pass that match as `row` and its round as `only`,
    so that the rest stays cached. If `row` is in an event and the block also changes what events
    share, such as people or equipment, pass `beyond_event`.
    """
    olympiad, event = row.owners()
    scope = event or olympiad
    with event_lock(event) if event and not beyond_event else organiser_lock(olympiad):
        # Renewed before and after, so that values cached during the change are never read later.
        renew_version(scope, whole=not only)
        reload(row)
        check_not_awarded(event)
        yield
        if event:
            event_changed.send(Event, event=event, only=only, actor=actor)
        renew_version(scope, whole=not only)
        if only:
            _new_version(only, "token")
            _new_version(row, "token")


def check_not_awarded(event: Event | None) -> None:
    if event and event.awarded_at:
        raise Refused(_("The medals have been awarded. An owner can reopen them under Medals."))


def renew_version(scope: Event | Olympiad, whole: bool = True) -> None:
    """Outdate what is cached for an event or olympiad. `whole` includes all of its rounds."""
    if isinstance(scope, Olympiad):
        check_not_confined()
    every_round = ["rounds_token"] if whole and isinstance(scope, Event) else []
    _new_version(scope, "token", *every_round)


def _new_version(row: models.Model, *fields: str) -> None:
    version = new_token()
    for field in fields:
        setattr(row, field, version)
    type(row)._default_manager.filter(pk=row.pk).update(**dict.fromkeys(fields, version))


def renew_event_versions(events: models.QuerySet[Event]) -> None:
    """Outdate what is cached for many events, such as after a person is renamed."""
    check_not_confined()
    events.update(token=new_token(), rounds_token=new_token())


def reload(row: Owned) -> None:
    """Refresh the row and its parents. Raises `Conflict` if it has been deleted."""
    fresh = with_owners(type(row), row.pk)
    if fresh is None:
        raise Conflict(_("Someone has removed this in the meantime."))
    for old, new in zip(row.chain(), fresh.chain(), strict=True):
        for field in old._meta.concrete_fields:
            setattr(old, field.attname, getattr(new, field.attname))


def log(actor: User | None, row: Owned, text: str, **details: Any) -> None:
    """Add a log entry. It takes the arguments of `log_entry`."""
    log_entry(actor, row, text, **details).save()


def log_entry(
    actor: User | None,
    row: Owned,
    text: str,
    *,
    entries: Iterable[int] = (),
    participants: Iterable[int] = (),
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
    **values: object,
) -> Change:
    """Return an unsaved entry. `text` is a constant with placeholders, which `Change` describes."""
    olympiad, event = row.owners()
    with in_english():  # it is translated when it is shown
        texts = {key: str(value) for key, value in values.items()}
        before, after = _jsonable(before), _jsonable(after)
    return Change(
        olympiad=olympiad,
        event=event,
        actor=actor,
        text=text,
        values=texts,
        entries=list(entries),
        participants=list(participants),
        before=before,
        after=after,
    )


def _jsonable(values: Mapping[str, Any] | None) -> Any:
    if values is None:
        return None
    flat = {key: str(v) if isinstance(v, models.Model) else v for key, v in values.items()}
    return json.loads(json.dumps(flat, cls=DjangoJSONEncoder))


def fill(row: models.Model, values: Mapping[str, Any]) -> None:
    """Set and validate fields without saving. Raises `Refused` for an invalid value."""
    for name, value in values.items():
        one_line = isinstance(row._meta.get_field(name), models.CharField)
        setattr(row, name, tidy(value) if one_line and isinstance(value, str) else value)
    try:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.is_relation])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refused(messages[0], None if field == NON_FIELD_ERRORS else field) from error


def revise(
    row: Any, revision: int | None, values: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Save an edit, and return the changed fields as (before, after).

    Raises `Conflict` if the row is no longer at `revision`, the one that the editor loaded.
    """
    before = {name: getattr(row, name) for name in values if getattr(row, name) != values[name]}
    if not before:
        return {}, {}
    if revision != row.revision:
        current = _jsonable(before)
        raise edit_conflict(in_words(current), {**current, "revision": row.revision})
    fill(row, values)
    row.revision += 1
    row.save()
    return before, {name: getattr(row, name) for name in before}


def edit_conflict(summary: str, current: Mapping[str, Any]) -> Conflict:
    message = _("Someone else changed this while you were editing. It now has %(values)s.")
    return Conflict(message % {"values": summary}, current)


def reason_given(reason: str) -> str:
    reason = tidy(reason)
    if not 0 < len(reason) <= 300:
        raise Refused(_("Give a reason for the log, in up to 300 characters."), "reason")
    return reason
