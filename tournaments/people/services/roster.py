"""Finding or creating people by name, inside the caller's transaction."""

from collections.abc import Collection
from itertools import count

from django.utils.translation import gettext as _

from tournaments.core.bulk import create_all, random_uuids, update_all
from tournaments.core.changes import renew_event_versions
from tournaments.core.errors import Refused
from tournaments.core.locks import check_not_confined
from tournaments.models import Event, Olympiad, Participant, Person
from tournaments.models.people import PRIVATE
from tournaments.people.services.short_names import (
    new_short_names,
    renew_short_names,
    save_short_names,
)
from tournaments.rules.name_parts import known_parts, parts_of
from tournaments.rules.names import MAX_NAME, fold, labelled, tidy
from tournaments.rules.short_names import Named

FEW = 200  # beyond this many names, reading the whole list is quicker than asking for each


class Roster:
    """Maps names to participants. In one organiser's olympiads, the same name is one person."""

    def __init__(self, olympiad: Olympiad, names: Collection[str]) -> None:
        check_not_confined()
        self.olympiad = olympiad
        self._everyone = Person.objects.filter(organiser=olympiad.organiser_id)
        self._all_loaded = len(names) > FEW
        people = self._everyone
        if not self._all_loaded:
            people = people.filter(key__in=[fold(name) for name in names])
        self._people = {person.key: person for person in people}
        here = olympiad.participants.filter(person__in=people).select_related("person")
        self._participants = {participant.person.key: participant for participant in here}
        self._changed: dict[int, Participant] = {}
        self._surnamed: dict[int, Person] = {}
        self._resplit: list[Named] = []  # old and new readings of names whose surname changed
        self._renamed: list[Participant] | None = None
        self._uuids = random_uuids()

    def known(self, name: str) -> Participant | None:
        return self._participants.get(fold(name))

    def participant(
        self, name: str, club: str = "", country: str = "", namesake: bool = False
    ) -> Participant:
        """Returns the participant of that name, or with `namesake` a new, numbered one."""
        name, club, country = tidy(name), tidy(club), tidy(country)
        # A known name includes its suffix, so it may be longer than the limit for a new one.
        _check(name, club, country, MAX_NAME if namesake or not self.known(name) else len(name))
        suffix = self._free_suffix(name) if namesake else ""
        key = fold(labelled(name, suffix))
        if key not in self._people:
            organiser, uuid = self.olympiad.organiser_id, next(self._uuids)
            person = Person(organiser_id=organiser, uuid=uuid, name=name, suffix=suffix)
            self._people[key] = person.keyed()
        if key not in self._participants:
            self._participants[key] = Participant(olympiad=self.olympiad, person=self._people[key])
        participant = self._participants[key]
        gains_details = (club and not participant.club) or (country and not participant.country)
        if participant.pk and gains_details:
            self._changed[participant.pk] = participant
        participant.club = participant.club or club
        participant.country = participant.country or country
        return participant

    def note_surname(self, participant: Participant, surname: str, replace: bool = False) -> bool:
        """Records a missing surname. Returns whether it improves on the guess from the name."""
        person, was = participant.person, participant.named
        if fold(surname) in ("", fold(person.surname)) or person.anonymised:
            return False
        parts, before = parts_of(person.name, surname), parts_of(person.name, person.surname)
        if not parts.known or (person.pk and person.surname and not replace):
            return False
        person.given_name, person.surname = known_parts(person.name, surname)
        mistaken = fold(parts.surname) != fold(before.surname)
        if person.pk:
            self._surnamed[person.pk] = person
            self._resplit += [was, participant.named] if mistaken else []
        return mistaken or before.doubtful > parts.doubtful

    def prepare(self) -> None:
        """Does the slow part of `save` beforehand, without writing. Add nobody afterwards."""
        if not self._surnamed:  # which must be saved first
            self._renamed = self._name_newcomers()

    def save(self) -> None:
        create_all(Person, [p for p in self._people.values() if p.pk is None])
        self._save_surnames()
        renamed = self._name_newcomers() if self._renamed is None else self._renamed
        save_short_names(self.olympiad, renamed)
        create_all(Participant, self._newcomers())
        if self._changed:
            update_all(Participant, self._changed.values(), ["club", "country"])
            renew_event_versions(self.olympiad.events.all())

    def _newcomers(self) -> list[Participant]:
        return [one for one in self._participants.values() if one.pk is None]

    def _name_newcomers(self) -> list[Participant]:
        new = self._newcomers()
        return new_short_names(self.olympiad, [one.named for one in new], new) if new else []

    def _save_surnames(self) -> None:
        Person.objects.bulk_create(  # far quicker than `bulk_update`
            self._surnamed.values(),
            update_conflicts=True,
            update_fields=["given_name", "surname"],
            unique_fields=["id"],
        )
        if self._resplit:
            for olympiad in Olympiad.objects.filter(organiser=self.olympiad.organiser_id):
                renew_short_names(olympiad, self._resplit)

    def _free_suffix(self, name: str) -> str:
        if fold(name) not in self._people:
            return ""
        if not self._all_loaded:
            namesakes = self._everyone.filter(key__startswith=f"{fold(name)} (")
            self._people = {person.key: person for person in namesakes} | self._people
        return next(str(n) for n in count(2) if fold(labelled(name, str(n))) not in self._people)


def roster_version(olympiad: Olympiad, event: Event | None) -> object:
    """Returns a value that changes with the people or the event, but not with its results.

    Without an event, it covers all of the olympiad's.
    """
    events = olympiad.events.filter(pk=event.pk) if event else olympiad.events.all()
    people = Person.objects.filter(organiser=olympiad.organiser_id).order_by("pk")
    listed = olympiad.participants.order_by("pk")
    return (
        list(Olympiad.objects.filter(pk=olympiad.pk).values_list("token")),
        list(events.values_list("rounds_token")),
        list(people.values_list("pk", "key", "name", "surname", *PRIVATE)),
        list(listed.values_list("pk", "country", "club", "short_name", "revision")),
    )


def _check(name: str, club: str, country: str, longest_name: int) -> None:
    if not fold(name):
        raise Refused(_("Give a name."), "name")
    for field, value, most in (
        ("name", name, longest_name),
        ("club", club, MAX_NAME),
        ("country", country, 60),
    ):
        if len(value) > most:
            message = _("“%(start)s…” is longer than %(most)d characters.")
            raise Refused(message % {"start": value[:30], "most": most}, field)
