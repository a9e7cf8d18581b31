"""Merging duplicate people, or marking two people as different."""

from django.db import IntegrityError, models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, require
from tournaments.models import Change, Event, Participant, Person, User
from tournaments.models.people import PRIVATE, Distinct
from tournaments.models.schedule import SignUp
from tournaments.people.queries.merging import double_entries, title_warnings
from tournaments.people.queries.people import known_to
from tournaments.people.services.double_entries import remove_double_entry
from tournaments.people.services.people import LOCAL, locked_people
from tournaments.people.services.spellings import remember_merged


def merge_people(actor: User, kept: Participant, other: Participant) -> list[str]:
    """Moves `other`'s entries to `kept`, and fills in the details that `kept` lacks.

    Returns what the owner has yet to do, as sentences.
    """
    _check_pair(kept, other)
    for row in (other, kept):
        require(actor, Right.OWN, row)
    return merge_unchecked(actor, kept, other)


def merge_unchecked(
    actor: User, kept: Participant, other: Participant, event: Event | None = None
) -> list[str]:
    """The caller has checked the actor's rights. `event` is as for `remember`."""
    with locked_people(actor, kept, other) as everywhere:
        _check_pair(kept, other)
        warnings = title_warnings(actor, kept, other)
        for double in double_entries(actor, kept, other):
            remove_double_entry(actor, double)
        person, gone = kept.person, other.person
        remember_merged(person, gone, event)
        stays = {one.olympiad_id: one for one in person.participations.all()}
        for leaves in gone.participations.all():
            if leaves.olympiad_id in stays:
                _merge_participants(stays[leaves.olympiad_id], leaves)
            text = gettext_noop("Merged a duplicate into {0}.")
            log(actor, leaves, text, participants=[stays.get(leaves.olympiad_id, leaves).pk])
        _merge_persons(person, gone)
        # They are now more than a sign-up, so removing one must not remove them.
        sign_ups = SignUp.objects.filter(entry__members__participant__person=person)
        sign_ups.update(newcomer=False, new_partner=False)
        sign_ups.filter(review=SignUp.Review.WHO).update(review="")
        everywhere.update(revision=models.F("revision") + 1)
    kept.refresh_from_db()
    return warnings


def tell_apart(actor: User, one: Participant, other: Participant) -> None:
    """Stops the warning that these two may be the same person."""
    require(actor, Right.OWN, other)
    with changing(actor, Right.OWN, one):
        _check_pair(one, other)
        first, second = sorted((one.person_id, other.person_id))
        Distinct.objects.get_or_create(first_id=first, second_id=second)


def other_person(actor: User, participant: Participant, pk: int | None) -> Participant:
    """Returns the participant `pk`, from any of the organiser's olympiads that the actor owns."""
    known = known_to(actor, participant.olympiad)
    other = known.select_related("person", "olympiad").filter(pk=pk or 0).first()
    if other is None:
        raise Refused(_("That person is not in the list, or has just been merged."), "other")
    return other


def _check_pair(one: Participant, other: Participant) -> None:
    if one.person_id == other.person_id or one.person.organiser_id != other.person.organiser_id:
        raise Refused(_("Choose another person from the list."), "other")
    if one.person.anonymised or other.person.anonymised:
        raise Refused(_("Someone who has been anonymised cannot be merged."), "other")


def _merge_participants(stays: Participant, leaves: Participant) -> None:
    for field in LOCAL:
        setattr(stays, field, getattr(stays, field) or getattr(leaves, field))
    if leaves.short_name_chosen and not stays.short_name_chosen:
        stays.short_name, stays.short_name_chosen = leaves.short_name, True
    stays.save(update_fields=[*LOCAL, "short_name", "short_name_chosen"])
    lines = Change.objects.filter(olympiad=stays.olympiad_id).exclude(participants=[])
    for line, named in list(lines.values_list("id", "participants")):
        if leaves.pk in named:
            renamed = [stays.pk if pk == leaves.pk else pk for pk in named]
            Change.objects.filter(pk=line).update(participants=renamed)
    _replace_row(leaves, stays)


def _merge_persons(person: Person, gone: Person) -> None:
    for field in PRIVATE:
        if getattr(gone, field) and not getattr(person, field):
            setattr(person, field, getattr(gone, field))
            person.given_at[field] = gone.given_at.get(field)
    person.former_names = sorted({*person.former_names, *gone.former_names, gone.name})
    person.surname = person.surname or gone.surname
    person.keyed().save()
    _replace_row(gone, person)


def _replace_row(old: models.Model, new: models.Model) -> None:
    """Points every foreign key at `new` and deletes `old`. Rows that `new` already has are kept."""
    relations = old._meta.get_fields(include_hidden=True)  # with those of many-to-many tables
    for key in (one.field for one in relations if isinstance(one, models.ManyToOneRel)):
        rows = key.model._base_manager
        for pk in list(rows.filter(**{key.name: old}).values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=pk).update(**{key.name: new})
            except IntegrityError:
                rows.filter(pk=pk).delete()
    type(old)._base_manager.filter(pk=old.pk).delete()
