"""Giving people the details that a file, a form or a registration holds."""

import datetime
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from tournaments.core.bulk import create_all, update_all
from tournaments.core.changes import renew_event_versions, renew_version
from tournaments.models import Olympiad, Participant, Person, User
from tournaments.models.base import new_token
from tournaments.models.custom_fields import CustomField, CustomValue
from tournaments.models.people import PRIVATE
from tournaments.models.schedule import SignUp
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.people import private_details
from tournaments.rules.countries import same_country
from tournaments.rules.matching import Wanted, id_of

FIELDS: dict[str, Any] = {
    "country": Participant._meta.get_field("country"),
    "club": Participant._meta.get_field("club"),
    "born": Person._meta.get_field("born"),
    "contact": Person._meta.get_field("contact"),
}


class Details(NamedTuple):
    country: str = ""
    club: str = ""
    born: datetime.date | None = None
    contact: str = ""
    custom: Mapping[CustomField, str] = {}

    def given(self) -> dict[str, Any]:
        """Returns those that are filled, other than the custom ones."""
        return {key: value for key in FIELDS if (value := getattr(self, key))}

    def public(self) -> "Details":
        custom = {field: text for field, text in self.custom.items() if field.public}
        return Details(self.country, self.club, custom=custom)

    def ids(self) -> dict[CustomField, str]:
        return {f: text for f, text in self.custom.items() if text and f.kind == f.Kind.ID}

    def wanted(self, name: str, surname: str = "") -> Wanted:
        ids = frozenset(id_of(field.name, text) for field, text in self.ids().items())
        return Wanted(name, surname, self.born, ids, self.club, self.country)


def typed_details(sign_up: SignUp, custom: Mapping[CustomField, str]) -> Details:
    return Details(sign_up.country, sign_up.club, sign_up.born, sign_up.contact, custom)


def lacking(participant: Participant, details: Details) -> Details:
    """Returns those of the details that the participant has none of."""
    held = values_of([participant])[participant.pk] if any(details.custom.values()) else {}
    custom = {field: text for field, text in details.custom.items() if text and field not in held}
    usual = {
        key: value
        for key, value in details.given().items()
        if not getattr(participant.person if key in PRIVATE else participant, key)
    }
    return Details(**usual, custom=custom)


class Edits:
    """Collects changes to people's details, and saves them together. Empty ones are ignored.

    Without `only`, it reads all the olympiad's people at once.
    """

    def __init__(
        self, actor: User | None, olympiad: Olympiad, only: Participant | None = None
    ) -> None:
        self.actor, self.olympiad = actor, olympiad
        self._listed = olympiad.participants.filter(**({"pk": only.pk or 0} if only else {}))
        self.participants: dict[int, Participant] = {}
        self.people: dict[int, Person] = {}
        self._new_values: dict[tuple[int, int], CustomValue] = {}
        self._changed_values: dict[int, CustomValue] = {}

    def give(
        self, participant: Participant, details: Details, overwrite: bool = False
    ) -> tuple[str, str]:
        """Applies the details, and returns the changed ones as text: before and after."""
        if participant.person.anonymised:
            return "", ""
        changes = [
            *self._give_usual(participant, details, overwrite),
            *self._give_custom(participant, details, overwrite),
        ]
        if changes and participant.pk:
            participant.revision += 1
            self.participants[participant.pk] = participant
        before = ", ".join(f"{name} {old}" for name, old, _new in changes if old)
        return before, ", ".join(f"{name} {new}" for name, _old, new in changes)

    def _give_usual(self, participant: Participant, details: Details, overwrite: bool) -> Iterable:
        person = participant.person
        for key, value in details.given().items():
            row = person if key in PRIVATE else participant
            old = getattr(row, key)
            if old and not overwrite:
                continue
            if old and key in PRIVATE:
                old = getattr(self._readable.get(participant.pk), key, None)
            if old == value or (key == "country" and old and same_country(old, value)):
                continue
            setattr(row, key, value)
            if key in PRIVATE:
                person.given_at[key] = self.olympiad.pk
                self.people |= {person.pk: person} if person.pk else {}
            yield FIELDS[key].verbose_name, old, value

    def _give_custom(self, participant: Participant, details: Details, overwrite: bool) -> Iterable:
        for field, text in details.custom.items():
            new = CustomValue(field=field, participant=participant, text="")
            key = id(participant), field.pk  # a new participant has no id yet
            value = self._values.get((participant.pk, field.pk)) or self._new_values.get(key, new)
            if not text or text == value.text or (value.text and not overwrite):
                continue
            yield field.name, value.text, text
            value.text = text
            if value.pk:
                self._changed_values[value.pk] = value
            else:
                self._new_values[key] = value

    def save(self) -> None:
        """Save any new participants first."""
        update_all(Participant, self.participants.values(), ["country", "club", "revision"])
        update_all(Person, self.people.values(), [*PRIVATE, "given_at"])
        update_all(CustomValue, self._changed_values.values(), ["text"])
        create_all(CustomValue, list(self._new_values.values()))
        if self.people:  # a date of birth affects age groups in all the organiser's olympiads
            self.olympiad.organiser.olympiads.update(token=new_token())
        elif self._new_values or self._changed_values:  # and a value may define a group
            renew_version(self.olympiad)
        if self.participants:
            renew_event_versions(self.olympiad.events.all())

    @cached_property
    def _values(self) -> dict[tuple[int, int], CustomValue]:
        values = CustomValue.objects.filter(participant__in=self._listed)
        return {(one.participant_id, one.field_id): one for one in values}

    @cached_property
    def _readable(self) -> dict[int, Any]:
        return private_details(self.actor, self._listed) if self.actor else {}
