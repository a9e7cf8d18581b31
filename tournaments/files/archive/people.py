"""Adding an archive's people to the organiser's list.

They are first written under a stand-in organiser, as they will be once matched, so that the last
step of the import has little to do.
"""

from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.fields import TextField
from django.db.models.functions import Cast, Concat

from tournaments.core.bulk import insert_all, update_all
from tournaments.core.long_work import batches
from tournaments.models import Olympiad, Person, User
from tournaments.models.base import new_token
from tournaments.models.people import PRIVATE
from tournaments.people.services.short_names import renew_short_names
from tournaments.rules.names import exact

FIELDS = [
    field.name for field in Person._meta.concrete_fields if field.name not in ("id", "organiser")
]
GAINED = [*PRIVATE, "given_at", "former_names", "spellings", "given_name", "surname"]
BATCH = 200


class MatchedPeople:
    """A person with a known UUID keeps their details and gains missing ones. Others are new."""

    def __init__(self, organiser: User, olympiad: Olympiad, rows: list) -> None:
        self.organiser, self.olympiad = organiser, olympiad
        self.people: list[Person] = []  # in the archive's order
        self._filled: list[Person] = []
        self._surnamed = False
        self._seen = self._listed()
        known = {person.uuid: person for person in organiser.people.all()}
        taken = {exact(str(person)) for person in known.values()}
        new = [Person(**row._asdict()).keyed() for row in rows]
        wanted = {exact(str(person)) for person in new if person.uuid not in known}
        self._keys = {person.key for person in new if person.uuid not in known}
        for theirs in new:
            person = known.get(theirs.uuid, theirs)
            if person is theirs:
                person.given_at = {key: olympiad.pk for key in PRIVATE if getattr(person, key)}
                _tell_apart(person, taken, wanted)
            else:
                self._fill(person, theirs)
            self.people.append(person)

    def inserting(self, ids: list[int]) -> Iterator[None]:
        """Writes the stand-in's copies, and adds their ids to `ids`."""
        for batch in batches(self.people, BATCH):
            rows = ([self.olympiad.organiser_id, *self._values(one)] for one in batch)
            ids += insert_all(Person, ["organiser", *FIELDS], rows)
            yield

    def rewriting(self, ids: list[int]) -> Iterator[None]:
        """Replaces the copies that an outdated match wrote."""
        # Two of them may exchange names. No real key has a capital.
        self.olympiad.organiser.people.update(key=Concat(Value("X"), Cast("id", TextField())))
        for batch in batches(zip(ids, self.people, strict=True), BATCH):
            copies = [copy(one) for _pk, one in batch]
            for one, (pk, _original) in zip(copies, batch, strict=True):
                one.pk, one.organiser_id = pk, self.olympiad.organiser_id
            update_all(Person, copies, FIELDS)
            yield

    def is_outdated(self) -> bool:
        """Whether one of these people, or a namesake, has changed in the organiser's list."""
        changed = self._seen ^ self._listed()
        if not changed:
            return False
        uuids = {one.uuid for one in self.people}
        keys = self._keys | {one.key for one in self.people}
        return any(row.uuid in uuids or row.key in keys for row in changed)

    def hand_over(self) -> None:
        """Call this with the organiser's lock held, and only if the match is not outdated."""
        stand_in = self.olympiad.organiser
        copies, own = stand_in.people, self.organiser.people
        copies.filter(~Exists(own.filter(uuid=OuterRef("uuid")))).update(organiser=self.organiser)
        original = own.filter(uuid=Subquery(_uuid_of(OuterRef(OuterRef("person")))))
        repeated = self.olympiad.participants.filter(person__in=copies.all())
        repeated.update(person=Subquery(original.values("pk")))
        with connection.cursor() as cursor:  # nothing links to them, and `delete` would load each
            table = Person._meta.db_table
            cursor.execute(f"DELETE FROM {table} WHERE organiser_id = %s", [stand_in.pk])
        update_all(Person, self._filled, GAINED)
        for other in self.organiser.olympiads.all() if self._surnamed else ():
            renew_short_names(other)
        if self._filled:
            self.organiser.olympiads.update(token=new_token())

    def _fill(self, person: Person, theirs: Person) -> None:
        gaps = [key for key in PRIVATE if getattr(theirs, key) and not getattr(person, key)]
        for key in gaps:
            setattr(person, key, getattr(theirs, key))
            person.given_at[key] = self.olympiad.pk
        # Anonymising looks for every name that the imported records may hold.
        names = {*person.former_names, *theirs.former_names, theirs.name} - {person.name}
        # Without the surname, a short name that hid it in the archive could show it here.
        gains_surname = theirs.surname and not person.surname
        if gains_surname:
            person.surname, self._surnamed = theirs.surname, True
            person.keyed()
        spellings = [one for one in theirs.spellings if one not in person.spellings]
        if gaps or gains_surname or spellings or names - set(person.former_names):
            person.former_names, person.spellings = sorted(names), person.spellings + spellings
            self._filled.append(person)

    def _listed(self) -> set[Any]:
        in_json = ("given_at", "former_names", "spellings")
        texts = {f"{name}_text": Cast(name, TextField()) for name in in_json}
        plain = [name for name in FIELDS if f"{name}_text" not in texts]
        people = self.organiser.people.annotate(**texts)
        return set(people.values_list("pk", *plain, *texts, named=True))

    @staticmethod
    def _values(person: Person) -> list:
        return [getattr(person, name) for name in FIELDS]


def _uuid_of(person: OuterRef) -> Any:
    return Person.objects.filter(pk=person).values("uuid")


def _tell_apart(person: Person, taken: set[str], wanted: set[str]) -> None:
    """Adds a number to a name that is taken, avoiding the names of others in the archive."""
    if exact(str(person)) in taken:
        stem = "" if person.suffix.isdigit() else person.suffix[:32]
        for number in count(2):
            person.suffix = f"{stem} {number}".strip()
            if (label := exact(str(person.keyed()))) not in taken and label not in wanted:
                break
    taken.add(exact(str(person)))
