"""Registrations that wait for an official: who the person is, or whether to take their details."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, renew_event_versions
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, access_to, require
from tournaments.models import Entry, Event, Participant, User
from tournaments.models.front_desk import Booking
from tournaments.models.people import Distinct
from tournaments.models.schedule import SignUp
from tournaments.people.queries import known
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.people.queries.descriptions import descriptions
from tournaments.people.queries.merging import double_entries
from tournaments.people.services.details import FIELDS, Details, Edits, lacking, typed_details
from tournaments.people.services.merging import merge_unchecked
from tournaments.people.services.roster import NEW, keep_listed
from tournaments.rules.labels import Label
from tournaments.rules.matching import Matcher
from tournaments.rules.matching.choosing import differ_in_birth_or_id

ACCEPT, IGNORE = "accept", "ignore"


class Candidate(NamedTuple):
    answer: str  # the person's id
    name: str
    details: str


class Review(NamedTuple):
    entry: int
    name: str
    review: str
    details: str  # what was typed, or for a known person what is new
    candidates: list[Candidate]


def waiting_for_review(event: Event) -> QuerySet[SignUp]:
    return SignUp.objects.filter(entry__event=event).exclude(review="").order_by("entry")


def review_of(actor: User, sign_up: SignUp) -> Review:
    participant, details = _registered(sign_up), _typed(sign_up)
    candidates: list[Candidate] = []
    if sign_up.review == SignUp.Review.WHO:
        people = _candidates(actor, participant, details)
        found = descriptions(actor, participant.olympiad, people)
        for who, differs in people.items():
            label, words = found[who]
            warning = _("has another date of birth or id") * differs
            candidates.append(
                Candidate(str(who), label, " · ".join(filter(None, [warning, words])))
            )
    else:
        details = lacking(participant, details)
    words = _in_words(details, Right.FRONT_DESK in access_to(actor, participant).rights)
    return Review(sign_up.entry_id, str(participant), sign_up.review, words, candidates)


def decide(actor: User, entry: Entry, answer: str, right: Right = Right.RUN) -> None:
    """`answer` is "accept" or "ignore" for details, and otherwise "new" or a candidate's id."""
    with changing(actor, right, entry, beyond_event=True):
        sign_up = waiting_for_review(entry.event).filter(entry=entry).first()
        if sign_up is None:
            raise Conflict(_("This registration has been dealt with already."))
        participant = _registered(sign_up)
        together = Q(booking=sign_up.booking_id) if sign_up.booking_id else Q(pk=sign_up.pk)
        renew_event_versions(
            Event.objects.filter(entries__sign_up__in=SignUp.objects.filter(together))
        )
        SignUp.objects.filter(together).update(review="")
        if sign_up.review == SignUp.Review.DETAILS:
            _decide_details(actor, sign_up, participant, answer)
        else:
            _decide_who(actor, sign_up, participant, answer)


def _decide_details(actor: User, sign_up: SignUp, participant: Participant, answer: str) -> None:
    if answer not in (ACCEPT, IGNORE):
        raise Refused(_("Accept the details, or ignore them."), "answer")
    text = gettext_noop("Ignored the details in the registration of {0}.")
    if answer == ACCEPT:
        edits = Edits(actor, participant.olympiad, participant)
        edits.give(participant, _typed(sign_up))
        edits.save()
        if Booking.objects.filter(participant=participant).exists():
            keep_listed(participant.olympiad, [participant.pk])  # so that no link overwrites them
        text = gettext_noop("Accepted the details in the registration of {0}.")
    log(actor, sign_up.entry, text, participants=[participant.pk])


def _decide_who(actor: User, sign_up: SignUp, participant: Participant, answer: str) -> None:
    people = _candidates(actor, participant, _typed(sign_up))
    if answer == NEW:
        for first, second in (sorted((who, participant.person_id)) for who in people):
            Distinct.objects.get_or_create(first_id=first, second_id=second)
        text = gettext_noop("Accepted the registration of {0}, as someone new.")
        log(actor, sign_up.entry, text, participants=[participant.pk])
        return
    if answer not in map(str, people):
        raise Refused(_("Choose one of the people who are offered, or someone new."), "answer")
    if not sign_up.newcomer:  # they are more than this registration by now
        require(actor, Right.FRONT_DESK, participant)
    theirs = Participant.objects.filter(person=int(answer))
    kept = theirs.filter(olympiad=participant.olympiad).first() or theirs.latest("pk")
    if Right.RUN not in access_to(actor, sign_up.entry).rights:
        _check_unseated(actor, kept, participant)
    text = gettext_noop("Decided that a registration was that of {0}.")
    log(actor, sign_up.entry, text, participants=[participant.pk])
    merge_unchecked(actor, kept, participant, sign_up.entry.event)


def _check_unseated(actor: User, kept: Participant, other: Participant) -> None:
    """Reception may not remove an entry that is a part of any round."""
    for _stays, goes, draft in double_entries(actor, kept, other):
        if draft or goes.entry.seats.exists() or goes.entry.penalties.exists():
            message = _("This would change a round of %(event)s. Ask an owner to decide it.")
            raise Refused(message % {"event": goes.event}, "answer")


def _registered(sign_up: SignUp) -> Participant:
    if sign_up.booking:
        return sign_up.booking.participant
    members = Participant.objects.filter(memberships__entry=sign_up.entry_id)
    return members.select_related("person", "olympiad").earliest("memberships")


def booked_details(booking: Booking) -> Details:
    """Leaves out the values of custom fields that have since been renamed or changed."""
    custom = {
        field: text
        for field in asked_fields(booking.olympiad)
        if (text := booking.custom.get(field.name))
        and (field.kind != field.Kind.CHOICE or text in field.options)
    }
    return Details(booking.country, booking.club, booking.born, booking.contact, custom)


def _typed(sign_up: SignUp) -> Details:
    if sign_up.booking:
        return booked_details(sign_up.booking)
    custom = {value.field: value.text for value in sign_up.values.select_related("field")}
    return typed_details(sign_up, custom)


def _candidates(actor: User, participant: Participant, details: Details) -> dict[int, bool]:
    """Matches the registration again, as if the person that it made were not there.

    Returns whether each candidate has another date of birth or id.
    """
    olympiad, person = participant.olympiad, participant.person
    label = str(Label(person.name, "" if person.suffix.isdigit() else person.suffix))
    people = known.people_for(olympiad, [label], similar=True)
    people |= known.holders_of(olympiad, details.ids().values())
    shown = set(known.olympiads_shown(actor, olympiad).values_list("pk", flat=True))
    others = {one.id: one for one in known.known_people(people.exclude(pk=person.pk), shown)}
    matcher, line = Matcher(others.values()), details.wanted(label)
    [match] = matcher.match([line])
    likeliest = [match.person] if match.person else match.candidates
    found = [*likeliest, *matcher.namesakes(label)]
    return {who: differ_in_birth_or_id(line, others[who]) for who in found}


def _in_words(details: Details, private: bool) -> str:
    """Without `private`, it says that a private detail was given, but not what it is."""
    shown = details if private else details.public()
    values = {FIELDS[key].verbose_name: getattr(shown, key) for key in details.given()}
    values |= {field.name: shown.custom.get(field) for field in details.custom}
    return " · ".join(f"{name} {value}" if value else str(name) for name, value in values.items())
