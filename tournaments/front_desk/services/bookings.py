"""A visitor registers for several events at once, and changes or cancels that through a link.

Each change takes the organiser's lock, but renews only the events that it changes.
"""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log, reload
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, Visitor, require
from tournaments.front_desk.queries import bookings as queries
from tournaments.front_desk.queries.bookings import Status, Summary, Typed, held_by
from tournaments.front_desk.queries.programme import Programme
from tournaments.front_desk.services import booked_people as people
from tournaments.front_desk.services.booked_entries import BookedEntries
from tournaments.front_desk.services.booking_checks import about, checked, checked_details
from tournaments.front_desk.services.entering import take_out
from tournaments.models import Entry, Event, Olympiad, Participant, User
from tournaments.models.front_desk import Booking
from tournaments.registration.newcomers import Listed, remove_unneeded
from tournaments.registration.services import MAX_PER_MINUTE, Busy, last_seconds

MAX_BOOKINGS = 20_000
MAX_CHANGES = 100  # of one booking
RECENT_LOG = 5_000  # more lines than a minute's bookings can write
BOOKED = gettext_noop("{0} registered for events: {count}.")
CHANGED = gettext_noop("{0} changed their registration.")


def preview(
    visitor: Visitor, olympiad: Olympiad, typed: Typed, booking: Booking | None = None
) -> Summary:
    """Checks and prices what was typed, and saves nothing."""
    require(visitor, Right.VIEW, olympiad)
    programme = Programme(olympiad)
    return queries.summary(programme, checked(programme, typed, booking), booking)


def book(visitor: Visitor, olympiad: Olympiad, key: str, typed: Typed) -> Booking:
    """Enters the person for all the events or none. The same key again returns the same booking."""
    access = require(visitor, Right.VIEW, olympiad)
    if not re.fullmatch(queries.KEY_PATTERN, key):
        raise Refused(_("A key is 20 to 64 random letters, digits, “-” and “_”."), "key")
    if earlier := _sent_before(olympiad, key, typed):
        return earlier
    _check_flood(olympiad)  # so that a flood of requests never takes the lock
    checked(Programme(olympiad), typed)
    with organiser_lock(olympiad):
        reload(olympiad)
        if earlier := _sent_before(olympiad, key, typed):
            return earlier
        _check_flood(olympiad)
        if olympiad.bookings.count() >= MAX_BOOKINGS:
            raise Refused(_("No more registrations can be taken. Please ask at the desk."))
        programme = Programme(olympiad)
        typed = checked(programme, typed)
        booking = Booking(olympiad=olympiad, key_hash=queries.key_hash(key))
        listed = people.identify(access, booking, typed)
        _save_choices(programme, BookedEntries(booking), typed, listed)
        log(None, olympiad, BOOKED, participants=[booking.participant_id], count=len(typed.events))
    return booking


def change(visitor: Visitor, booking: Booking, revision: int | None, typed: Typed) -> None:
    """Makes the booking match what was typed. Sending that again changes nothing."""
    olympiad = booking.olympiad
    access = require(visitor, Right.VIEW, olympiad)
    _check_flood(olympiad)
    if _is_unchanged(booking, checked(Programme(olympiad), typed, booking)):
        return
    with organiser_lock(olympiad):
        reload(booking)
        programme = Programme(olympiad)
        typed = checked(programme, typed, booking)
        if _is_unchanged(booking, typed):
            return
        if revision != booking.revision:
            message = _("This registration was changed somewhere else while you were editing it.")
            raise Conflict(message, {"revision": booking.revision})
        if booking.revision > MAX_CHANGES:
            raise Refused(_("This has been changed too often. Please ask at the desk."))
        listed, entries = people.as_listed(booking), BookedEntries(booking)
        if renamed := booking.name != typed.name:
            people.take_back_details(booking)
        entries.hand_over(
            held for pk, held in held_by(booking).items() if renamed or pk not in typed.events
        )
        for pk, held in held_by(booking).items():
            if pk not in typed.events:
                entries.drop(programme.places[pk].event, held)
        booking.revision += 1
        listed = people.revise(access, booking, typed, listed)
        if renamed:  # an entry that the old name shared is now a new one
            checked(programme, typed, booking)
        _save_choices(programme, entries, typed, listed)
        remove_unneeded(olympiad, entries.loose)
        log(None, olympiad, CHANGED, participants=[booking.participant_id])


