"""Finding or creating people by name, inside the caller's transaction."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.bulk import create_all, random_uuids, update_all
from tournaments.core.changes import renew_event_versions
from tournaments.core.errors import Refused
from tournaments.core.locks import check_not_confined
from tournaments.core.long_work import batches
from tournaments.core.permissions import Visitor
from tournaments.models import Event, Olympiad, Participant, Person
from tournaments.models.custom_fields import CustomValue
from tournaments.models.people import MAX_COUNTRY, PRIVATE, Distinct
from tournaments.models.schedule import SignUp
from tournaments.people.queries import known
from tournaments.people.services.short_names import (
    new_short_names,
    renew_short_names,
    save_short_names,
)
from tournaments.people.services.spellings import forget, remember
from tournaments.rules.labels import Label
from tournaments.rules.matching import Check, Doubt, Match, Matcher, Wanted
from tournaments.rules.name_parts import known_parts, marked_surname, parts_of
from tournaments.rules.names import MAX_NAME, exact, fold, labelled, tidy
from tournaments.rules.short_names import Named

Answer = int | Literal["new"] | None  # a candidate other than the match, or a new person
NEW: Literal["new"] = "new"
BATCH = 900


class Unclear(Refused):
    """The name fits several people equally."""


class Roster:
    """Matches names with the organiser's people, and collects the new ones to save together.

    With `asking`, similar names are questions, and those offered are people whom that visitor
    may see. With `event`, its entrants are the first candidates.
    """

    def __init__(
        self,
        olympiad: Olympiad,
        names: Collection[str],
        asking: Visitor | None = None,
        event: Event | None = None,
        ids: Collection[str] = (),
    ) -> None:
        check_not_confined()
        self.olympiad, self._asking = olympiad, asking is not None
        people = known.people_for(olympiad, names, self._asking)
        shown = set[int]()
        if asking:
            shown.update(known.olympiads_shown(asking, olympiad).values_list("pk", flat=True))
            if ids and len(names) <= known.FEW:
                people |= known.holders_of(olympiad, ids)
        self.known = {one.id: one for one in known.known_people(people, shown, event)}
        self.matcher = Matcher(self.known.values())
        self._labels = {
            exact(label) for one in self.known.values() for label in (one.label, *one.spellings)
        }
        self._participants: dict[int, Participant] = {}  # by person
        self._new: list[Participant] = []  # of new people
        self._used: dict[int, Participant] = {}  # by person
        self._changed: dict[int, Participant] = {}
        self._edited: dict[int, Person] = {}  # with a new surname or spelling
        self._distinct: list[tuple[int, Person]] = []
        self._resplit: list[Named] = []  # old and new readings of names whose surname changed
        self._renamed: list[Participant] | None = None
        self._numbers: dict[str, count] = {}
        self._uuids = random_uuids()

    def match(self, lines: Sequence[Wanted], correcting: bool = False) -> list[Match]:
        matches = self.matcher.match(lines, correcting, similar=self._asking)
        self._load({one.person for one in matches if one.person})
        return matches

    def participant(
        self, line: Wanted, match: Match, answer: Answer = None, event: Event | None = None
    ) -> Participant:
        """Returns the participant whom the line means. They are unsaved if they are new here.

        `event` is the one that they are being entered in.
        """
        check_length("club", tidy(line.club), MAX_NAME)
        check_length("country", tidy(line.country), MAX_COUNTRY)
        if answer and match.person and match.check == Check.REMEMBERED:
            self._forget(match.person, match.label)
        if isinstance(answer, int):
            participant = self._answered(line, match, answer, event)
        elif match.person and not answer:
            participant = self.of_person(match.person)
        elif match.needs_answer and answer != NEW:
            raise Unclear(self.question(match), "name")
        else:
            participant = self.add(match.label)
            self._distinct += [(who, participant.person) for who in match.candidates if answer]
        return participant

    def of_person(self, person: int) -> Participant:
        self._load({person})
        return self._used.setdefault(person, self._participants[person])

    def add(self, label: Label) -> Participant:
        """Returns a new person, with a number after the name if the label is taken."""
        if not fold(label.name):
            raise Refused(_("Give a name."), "name")
        check_length("name", label.name, MAX_NAME)
        suffix = label.mark
        stem = "" if suffix.isdigit() else suffix[:32]
        while exact(labelled(label.name, suffix)) in self._labels:
            suffix = f"{stem} {next(self._numbers.setdefault(exact(label.name), count(2)))}".strip()
        organiser, uuid = self.olympiad.organiser_id, next(self._uuids)
        person = Person(organiser_id=organiser, uuid=uuid, name=label.name, suffix=suffix).keyed()
        self._labels.add(exact(str(person)))
        self._new.append(Participant(olympiad=self.olympiad, person=person))
        return self._new[-1]

    def question(self, match: Match) -> str:
        """Says why a match that needs an answer is refused without one."""
        if match.doubt == Doubt.SEVERAL:
            message = _("“%(name)s” could be %(people)s. Write it as one of those.")
        else:
            message = _(
                "%(name)s is there twice. If they are two people, tell them apart, "
                "as in “%(name)s (2)”."
            )
        people = ", ".join(f"“{self.known[who].label}”" for who in match.candidates[:10])
        return message % {"name": match.label, "people": people}

    def fill(self, participant: Participant, line: Wanted) -> None:
        """Gives them the line's club, country and surname if they have none."""
        self.note_surname(participant, line.surname or marked_surname(line.text))
        club, country = tidy(line.club), tidy(line.country)
        gains = (club and not participant.club) or (country and not participant.country)
        if participant.pk and gains:
            self._changed[participant.pk] = participant
        participant.club = participant.club or club
        participant.country = participant.country or country

    def note_surname(self, participant: Participant, surname: str, replace: bool = False) -> bool:
        """Records a missing surname. Returns whether it improves on the guess from the name."""
        person = participant.person
        if not surname or fold(surname) == fold(person.surname) or person.anonymised:
            return False
        was = participant.named
        parts, before = parts_of(person.name, surname), parts_of(person.name, person.surname)
        if not parts.known or (person.pk and person.surname and not replace):
            return False
        person.given_name, person.surname = known_parts(person.name, surname)
        mistaken = fold(parts.surname) != fold(before.surname)
        if person.pk:
            self._edited[person.pk] = person
            self._resplit += [was, participant.named] if mistaken else []
        return mistaken or before.doubtful > parts.doubtful

    def prepare(self) -> None:
        """Does the slow part of `save` beforehand, without writing. Add nobody afterwards."""
        if not self._resplit:  # which must be saved first
            self._renamed = self._name_newcomers()

    def save(self, official: bool = True) -> None:
        """Whom an `official` names stays in the list if their registration is removed."""
        create_all(Person, [one.person for one in self._new])
        self._save_edited()
        renamed = self._name_newcomers() if self._renamed is None else self._renamed
        save_short_names(self.olympiad, renamed)
        if official:
            listed = {one.pk for one in self._used.values() if one.pk}
            keep_listed(self.olympiad, listed)
        create_all(Participant, self._newcomers())
        Distinct.objects.bulk_create(
            Distinct(first_id=first, second=second) for first, second in self._distinct
        )
        if self._changed:
            update_all(Participant, self._changed.values(), ["club", "country"])
            renew_event_versions(self.olympiad.events.all())

    def _answered(
        self, line: Wanted, match: Match, person: int, event: Event | None
    ) -> Participant:
        participant = self.of_person(person)
        if match.doubt != Doubt.TWICE:  # then nothing could tell the lines apart next time
            remember(participant.person, line._replace(text=str(match.label)), event)
            self._edited[person] = participant.person
        return participant

    def _forget(self, who: int, label: Label) -> None:
        self._load({who})
        person, spelt = self._participants[who].person, exact(str(label))
        if forget(person, lambda spelling: exact(spelling["label"]) == spelt):
            self._edited[who] = person
            if not any(exact(one.label) == spelt for one in self.known.values()):
                self._labels.discard(spelt)

    def _load(self, people: set[int]) -> None:
        for batch in batches((who for who in people if who not in self._participants), BATCH):
            here = self.olympiad.participants.filter(person__in=batch).select_related("person")
            self._participants |= {one.person_id: one for one in here}
            if elsewhere := [who for who in batch if who not in self._participants]:
                for person in Person.objects.filter(pk__in=elsewhere):
                    participant = Participant(olympiad=self.olympiad, person=person)
                    self._participants[person.pk] = participant

    def _newcomers(self) -> list[Participant]:
        return [one for one in (*self._used.values(), *self._new) if one.pk is None]

    def _name_newcomers(self) -> list[Participant]:
        new = self._newcomers()
        return new_short_names(self.olympiad, [one.named for one in new], new) if new else []

    def _save_edited(self) -> None:
        update_all(
            Person, self._edited.values(), ["given_name", "surname", "spellings", "former_names"]
        )
        if self._resplit:
            for olympiad in Olympiad.objects.filter(organiser=self.olympiad.organiser_id):
                renew_short_names(olympiad, self._resplit)


