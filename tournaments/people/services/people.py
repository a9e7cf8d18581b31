from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import (
    changing,
    fill,
    locked,
    log,
    renew_event_versions,
    renew_version,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.core.languages import in_english
from tournaments.core.permissions import Right, require
from tournaments.models import Event, Olympiad, Participant, Person, User
from tournaments.models.people import PRIVATE
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.people import details_for, editable
from tournaments.people.services.custom_fields import checked_values, set_values
from tournaments.people.services.details import Details
from tournaments.people.services.roster import Roster, keep_listed
from tournaments.people.services.short_names import renew_short_names
from tournaments.people.services.spellings import forget, remember
from tournaments.rules.matching import Reading, Wanted
from tournaments.rules.name_parts import holds_surname
from tournaments.rules.names import exact, fold, labelled, tidy
from tournaments.rules.short_names import Named

SHARED = ("name", "surname", "suffix", *PRIVATE)  # between the organiser's olympiads
LOCAL = ("country", "club")
EARLIEST_BIRTH = date(1900, 1, 1)


class Namesake(Refused):
    """The name is taken. Repeat the request with `namesake` to add a different person."""


def add_person(
    actor: User, olympiad: Olympiad, name: str, namesake: bool = False, **values: Any
) -> Participant:
    """Adds a participant, who may be known from another of the organiser's olympiads."""
    with changing(actor, Right.OWN, olympiad):
        custom = checked_values(olympiad.custom_fields.all(), values.pop("custom", {}))
        given = {field: value for field, value in values.items() if value}
        roster = Roster(olympiad, [name])
        participant = _added(roster, Details(**given, custom=custom).wanted(name), namesake)
        roster.fill(participant, Wanted(name))
        roster.save()
        set_values(participant, custom)
        if given:
            with changing_people(actor, participant) as everywhere:
                _apply(participant, given)
                everywhere.exclude(pk=participant.pk).update(revision=F("revision") + 1)
        log(actor, olympiad, gettext_noop("Added {0} to the list."), participants=[participant.pk])
    return participant


def _added(roster: Roster, line: Wanted, namesake: bool) -> Participant:
    [match] = roster.match([line])
    listed = roster.olympiad.participants.filter(person__in=match.people).first()
    # A name in another order is added, and then listed among the likely duplicates.
    if namesake or (listed and match.reading == Reading.ORDER):
        return roster.add(match.label)
    if listed:
        raise Namesake(_("%(name)s is already in the list.") % {"name": listed}, "name")
    if match.needs_answer:
        raise Namesake(roster.question(match), "name")
    return roster.participant(line, match)


def change_person(
    actor: User, participant: Participant, revision: int | None, **values: Any
) -> None:
    with changing_people(actor, participant) as everywhere:
        _change(actor, participant, everywhere, revision, values)
    participant.refresh_from_db(fields=["short_name"])


def correct_name(actor: User, participant: Participant, revision: int | None, name: str) -> None:
    """For the front desk, whose right does not reach the person's other olympiads."""
    require(actor, Right.FRONT_DESK, participant)
    with locked_people(actor, participant) as everywhere:
        if everywhere.count() > 1:
            message = _("They are in another list too, so an owner must do this, under People.")
            raise Refused(message, "name")
        _change(actor, participant, everywhere, revision, {"name": name})


def _change(
    actor: User,
    participant: Participant,
    everywhere: QuerySet[Participant],
    revision: int | None,
    values: dict[str, Any],
) -> None:
    current = editable_values(actor, participant)
    custom = checked_values(participant.olympiad.custom_fields.all(), values.pop("custom", {}))
    typed = {field: tidy(v) if isinstance(v, str) else v for field, v in values.items()}
    held = values_of([participant])[participant.pk]
    custom = {field: text for field, text in custom.items() if text != held.get(field, "")}
    changes = {field: value for field, value in typed.items() if value != current[field]}
    if not changes and not custom:
        return
    theirs = {field: current[field] for field in changes}
    shown = {_field_label(field): value for field, value in theirs.items()}
    shown |= {field.name: held.get(field, "") for field in custom}
    if revision != participant.revision:
        message = _("Someone else changed this person while you were editing: %(values)s.")
        words = "; ".join(f"{field}: {value or '–'}" for field, value in shown.items())
        raise Conflict(message % {"values": words}, theirs | {"revision": participant.revision})
    if participant.person.anonymised and (custom or changes.keys() != {"country"}):
        raise Refused(_("This person has been anonymised. Only their country can change."))
    _apply(participant, changes)
    set_values(participant, custom)
    keep_listed(participant.olympiad, [participant.pk])
    affected = everywhere if changes.keys() & SHARED else everywhere.filter(pk=participant.pk)
    affected.update(revision=F("revision") + 1)
    participant.revision += 1
    text = gettext_noop("Changed the details of {0}: {fields}.")
    with in_english():  # the log translates them when it is shown
        fields = ", ".join([*map(_field_label, theirs), *(field.name for field in custom)])
    log(actor, participant, text, participants=[participant.pk], fields=fields)


def forget_spelling(actor: User, participant: Participant, label: str) -> None:
    """Takes back an answer or what a merge taught, so that the name is asked about again."""
    with changing_people(actor, participant):
        person = participant.person
        if forget(person, lambda spelling: spelling["label"] == label):
            person.save(update_fields=["spellings", "former_names"])
            text = gettext_noop("Forgot another spelling of {0}.")
            log(actor, participant, text, participants=[participant.pk])


def remove_person(actor: User, participant: Participant) -> None:
    with changing_people(actor, participant):
        if participant.memberships.exists():
            raise Refused(_("This person is entered in an event. Remove their entries first."))
        if participant.title_places.exists():
            raise Refused(_("This person is in a title that has been awarded. Reopen it first."))
        if participant.payments.exists() or participant.payouts.exists():
            message = _(
                "Money has been recorded for this person, so they stay in the list. "
                "They can be merged or anonymised."
            )
            raise Refused(message)
        log(actor, participant, gettext_noop("Removed a person from the list."))
        delete_unused([participant.pk])


def participants_among(olympiad: Olympiad, chosen: Collection[int]) -> list[Participant]:
    people = olympiad.participants.select_related("person").in_bulk(set(chosen))
    if not chosen or people.keys() != set(chosen):
        raise Refused(_("Choose people from this list."), "participants")
    return [people[pk] for pk in dict.fromkeys(chosen)]


def editable_values(actor: User, participant: Participant) -> dict[str, Any]:
    return editable(participant, details_for(actor, [participant])[participant.pk])


@contextmanager
def changing_people(
    actor: User, participant: Participant, every_event: bool = False
) -> Iterator[QuerySet[Participant]]:
    """Like `changing`, for people, who may appear in several olympiads. Yields their participants.

    Renews those olympiads' versions and short names. Works even where medals are awarded.
    Events that they are not in stay cached, unless the change may reach text in `every_event`.
    """
    require(actor, Right.OWN, participant)
    with locked_people(actor, participant, every_event=every_event) as everywhere:
        yield everywhere


@contextmanager
def locked_people(
    actor: User | None, *rows: Participant, every_event: bool = False
) -> Iterator[QuerySet[Participant]]:
    """Is `changing_people` without the check of rights."""
    with locked(rows[0], actor=actor):
        everywhere = Participant.objects.filter(person__in=[row.person_id for row in rows])
        olympiads = Olympiad.objects.filter(pk__in=everywhere.values("olympiad"))
        for olympiad in olympiads:
            renew_version(olympiad)
        events = Event.objects.filter(olympiad__in=olympiads)
        if not every_event:
            events = events.filter(members__participant__in=everywhere)
        renew_event_versions(events)
        for row in rows:
            if not everywhere.filter(pk=row.pk).exists():
                raise Conflict(_("Someone has removed or merged this person in the meantime."))
            row.refresh_from_db()
        before = [row.named for row in rows]
        yield everywhere
        people = Person.objects.filter(pk__in=everywhere.values("person"))
        after = [Named(person.name, person.surname) for person in people]
        for olympiad in olympiads:
            renew_short_names(olympiad, before + after)


def delete_unused(participants: Sequence[int]) -> None:
    """Deletes participants with no entry or ledger line, and people left in no olympiad."""
    unused = Participant.objects.filter(pk__in=participants, memberships=None, title_places=None)
    unused = unused.filter(payments=None, payouts=None)
    people = list(unused.values_list("person_id", flat=True))
    unused.delete()
    Person.objects.filter(pk__in=people, participations=None).delete()


def check_birth(born: date | None) -> None:
    if born and not EARLIEST_BIRTH <= born <= timezone.localdate():
        raise Refused(_("A date of birth must be between 1900 and today."), "born")


def _apply(participant: Participant, changes: Mapping[str, Any]) -> None:
    person = participant.person
    old_name, old_suffix = person.name, person.suffix
    check_birth(changes.get("born"))
    fill(participant, {field: changes[field] for field in LOCAL if field in changes})
    if "name" in changes and not fold(changes["name"]):
        raise Refused(_("Give a name."), "name")
    fill(person, {field: changes[field] for field in SHARED if field in changes})
    taken = Person.objects.filter(organiser=person.organiser_id, key=person.keyed().key)
    if changes.get("surname") and not holds_surname(person.name, changes["surname"]):
        message = _("The surname must be a part of the name, with the same spelling.")
        raise Refused(message, "surname")
    if any(exact(str(other)) == exact(str(person)) for other in taken.exclude(pk=person.pk)):
        message = _(
            "That name is taken. Merge the two, or add a town or a club to tell them apart."
        )
        raise Refused(message, "suffix" if "suffix" in changes else "name")
    if fold(old_name) != fold(person.name):
        person.former_names = sorted({*person.former_names, old_name})
    elif old_suffix.isdigit() and person.suffix != old_suffix:  # files still have the number
        remember(person, Wanted(labelled(old_name, old_suffix)))
    person.given_at |= {field: participant.olympiad_id for field in PRIVATE if field in changes}
    person.save()
    participant.save(update_fields=LOCAL)


def _field_label(field: str) -> str:
    model = Person if field in SHARED else Participant
    return str(model._meta.get_field(field).verbose_name)  # type: ignore[union-attr]
