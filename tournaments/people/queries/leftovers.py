"""Texts that may still name someone who has been anonymised, for an owner to judge.

The name is not kept. A text is recognised by a keyed hash of the whole of it, so the list also
finds the copy that the log makes when an owner edits that text.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from tournaments.core.cache import TemporaryValues
from tournaments.core.long_work import batches
from tournaments.models import Change, Participant, User
from tournaments.people.queries.free_text import (
    EDIT_ONLY,
    column_name,
    olympiad_lookup,
    owner_lookups,
    text_columns,
    with_texts_changed,
)
from tournaments.people.queries.people import owned_by

KEPT_DAYS = 7
# A `Search`, by the anonymised person's new UUID.
searches = TemporaryValues("leftovers", KEPT_DAYS * 24 * 60 * 60)

# By model: what to call a row, the page that has it, and the lookup of that page's id.
PLACES = {
    "olympiad": (_("General settings"), "olympiad-settings", "pk"),
    "event": (_("Event"), "event-settings", "pk"),
    "session": (_("Session"), "edit-session", "pk"),
    "kit": (_("Equipment"), "olympiad", "olympiad"),
    "group": (_("Group"), "group", "pk"),
    "title": (_("Title"), "title", "pk"),
    "customfield": (_("Custom field"), "custom-field", "pk"),
    "customvalue": (_("Someone's details"), "edit-person", "participant"),
    "participant": (_("Someone's club"), "edit-person", "pk"),
    "entry": (_("Team"), "manage-entry", "pk"),
    "penalty": (_("Penalty"), "manage-entry", "entry"),
    "signup": (_("Registration"), "registration", "entry__event"),
    "signupvalue": (_("Registration"), "registration", "sign_up__entry__event"),
    "bookedevent": (_("Registration"), "desk-person", "booking__participant"),
    "game": (_("Game record"), "match", "match"),
    "check": (_("Check of a result"), "match", "game__match"),
    "report": (_("Player's report"), "match", "match"),
    "extra": (_("Extra"), "extra", "pk"),
    "payment": (_("Note on a payment"), "person-account", "participant"),
    "booking": (_("Registration"), "edit-person", "participant"),
    "invitation": (_("Invitation"), "officials", "olympiad"),
    "change": (_("Log"), "olympiad-log", "olympiad"),
}


class Search(NamedTuple):
    rows: dict[str, dict[int, set[str]]]  # the columns, by model and row
    replacements: dict[str, str]  # by the hash of the text to replace
    last_change: int  # the log's latest entry at the time


class Leftover(NamedTuple):
    id: str
    place: str
    url: str
    texts: list[str]
    edited: bool  # since the search, so it may or may not name them now
    model: Any
    pk: int
    replaced: dict[str, Any]  # new values by column; empty if it can only be edited by hand

    @property
    def replaceable(self) -> bool:
        return bool(self.replaced)


class Leftovers(NamedTuple):
    listed: list[Leftover]
    elsewhere: bool  # there are more, in olympiads that the actor does not own


def text_hash(text: str) -> str:
    return salted_hmac("leftovers", text, algorithm="sha256").hexdigest()[:32]


def leftovers_of(actor: User, participant: Participant) -> Leftovers:
    search = searches.get(participant.person.uuid.hex)
    if search is None:
        return Leftovers([], False)
    owned = set(owned_by(actor, participant.olympiad).values_list("id", flat=True))
    listed, elsewhere = [], False
    for model, columns in text_columns():
        for row in _rows(participant, search, model, columns):
            if leftover := _leftover(search, model, columns, row):
                if row["its_olympiad"] in owned:
                    listed.append(leftover)
                else:
                    elsewhere = True
    return Leftovers(sorted(listed, key=lambda one: one.model is Change), elsewhere)


def _rows(
    participant: Participant, search: Search, model: Any, columns: list[models.Field]
) -> Iterator[dict[str, Any]]:
    theirs = participant.person.participations.values("olympiad")
    rows = model._base_manager.filter(**{f"{olympiad_lookup(model)}__in": theirs}).order_by("pk")
    lookups = {
        **owner_lookups(model),
        "its_olympiad": olympiad_lookup(model),
        "its_page": _place(model)[2],
    }
    names = [field.name for field in columns]
    rows = rows.values("pk", *names, **{key: models.F(path) for key, path in lookups.items()})
    for batch in batches(sorted(search.rows.get(model._meta.model_name, ())), 500):
        yield from rows.filter(pk__in=batch)
    if model is Change and search.replacements:
        yield from rows.filter(pk__gt=search.last_change).iterator()


def _leftover(
    search: Search, model: Any, columns: list[models.Field], row: dict[str, Any]
) -> Leftover | None:
    texts: list[str] = []

    def replace(_key: str, text: str) -> str:
        new = search.replacements.get(text_hash(text), text)
        kept = set(new.splitlines())
        texts.extend(line for line in text.splitlines() if line not in kept)
        return new

    name, replaced = model._meta.model_name, {}
    found_in = search.rows.get(name, {}).get(row["pk"], set())
    for field in columns:
        if field.name in found_in or model is Change:
            new = with_texts_changed(field.name, row[field.name], replace)
            if new != row[field.name] and column_name(field) not in EDIT_ONLY:
                replaced[field.name] = new[: field.max_length] if field.max_length else new
    edited = not texts
    if edited:
        texts = [row[column] for column in sorted(found_in) if isinstance(row[column], str)]
    if not (found_in or replaced):
        return None
    texts = list(dict.fromkeys(filter(None, texts)))
    place, url = str(_place(model)[0]), _url(model, row)
    return Leftover(f"{name}-{row['pk']}", place, url, texts, edited, model, row["pk"], replaced)


def _place(model: Any) -> tuple[Any, str, str]:
    otherwise = (model._meta.verbose_name, "olympiad", olympiad_lookup(model))
    return PLACES.get(model._meta.model_name, otherwise)


def _url(model: Any, row: dict[str, Any]) -> str:
    if model is Change and row["its_event"]:
        return reverse("log", args=[row["its_event"]])
    if model._meta.model_name == "kit":  # its pages belong to the events that play its game
        kit = model.objects.get(pk=row["pk"])
        if event := kit.olympiad.events.filter(game=kit.game).first():
            return reverse("kit", args=[event.pk, kit.pk])
    return reverse(_place(model)[1], args=[row["its_page"]])
