"""Whose a booking is, and when its link may change that person's details.

All of this runs inside the caller's transaction, which holds the organiser's lock.
"""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q

from tournaments.core.changes import renew_event_versions, renew_version
from tournaments.core.permissions import Access
from tournaments.front_desk.queries.bookings import (
    Typed,
    entries_of,
    held_by,
    in_play,
    is_newcomer,
    named_as_partner,
)
from tournaments.front_desk.services.booking_checks import DETAILS
from tournaments.models import Entry, Event, Member, Person, User
from tournaments.models.base import new_token
from tournaments.models.front_desk import Booking
from tournaments.models.people import PRIVATE
from tournaments.models.schedule import SignUp
from tournaments.people.queries.custom_fields import asked_fields, values_of
from tournaments.people.queries.people import given_here
from tournaments.people.services.custom_fields import set_values
from tournaments.people.services.details import Details, lacking
from tournaments.people.services.people import locked_people
from tournaments.people.services.short_names import renew_short_names
from tournaments.registration.newcomers import Listed, Registrant, remove_unneeded, without_traces
from tournaments.registration.reviews import booked_details

STORED = (*DETAILS, "custom")


def same_details(booking: Booking, typed: Typed) -> bool:
    return all(getattr(booking, key) == getattr(typed, key) for key in STORED)


def as_listed(booking: Booking) -> Listed:
    review = max(booking.sign_ups.values_list("review", flat=True), default="")
    return Listed(booking.participant, is_newcomer(booking), review)


def identify(access: Access, booking: Booking, typed: Typed, own: Sequence[Entry] = ()) -> Listed:
    """Saves the booking for the person whom the name means. `own` are the entries it has made."""
    _copy_details(typed, booking)
    # Someone who is in a pair may well be registering after their partner, so is no namesake.
    paired = Member.objects.filter(entry=OuterRef("entry")).exclude(pk=OuterRef("pk"))
    rivals = Member.objects.filter(
        ~Q(Exists(paired)) | Q(event__in=[entry.event_id for entry in own]), event__in=typed.events
    )
    if own:
        rivals = rivals.exclude(entry__in=own, participant=booking.participant_id)
    registrant = Registrant(booking.olympiad, booking.name, booked_details(booking))
    listed = registrant.save(rivals.order_by("event"), typed.namesake, access.short_names)
    booking.participant = listed.participant
    booking.save()
    if not listed.newcomer and named_as_partner(listed.participant) and _is_sole_claim(booking):
        _write_details(booking)
        return Listed(listed.participant, True, _details_review(booking))
    return listed


def revise(access: Access, booking: Booking, typed: Typed, was: Listed) -> Listed:
    """Saves the booking. A known person's new details wait for an official, as at first."""
    listed, renamed = was, booking.name != typed.name
    if renamed:
        listed = _rename(access, booking, typed, was)
    elif not same_details(booking, typed):
        _copy_details(typed, booking)
        if was.newcomer and _is_sole_claim(booking):
            _write_details(booking)
        if was.review != SignUp.Review.WHO:
            listed = was._replace(review=_details_review(booking))
    booking.save()
    booking.sign_ups.update(newcomer=listed.newcomer, review=listed.review)
    if renamed or listed.review != was.review:
        renew_event_versions(Event.objects.filter(pk__in=booking.sign_ups.values("entry__event")))
    return listed


def take_back_details(booking: Booking) -> None:
    """For a link that is cancelled or renamed, in case the person is someone else's by now."""
    if is_newcomer(booking) and booking.participant.bookings.exclude(pk=booking.pk).exists():
        forget_details(None, booking)


def forget_details(actor: User | None, booking: Booking) -> None:
    """Takes what a stranger typed off the person. Their latest other booking fills the gaps."""
    participant, typed = booking.participant, booked_details(booking)
    bookings = participant.bookings.exclude(pk=booking.pk).order_by("-pk")
    others = [booked_details(one) for one in bookings]
    with locked_people(actor, participant) as everywhere:
        person = participant.person
        for key, value in typed.given().items():
            row = person if key in PRIVATE else participant
            if (key not in PRIVATE or given_here(participant, key)) and getattr(row, key) == value:
                theirs = (getattr(one, key) for one in others if key in one.given())
                setattr(row, key, next(theirs, getattr(Details(), key)))
        held = values_of([participant])[participant.pk]
        for field, text in typed.custom.items():
            if held.get(field) == text:
                theirs = (one.custom[field] for one in others if field in one.custom)
                set_values(participant, {field: next(theirs, "")})
        person.save(update_fields=PRIVATE)
        participant.save(update_fields=["country", "club"])
        everywhere.update(revision=F("revision") + 1)


def _copy_details(typed: Typed, booking: Booking) -> None:
    for key in STORED:
        setattr(booking, key, getattr(typed, key))


def _rename(access: Access, booking: Booking, typed: Typed, was: Listed) -> Listed:
    """Moves the booking's own entries, with their places, to whomever the new name means."""
    old, own = was.participant, [one.entry for one in held_by(booking).values() if one.entry]
    goes = (
        was.newcomer
        and not old.memberships.exclude(entry__in=own).exists()
        and without_traces([old.pk], [booking.pk]).exists()
    )
    if goes and old.person.participations.count() == 1:
        # Otherwise the corrected name would be doubted, for resembling the mistaken one.
        unmatched = new_token()
        Person.objects.filter(pk=old.person_id).update(name=unmatched, key=unmatched, spellings=[])
    listed = identify(access, booking, typed, own)
    if listed.participant == old:
        return listed._replace(newcomer=was.newcomer)
    old.memberships.filter(entry__in=own).update(participant=listed.participant)
    booking.purchases.update(participant=listed.participant)
    if goes:
        remove_unneeded(booking.olympiad, [old.pk])
        renew_short_names(booking.olympiad, [old.named])
    return listed


def _is_sole_claim(booking: Booking) -> bool:
    """Whether nobody else has registered as this person, and no official has dealt with them."""
    participant = booking.participant
    dealt_with = in_play() | Q(checked_in=True) | Q(sign_up__booking=None)
    return not (
        participant.bookings.exclude(pk=booking.pk).exists()
        or participant.arrivals.exists()
        or entries_of(participant.pk).filter(dealt_with).exists()
    )


def _details_review(booking: Booking) -> str:
    has_more = any(lacking(booking.participant, booked_details(booking)))
    return SignUp.Review.DETAILS if has_more else ""


def _write_details(booking: Booking) -> None:
    """The private details of someone from another olympiad are left for an official."""
    olympiad, participant, details = booking.olympiad, booking.participant, booked_details(booking)
    person, held = participant.person, values_of([participant])[participant.pk]
    custom = {field: details.custom.get(field, "") for field in asked_fields(olympiad)}
    custom = {field: text for field, text in custom.items() if text != held.get(field, "")}
    set_values(participant, custom)
    born = person.born
    if person.participations.count() == 1:
        person.born, person.contact = details.born, details.contact
        person.given_at = {key: olympiad.pk for key in PRIVATE if getattr(details, key)}
        person.save(update_fields=[*PRIVATE, "given_at"])
    if custom or person.born != born:  # either may define a group
        renew_version(olympiad)
    if (participant.country, participant.club) != (details.country, details.club):
        renew_event_versions(olympiad.events.filter(members__participant=participant))
    participant.country, participant.club = details.country, details.club
    participant.revision += 1
    participant.save(update_fields=["country", "club", "revision"])
