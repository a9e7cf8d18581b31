"""Players entering an event themselves, and the organiser's waiting list."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, locked, log, revise
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Access, Right, Visitor, require
from tournaments.entries.services.entries import check_room
from tournaments.models import Entry, Event, Member, Participant, User
from tournaments.models.schedule import SignUp, SignUpValue
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.people.services.custom_fields import checked_values
from tournaments.people.services.details import FIELDS, Details, Edits, lacking, typed_details
from tournaments.people.services.people import Namesake, check_birth, delete_unused
from tournaments.people.services.roster import Roster
from tournaments.people.services.short_names import renew_short_names
from tournaments.people.services.spellings import forget_answers
from tournaments.registration.queries import Places, places_in, registered, waiting_list
from tournaments.rules.matching import Match, Wanted
from tournaments.rules.names import exact, tidy
from tournaments.schedule.queries import Clash, clashes_in

MAX_PER_MINUTE = 60
MAX_WAITING = 500
MAX_SIGN_UPS = 2000


@dataclass(frozen=True)
class Applicant:
    name: str
    country: str = ""
    club: str = ""
    born: date | None = None
    contact: str = ""
    namesake: bool = False  # somebody else has the same name
    custom: Mapping[str, str] = field(default_factory=dict)  # by the field's name


class Busy(Refused):
    """Too many people are registering. The same request will work in a minute."""


def set_registration(actor: User, event: Event, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.RUN, event):
        registration = places_in(event).registration
        if registration.pk is None:
            revision = registration.revision
        before, after = revise(registration, revision, settings)
        if before:
            log(actor, event, gettext_noop("Changed registration."), before=before, after=after)


def register(visitor: Visitor, event: Event, applicant: Applicant) -> tuple[Entry, list[Clash]]:
    """Enters the applicant, not checked in. A known person's details are not shown or changed."""
    access = require(visitor, Right.VIEW, event)
    _check_open(places_in(event))  # so that a flood of requests never takes the event's lock
    check_birth(applicant.born)
    sign_up = SignUp()
    fill(sign_up, {key: getattr(applicant, key) for key in FIELDS})
    with locked(event, beyond_event=True):
        places = places_in(event)
        _check_open(places)
        check_room(event, 1)
        custom = checked_values(asked_fields(event.olympiad), applicant.custom)
        details = typed_details(sign_up, custom)
        line, namesake = details.wanted(applicant.name), applicant.namesake
        roster = Roster(event.olympiad, [line.text], AnonymousUser(), ids=details.ids().values())
        [match] = roster.match([line])
        member = _sent_twice(event, match, sign_up, namesake)
        if member is None:
            participant = _participant(roster, line, match, namesake, sign_up, access)
            _list(roster, participant, line, details, sign_up)
            status = Entry.Status.WAITING if places.must_wait else Entry.Status.PLAYING
            sign_up.entry = Entry.objects.create(event=event, status=status, checked_in=False)
            sign_up.save()
            SignUpValue.objects.bulk_create(
                SignUpValue(sign_up=sign_up, field=key, text=text)
                for key, text in custom.items()
                if text
            )
            member = sign_up.entry.members.create(participant=participant, event=event)
            log(None, event, gettext_noop("{0} registered."), entries=[member.entry_id])
    # With short names on, typing a full name must not reveal which events a child is in.
    clashes = {} if access.short_names else clashes_in(event.olympiad, [member.participant_id])
    theirs = clashes.get(member.participant_id, [])
    return member.entry, [clash for clash in theirs if clash.involves(event)]


def promote(actor: User, entry: Entry) -> None:
    """Gives a place to `entry` if it is first on the waiting list. A repeat changes nothing."""
    with changing(actor, Right.RUN, entry):
        if entry.status == Entry.Status.PLAYING:
            return
        if entry != waiting_list(entry.event).first():
            raise Conflict(_("This entry is not first on the waiting list."))
        if places_in(entry.event).free == 0:
            raise Refused(_("Every place is taken. Allow more places, or remove an entry first."))
        check_room(entry.event, 0)
        entry.status = Entry.Status.PLAYING
        entry.revision += 1
        entry.save(update_fields=["status", "revision"])
        text = gettext_noop("Gave {0} a place from the waiting list.")
        log(actor, entry, text, entries=[entry.pk])