def cancel(visitor: Visitor, booking: Booking) -> None:
    olympiad = booking.olympiad
    require(visitor, Right.VIEW, olympiad)
    with organiser_lock(olympiad):
        reload(booking)
        has_extras = booking.purchases.exists() and queries.is_paid_for(booking)
        if has_extras or any(one.fixed for one in held_by(booking).values()):
            raise Refused(_("This registration can now be cancelled only at the desk."))
        own = {booking.participant_id} if queries.is_newcomer(booking) else set()
        people.take_back_details(booking)
        entries = BookedEntries(booking)
        entries.hand_over(held_by(booking).values())
        _delete(entries, gettext_noop("{0} cancelled their registration."))
        remove_unneeded(olympiad, own | entries.loose)


def cancel_at_the_desk(
    actor: User, participant: Participant, booking: int, not_theirs: bool = False
) -> list[Event] | None:
    """Returns the events that they have left, even if checked in, or None for no such booking."""
    require(actor, Right.FRONT_DESK, participant)
    with organiser_lock(participant.olympiad):
        reload(participant)
        if (found := participant.bookings.filter(pk=booking).first()) is None:
            return None
        theirs = Event.objects.filter(members__participant=participant).order_by("pk")
        before, entries = list(theirs), BookedEntries(found, actor)
        entries.hand_over(held_by(found).values())
        for one in held_by(found).values():
            if one.entry and (one.played or one.entry.status == Entry.Status.DISQUALIFIED):
                message = _("They have been seated or ruled on, so only the arbiter can do this.")
                raise about(one.booked.event, Refused(message))
            if one.regrouped:  # so that the others keep their place
                take_out(actor, participant, one.booked.event_id)
        text = gettext_noop("Cancelled a registration of {0}.")
        if not_theirs:
            text = gettext_noop("Cancelled a registration that was not made by {0}.")
            people.forget_details(actor, found)
        _delete(entries, text)
        remove_unneeded(participant.olympiad, entries.loose)
        after = set(theirs.all())
    return [event for event in before if event not in after]


def _delete(entries: BookedEntries, text: str) -> None:
    booking = entries.booking
    for one in held_by(booking).values():
        entries.drop(one.booked.event, one)
    booking.purchases.all().delete()
    Booking.objects.filter(pk=booking.pk).delete()
    log(entries.official, booking.olympiad, text, participants=[booking.participant_id])


def _sent_before(olympiad: Olympiad, key: str, typed: Typed) -> Booking | None:
    booking = queries.bookings_for(olympiad, [key]).get(key)
    if booking and booking.name != checked_details(olympiad, typed).name:
        raise Conflict(_("That key belongs to another registration."))
    return booking


def _check_flood(olympiad: Olympiad) -> None:
    """Counts the log, since cancelling a booking deletes it."""
    latest = olympiad.changes.filter(pk__in=olympiad.changes.values("pk")[:RECENT_LOG])
    recent = latest.filter(text__in=[BOOKED, CHANGED], at__range=last_seconds(60))
    if recent.count() >= MAX_PER_MINUTE:
        raise Busy(_("Many people are registering just now. Please try again in a minute."))


def _is_unchanged(booking: Booking, typed: Typed) -> bool:
    held = held_by(booking)
    return (
        people.same_details(booking, typed)
        and typed.extras == queries.typed_in(booking).extras
        and typed.events.keys() == held.keys()
        and all(one.booked.partner == typed.events[pk].partner for pk, one in held.items())
        and all(one.status != Status.REMOVED for one in held.values())
    )


def _save_choices(
    programme: Programme, entries: BookedEntries, typed: Typed, listed: Listed
) -> None:
    booking, held = entries.booking, held_by(entries.booking)
    for pk, wish in typed.events.items():
        places, now = programme.places[pk], held.get(pk)
        if now is None or now.status == Status.REMOVED:
            entries.add(places, wish.partner, listed)
        elif wish.partner != now.booked.partner:
            entries.change_partner(places.event, now, wish.partner)
    wanted = queries.bought(booking.olympiad, typed, booking)
    booking.purchases.exclude(extra__in=[one.extra for one in wanted]).delete()
    for extra, quantity, price in wanted:
        values = {"participant": booking.participant, "quantity": quantity, "price": price}
        booking.purchases.update_or_create(extra=extra, defaults=values)
