"""The front desk's decisions about registrations, in any of the olympiad's events."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.front_desk.queries.bookings import Wish
from tournaments.front_desk.queries.decisions import unpaired_in
from tournaments.front_desk.services.entering import enter_events
from tournaments.front_desk.services.partners import share
from tournaments.models import Entry, Olympiad, User
from tournaments.registration import reviews

ENTER, LEAVE = "enter", "leave"


def decide_person(actor: User, olympiad: Olympiad, entry_id: int, answer: str) -> None:
    require(actor, Right.FRONT_DESK, olympiad)
    with organiser_lock(olympiad):
        entry = Entry.objects.filter(event__olympiad=olympiad, pk=entry_id).first()
        if entry is None:
            raise Conflict(_("This registration has been dealt with already."))
        unpaired = unpaired_in(olympiad).filter(booking__sign_ups__entry=entry)
        theirs = list(unpaired.values_list("pk", flat=True))
        reviews.decide(actor, entry, answer, Right.FRONT_DESK)
        for booked in unpaired_in(olympiad).filter(pk__in=theirs):  # a merge may have paired them
            entries = booked.event.entries.filter(members__participant=booked.booking.participant)
            if now := entries.first():
                share(booked, now)


def decide_partner(actor: User, olympiad: Olympiad, booked_id: int, answer: str) -> None:
    """`answer` is "enter", to enter them as they asked, or "leave"."""
    require(actor, Right.FRONT_DESK, olympiad)
    with organiser_lock(olympiad):
        booked = unpaired_in(olympiad).filter(pk=booked_id).first()
        if booked is None:
            raise Conflict(_("This registration has been dealt with already."))
        if answer not in (ENTER, LEAVE):
            raise Refused(_("Enter them as they asked, or leave it as it is."), "answer")
        participant = booked.booking.participant
        if answer == ENTER:
            enter_events(actor, participant, {booked.event_id: Wish(booked.partner)})
        else:
            text = gettext_noop("Left {0} without the partner whom they had asked for.")
            log(actor, booked.event, text, participants=[participant.pk])
        unpaired_in(olympiad).filter(pk=booked_id).update(unpaired=False)
