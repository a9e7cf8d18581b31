"""Removing a person's name and details, while keeping their results."""

import uuid
from itertools import count

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.locks import organiser_lock
from tournaments.core.long_work import consistent_reads
from tournaments.core.permissions import Right, require
from tournaments.core.signals import person_anonymising
from tournaments.jobs.services.jobs import forget_jobs
from tournaments.models import Olympiad, Participant, Person, User
from tournaments.models.custom_fields import CustomValue
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import SignUp, SignUpValue
from tournaments.people.queries.leftovers import searches
from tournaments.people.services.people import changing_people
from tournaments.people.services.traces import Survey, Traces
from tournaments.rules.names import fold, labelled


def anonymise(actor: User, participant: Participant) -> None:
    """Applies to all the organiser's olympiads. The country is kept, for medal tables.

    Afterwards, `leftovers_of` lists the texts that were left for an owner to judge.
    """
    require(actor, Right.OWN, participant)
    with consistent_reads():  # a large olympiad takes many seconds to search
        survey = Traces(participant.person, _("Anonymous")).survey()
    with organiser_lock(participant.olympiad):
        traces = _anonymise(actor, participant, survey.still_true())
    participant.refresh_from_db()
    if traces:
        with consistent_reads():
            search = traces.leftovers()
        searches.set(participant.person.uuid.hex, search)


def _anonymise(actor: User, participant: Participant, survey: Survey) -> Traces | None:
    with changing_people(actor, participant, every_event=True) as everywhere:
        person = participant.person
        if person.anonymised:
            return None
        name = _("Anonymous")
        suffix = _free_number(person, name)
        traces = Traces(person, labelled(name, suffix))
        person_anonymising.send(Person, person=person)
        # Saved over the old row, so that every field that is not named here is emptied.
        Person(
            pk=person.pk,
            organiser_id=person.organiser_id,
            uuid=uuid.uuid4(),
            name=name,
            suffix=suffix,
            anonymised=True,
        ).keyed().save()
        everywhere.update(
            club="", short_name="", short_name_chosen=False, revision=F("revision") + 1
        )
        sign_ups = SignUp.objects.filter(entry__members__participant__person=person)
        sign_ups.update(born=None, contact="", club="", review="")
        SignUpValue.objects.filter(sign_up__in=sign_ups).delete()
        CustomValue.objects.filter(participant__person=person).delete()
        Booking.objects.filter(participant__person=person).delete()
        traces.remove(survey)
        forget_jobs(Olympiad.objects.filter(participants__person=person))
        for one in everywhere.select_related("olympiad"):
            log(actor, one, gettext_noop("Anonymised a person, now {0}."), participants=[one.pk])
    return traces


def _free_number(person: Person, name: str) -> str:
    alike = Person.objects.filter(organiser=person.organiser_id, key__startswith=fold(name))
    taken = set(alike.values_list("key", flat=True))
    return next(str(n) for n in count(1) if fold(labelled(name, str(n))) not in taken)