def only_registered(olympiad: Olympiad) -> dict[int, int]:
    """Returns, by participant, a sign-up whose removal may take them off the list."""
    new = Q(newcomer=True) | Q(new_partner=True)
    sign_ups = SignUp.objects.filter(new, entry__event__olympiad=olympiad)
    return dict(sign_ups.values_list("entry__members__participant", "pk"))


def keep_listed(olympiad: Olympiad, participants: Collection[int]) -> None:
    """From now on, removing their registration removes only the entry."""
    registered = only_registered(olympiad) if participants else {}
    for batch in batches((who for who in registered if who in participants), BATCH):
        sign_ups = SignUp.objects.filter(entry__members__participant__in=batch)
        sign_ups.update(newcomer=False, new_partner=False)


def roster_version(olympiad: Olympiad, event: Event | None) -> object:
    """Returns a value that changes with the people or the event, but not with its results.

    Without an event, it covers all of the olympiad's.
    """
    events = olympiad.events.filter(pk=event.pk) if event else olympiad.events.all()
    people = Person.objects.filter(organiser=olympiad.organiser_id).order_by("pk")
    listed = olympiad.participants.order_by("pk")
    values = CustomValue.objects.filter(field__olympiad=olympiad).order_by("pk")
    parts: list[QuerySet] = [
        Olympiad.objects.filter(pk=olympiad.pk).values_list("token"),
        events.values_list("rounds_token"),
        people.values_list("pk", "key", "name", "surname", *PRIVATE),
        people.exclude(spellings=[], former_names=[]).values_list(
            "pk", "spellings", "former_names"
        ),
        listed.values_list("pk", "country", "club", "short_name", "revision"),
        values.values_list("pk", "text"),
    ]
    return list(map(list, parts))


def check_length(field: str, value: str, most: int) -> None:
    if len(value) > most:
        message = _("“%(start)s…” is longer than %(most)d characters.")
        raise Refused(message % {"start": value[:30], "most": most}, field)