def remove_registrations(actor: User, event: Event, chosen: Collection[int]) -> int:
    """Removes registrations, and people who were listed only for them. Returns the count."""
    with changing(actor, Right.RUN, event, beyond_event=True):
        if not 0 < len(chosen) <= MAX_SIGN_UPS:
            raise Refused(_("Tick the registrations to remove."), "entries")
        entries = event.entries.filter(pk__in=registered(event).filter(pk__in=chosen))
        if entries.exclude(seats=None).exists():
            raise Refused(_("An entry that has been seated can be withdrawn, but not removed."))
        newcomers = Member.objects.filter(entry__in=entries, entry__sign_up__newcomer=True)
        participants = list(newcomers.values_list("participant_id", flat=True))
        count = entries.count()
        forget_answers(event, entries)
        entries.delete()
        delete_unused(participants)
        renew_short_names(event.olympiad)
        if count:
            log(actor, event, gettext_noop("Removed registrations: {count}."), count=count)
    return count


def _check_open(places: Places) -> None:
    if not places.open:
        raise Refused(_("Registration for this event is closed. Please ask at the desk."))
    sign_ups = SignUp.objects.filter(entry__event=places.event)
    if places.waiting >= MAX_WAITING or sign_ups.count() >= MAX_SIGN_UPS:
        raise Refused(_("This event can take no more registrations. Please ask at the desk."))
    if sign_ups.filter(at__range=_last(60)).count() >= MAX_PER_MINUTE:
        raise Busy(_("Many people are registering just now. Please try again in a minute."))


def _last(seconds: int) -> tuple[datetime, datetime]:
    """Leaves out times that lie ahead because the computer's clock was put back."""
    now, span = timezone.now(), timedelta(seconds=seconds)
    return now - span, now + span


def _sent_twice(event: Event, match: Match, sign_up: SignUp, namesake: bool) -> Member | None:
    """Finds the same registration in the last 30 s. Any longer would let people guess details."""
    recent = event.members.filter(
        entry__sign_up__at__range=_last(30),
        entry__sign_up__born=sign_up.born,
        entry__sign_up__contact=sign_up.contact,
    ).select_related("participant__person", "entry")
    for member in recent:
        person = member.participant.person
        theirs = str(person) if match.label.mark else person.name
        same = person.pk == match.person or exact(theirs) == exact(str(match.label))
        if same and (person.suffix or not namesake):
            return member
    return None


def _participant(
    roster: Roster, line: Wanted, match: Match, namesake: bool, sign_up: SignUp, access: Access
) -> Participant:
    """A visitor is never asked who they are: where it is unclear, an official decides later."""
    members = Member.objects.filter(event=access.event, participant__person=match.person)
    entered = match.person is not None and members.exists()
    if entered and not (namesake or access.short_names):
        message = _("%(name)s is already registered for this event.")
        raise Namesake(message % {"name": tidy(line.text)}, "name")
    if match.person and not (entered or namesake):
        return roster.of_person(match.person)
    if (match.doubt or entered) and not namesake:
        sign_up.review = SignUp.Review.WHO
    return roster.add(match.label)


def _list(
    roster: Roster, participant: Participant, line: Wanted, details: Details, sign_up: SignUp
) -> None:
    """Saves a newcomer with their details. Those of a known person wait for an official."""
    sign_up.newcomer = participant.pk is None
    is_known, edits = participant.person.pk is not None, Edits(None, roster.olympiad, participant)
    if sign_up.newcomer:
        roster.fill(participant, line)
        edits.give(participant, details._replace(born=None, contact="") if is_known else details)
        roster.save(official=False)
        edits.save()
    if is_known and any(lacking(participant, details)):
        sign_up.review = SignUp.Review.DETAILS
