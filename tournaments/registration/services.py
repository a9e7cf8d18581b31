"""Players entering an event themselves, and the organiser's waiting list."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, locked, log, renew_event_versions, revise
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, Visitor, require
from tournaments.entries.services.entries import check_room
from tournaments.models import Entry, Event, Member, Olympiad, User
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import Registration, SignUp, SignUpValue
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.people.services.custom_fields import checked_values
from tournaments.people.services.details import FIELDS, typed_details
from tournaments.people.services.people import check_birth
from tournaments.people.services.spellings import forget_answers
from tournaments.registration.newcomers import Registrant, brought_by, remove_unneeded
from tournaments.registration.queries import (
    Places,
    places_by_event,
    places_in,
    registered,
    waiting_list,
)
from tournaments.rules.matching import Match
from tournaments.rules.names import exact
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
    check_open(places_in(event))  # so that a flood of requests never takes the event's lock
    check_birth(applicant.born)
    sign_up = SignUp()
    fill(sign_up, {key: getattr(applicant, key) for key in FIELDS})
    with locked(event, beyond_event=True):
        places = places_in(event)
        check_open(places)
        check_room(event, 1)
        custom = checked_values(asked_fields(event.olympiad), applicant.custom)
        registrant = Registrant(event.olympiad, applicant.name, typed_details(sign_up, custom))
        member = _sent_twice(event, registrant.match, sign_up, applicant.namesake)
        if member is None:
            participant, sign_up.newcomer, sign_up.review = registrant.save(
                event.members.all(), applicant.namesake, access.short_names
            )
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


def open_all(actor: User, olympiad: Olympiad, open_: bool) -> int:
    """Opens registration for every event that has not started, or closes it. Returns the count."""
    require(actor, Right.FRONT_DESK, olympiad)
    with organiser_lock(olympiad):
        changed = [
            one.registration
            for one in places_by_event(olympiad).values()
            if one.registration.open != open_ and not one.too_late
        ]
        Registration.objects.bulk_create(one for one in changed if one.pk is None)
        events = olympiad.events.filter(pk__in=[one.event_id for one in changed])
        Registration.objects.filter(event__in=events).update(open=open_, revision=F("revision") + 1)
        renew_event_versions(events)
        if changed:
            text = gettext_noop("Closed registration for events: {count}.")
            text = gettext_noop("Opened registration for events: {count}.") if open_ else text
            log(actor, olympiad, text, count=len(changed))
    return len(changed)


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
        participants, count = brought_by(entries), entries.count()
        bookings = Booking.objects.filter(sign_ups__entry__in=entries).values_list("pk", flat=True)
        theirs = list(bookings)
        forget_answers(event, entries)
        entries.delete()
        remove_unneeded(event.olympiad, participants, theirs)
        if count:
            log(actor, event, gettext_noop("Removed registrations: {count}."), count=count)
    return count


def check_open(places: Places) -> None:
    if not places.open:
        raise Refused(_("Registration for this event is closed. Please ask at the desk."))
    sign_ups = SignUp.objects.filter(entry__event=places.event)
    if places.waiting >= MAX_WAITING or sign_ups.count() >= MAX_SIGN_UPS:
        raise Refused(_("This event can take no more registrations. Please ask at the desk."))
    if sign_ups.filter(at__range=last_seconds(60)).count() >= MAX_PER_MINUTE:
        raise Busy(_("Many people are registering just now. Please try again in a minute."))


def last_seconds(seconds: int) -> tuple[datetime, datetime]:
    """Leaves out times that lie ahead because the computer's clock was put back."""
    now, span = timezone.now(), timedelta(seconds=seconds)
    return now - span, now + span


def _sent_twice(event: Event, match: Match, sign_up: SignUp, namesake: bool) -> Member | None:
    """Finds the same registration in the last 30 s. Any longer would let people guess details."""
    recent = event.members.filter(
        entry__sign_up__at__range=last_seconds(30),
        entry__sign_up__booking=None,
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
