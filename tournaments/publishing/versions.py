"""The versions that decide which parts of a copy are rendered again."""

from collections import defaultdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.core.entrants import entrants_of
from tournaments.models import Change, Event, Kit, Olympiad
from tournaments.models.analyses import Analysis

SOURCES = (".py", ".html")
NEVER_SHOWN = ("token", "rounds_token")
# An olympiad's columns that no page of `Part.PLAY` shows. Its token covers them for the others.
NOT_IN_PLAY = ("revision", "description", "currency", "fee_cap", "concession_cap")


def digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:20]


def identity_of(olympiad: Olympiad) -> str:
    """Differs between olympiads with one id, on two installs or before and after a restore."""
    return digest(olympiad.pk, olympiad.created_at.timestamp())


@cache
def code_version() -> str:
    """Changes with an upgrade, which may change any page."""
    folders = [Path(__file__).parents[1], *settings.TEMPLATES[0]["DIRS"]]  # type: ignore[misc]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in SOURCES]
    return digest([sha256(file.read_bytes()).digest() for file in sorted(files)])


def settings_version(olympiad: Olympiad) -> str:
    """Changes with the olympiad's own row, unlike its token, which any registration renews."""
    return digest(
        [getattr(olympiad, name) for name in _columns(Olympiad) if name not in NOT_IN_PLAY]
    )


def event_versions(olympiad: int) -> dict[int, str]:
    """By event. The analyses that a copy shows are added, since they renew no version."""
    analyses = defaultdict(list)
    shown = Analysis.objects.filter(requester=Analysis.Requester.OFFICIAL)
    found = shown.filter(event__olympiad=olympiad).order_by("id")
    for event, *state in found.values_list("event", "id", "status", "applied"):
        analyses[event].append(state)
    tokens = Event.objects.filter(olympiad=olympiad).order_by("id").values_list("id", "token")
    return {event: digest(token, analyses[event]) for event, token in tokens}


def whole_version(olympiad: Olympiad | None) -> str:
    """Changes whenever any public page may have."""
    if olympiad is None or not olympiad.public:
        return "not public"
    with timezone.override(olympiad.time_zone):
        today = timezone.localdate()
    return digest(identity_of(olympiad), olympiad.token, today, event_versions(olympiad.pk))


def content_version(event: Event) -> str:
    """A hash of the event's rows and its players' public names.

    Anonymising or a new short name renews the version of every event. This tells which of them
    really changed, in a twentieth of the time that rendering them would take.
    """
    rows = [
        list(model._base_manager.filter(**{path: event.pk}).order_by("pk").values_list(*columns))
        for model, path, columns in _tables_of_an_event()
    ]
    equipment = Kit.objects.filter(olympiad=event.olympiad_id, game=event.game).order_by("pk")
    entrants = entrants_of(event, short=event.olympiad.short_names)
    return digest(rows, list(equipment.values_list()), entrants)


@cache
def _tables_of_an_event() -> list[tuple[Any, str, list[str]]]:
    """Every table whose rows are deleted with an event, so that a new one is never forgotten."""
    tables: list[tuple[Any, str]] = [(Event, "pk")]
    seen = {Event, Change}
    for model, path in tables:  # which grows
        for relation in model._meta.get_fields(include_hidden=True):
            child = relation.related_model
            owned = getattr(relation, "on_delete", None) is models.CASCADE
            if owned and not relation.field.null and child not in seen:
                seen.add(child)
                tables.append((child, f"{relation.field.name}__{path}"))
    return [(model, path, _columns(model)) for model, path in tables]


def _columns(model: Any) -> list[str]:
    return [one.attname for one in model._meta.concrete_fields if one.name not in NEVER_SHOWN]
