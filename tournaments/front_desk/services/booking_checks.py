"""Checking what a visitor typed. No refusal here depends on who the person is."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.core.changes import fill
from tournaments.core.errors import Refused
from tournaments.core.money import check_payable
from tournaments.front_desk.queries.bookings import (
    Bought,
    Held,
    Item,
    Status,
    Typed,
    Wish,
    brought,
    extras_offered,
    held_by,
    is_paid_for,
)
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Event, Olympiad
from tournaments.models.fees import MAX_QUANTITY
from tournaments.models.front_desk import Booking
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.people.services.custom_fields import checked_values
from tournaments.people.services.details import FIELDS
from tournaments.people.services.people import check_birth
from tournaments.people.services.roster import check_length
from tournaments.registration.newcomers import TRACES
from tournaments.registration.queries import Places
from tournaments.registration.services import check_open
from tournaments.rules.money import MAX_AMOUNT
from tournaments.rules.names import MAX_NAME, exact, fold, tidy

MAX_EVENTS = 40
DETAILS = ("name", *FIELDS)


class Full(Refused):
    """An event has filled up since the visitor saw its price."""


def checked(programme: Programme, typed: Typed, booking: Booking | None = None) -> Typed:
    """Returns it as it will be stored."""
    olympiad, held = programme.olympiad, held_by(booking)
    typed = checked_details(olympiad, typed)
    check_events_chosen(programme, typed)
    if not typed.events:
        raise Refused(_("Tick at least one event."), "events")
    for pk, wish in typed.events.items():
        _check_wish(programme.places[pk], wish, held.get(pk))
    fixed = {pk: one for pk, one in held.items() if one.fixed}
    for pk, one in fixed.items():
        if pk not in typed.events or typed.events[pk].partner != one.booked.partner:
            message = _("This entry can now be changed only at the desk.")
            raise about(programme.places[pk].event, Refused(message))
    if booking and typed.name != booking.name and (fixed or _known_at_the_desk(booking)):
        raise Refused(_("The name can now be changed only at the desk."), "name")
    offered = {one.extra.pk: one for one in extras_offered(olympiad, booking)}
    if typed.extras.keys() - offered.keys():
        raise Refused(_("One of those extras is no longer on sale."), "extras")
    extras_fixed = bool(offered) and (bool(fixed) or is_paid_for(booking))
    for pk, offer in offered.items():
        _check_extra(olympiad, offer, typed.extras.get(pk), extras_fixed)
    return typed


def _known_at_the_desk(booking: Booking) -> bool:
    """A new name would leave their badge or their payments with the old one."""
    person = brought(booking)
    return person.exists() and not person.filter(**dict.fromkeys(TRACES)).exists()


def checked_details(olympiad: Olympiad, typed: Typed) -> Typed:
    row = Booking(key_hash="-")
    if not fold(typed.name):
        raise Refused(_("Give a name."), "name")
    fill(row, {key: getattr(typed, key) for key in DETAILS})
    check_birth(typed.born)
    custom = checked_values(asked_fields(olympiad), typed.custom)
    return replace(
        typed,
        **{key: getattr(row, key) for key in DETAILS},
        custom={field.name: text for field, text in custom.items() if text},
        events={pk: one._replace(partner=tidy(one.partner)) for pk, one in typed.events.items()},
    )


def check_events_chosen(programme: Programme, typed: Typed) -> None:
    if len(typed.events) > MAX_EVENTS:
        raise Refused(_("Tick at most %(most)d events.") % {"most": MAX_EVENTS}, "events")
    if typed.events.keys() - programme.places.keys():
        raise Refused(_("One of those events is no longer in the programme."), "events")
    for pk, wish in typed.events.items():
        try:
            check_length("events", wish.partner, MAX_NAME)
            if wish.partner and (
                not fold(wish.partner) or exact(wish.partner) == exact(typed.name)
            ):
                raise Refused(_("Give the partner's name, or leave it empty."))
        except Refused as refusal:
            raise about(programme.places[pk].event, refusal) from refusal


def about(event: Event, refusal: Refused) -> Refused:
    """Returns a refusal of the same kind that names the event and its field."""
    message = _("%(event)s: %(cause)s") % {"event": event, "cause": refusal.message}
    return type(refusal)(message, f"event_{event.pk}")


def _check_wish(places: Places, wish: Wish, now: Held | None) -> None:
    has_it = now is not None and now.status != Status.REMOVED
    if now and has_it and (now.fixed or wish.partner == now.booked.partner):
        return
    try:
        check_open(places)
        if places.must_wait and not (has_it or wish.may_wait):
            raise Full(_("It has just filled up. You can join its waiting list, or untick it."))
    except Refused as refusal:
        raise about(places.event, refusal) from refusal


def _check_extra(olympiad: Olympiad, offer: Bought, item: Item | None, fixed: bool) -> None:
    extra, amount = offer.extra, offer.price
    field, values = f"extra_{extra.pk}", {"extra": extra, "most": MAX_QUANTITY}
    if item and not 1 <= item.quantity <= MAX_QUANTITY:
        raise Refused(_("%(extra)s: choose up to %(most)d.") % values, field)
    if item and extra.price is None:
        if item.quantity > 1 or item.amount is None or not 0 < item.amount <= MAX_AMOUNT:
            raise Refused(_("%(extra)s: give an amount above zero, or none.") % values, field)
        check_payable(amount := item.amount, olympiad, field)
    quantity = item.quantity if item else 0
    if quantity > offer.quantity and not extra.on_sale:
        raise Refused(_("%(extra)s is no longer on sale.") % values, field)
    # They may have been handed over at the desk.
    if fixed and (quantity < offer.quantity or amount * quantity < offer.amount):
        raise Refused(_("%(extra)s can now be taken off only at the desk.") % values, field)
