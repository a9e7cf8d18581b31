"""Making, changing and dropping the entries of a booking, inside the caller's transaction."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from tournaments.core.changes import locked, log
from tournaments.core.errors import Refused
from tournaments.entries.services.entries import check_room
from tournaments.front_desk.queries.bookings import Held, named_as_partner
from tournaments.front_desk.services.booking_checks import about
from tournaments.front_desk.services.partners import Partner, share
from tournaments.models import Entry, Event, User
from tournaments.models.front_desk import BookedEvent, Booking
from tournaments.models.schedule import SignUp
from tournaments.people.services.spellings import forget_answers
from tournaments.registration.newcomers import Listed, brought_by
from tournaments.registration.queries import Places


class BookedEntries:
    """`loose` collects the partners who may have no reason left to be in the list."""

    def __init__(self, booking: Booking, official: User | None = None) -> None:
        self.booking, self.official = booking, official
        self.loose: set[int] = set()

    def add(self, places: Places, partner: str, listed: Listed) -> None:
        booking, event = self.booking, places.event
        booking.booked.filter(event=event).delete()
        booked = BookedEvent(
            booking=booking, event=event, partner=partner, waiting=places.must_wait
        )
        if entry := self._entry_in(event):
            share(booked, entry)
            return
        with locked(event, beyond_event=True):
            try:
                check_room(event, 1)
            except Refused as refusal:
                raise about(event, refusal) from refusal
            status = Entry.Status.WAITING if places.must_wait else Entry.Status.PLAYING
            entry = Entry.objects.create(event=event, status=status, checked_in=False)
            entry.members.create(participant=booking.participant, event=event)
            sign_up = SignUp(
                entry=entry, booking=booking, newcomer=listed.newcomer, review=listed.review
            )
            self._pair(booked, sign_up)
            log(None, event, gettext_noop("{0} registered."), entries=[entry.pk])

    def change_partner(self, event: Event, held: Held, partner: str) -> None:
        booked, entry = held.booked, held.entry
        booked.partner = partner
        if entry is None:
            if shared := self._entry_in(event):
                share(booked, shared)
            return
        with locked(event, beyond_event=True):
            self._release_partner(entry)
            self._pair(booked, SignUp.objects.get(entry=entry))
            entry.revision += 1
            entry.save(update_fields=["revision"])
            text = gettext_noop("{0} changed their partner.")
            log(None, event, text, participants=[self.booking.participant_id])

    def hand_over(self, leaving: Iterable[Held]) -> None:
        """Of these entries, one that another booking of the person has too becomes that one's."""
        for held in leaving:
            theirs = _booked_by([self.booking.participant_id], held.booked.event_id)
            if held.entry and (other := theirs.exclude(booking=self.booking).first()):
                if not (held.played or held.regrouped):
                    with locked(held.entry, actor=self.official, beyond_event=True):
                        self._release_partner(held.entry)
                        self._pair(other, SignUp.objects.get(entry=held.entry))
                SignUp.objects.filter(entry=held.entry).update(booking=other.booking_id)

    def drop(self, event: Event, held: Held) -> None:
        held.booked.delete()
        if held.entry is None:
            return
        with locked(event, actor=self.official, beyond_event=True):
            self._release_partner(held.entry)
            forget_answers(event, entries := Entry.objects.filter(pk=held.entry.pk))
            entries.delete()
            text = gettext_noop("{0} dropped out before checking in.")
            text = gettext_noop("Took {0} out of the event.") if self.official else text
            log(self.official, event, text, participants=[self.booking.participant_id])

    def _entry_in(self, event: Event) -> Entry | None:
        return event.entries.filter(members__participant=self.booking.participant_id).first()

    def _pair(self, booked: BookedEvent, sign_up: SignUp) -> None:
        """A partner who has another entry keeps it, until the desk decides."""
        partner = Partner(self.booking.olympiad, booked.partner) if booked.partner else None
        booked.unpaired = partner is not None and partner.entry_in(booked.event_id) is not None
        sign_up.partner, sign_up.new_partner = booked.partner, False
        if partner and not booked.unpaired:
            participant, is_new = partner.save(official=False)
            sign_up.new_partner = (
                is_new or participant.pk in self.loose or named_as_partner(participant)
            )
            sign_up.entry.members.create(participant=participant, event_id=booked.event_id)
            for theirs in _booked_by([participant.pk], booked.event_id):
                share(theirs, sign_up.entry)  # the pair may have been put together again
        sign_up.save()
        booked.save()

    def _release_partner(self, entry: Entry) -> None:
        """A partner who registered too is left without an entry, so the desk is asked."""
        own = self.booking.participant_id
        self.loose |= brought_by(Entry.objects.filter(pk=entry.pk)) - {own}
        partners = entry.members.exclude(participant=own)
        leaving = list(partners.values_list("participant", flat=True))
        _booked_by(leaving, entry.event_id).update(unpaired=True)
        partners.delete()


def _booked_by(participants: list[int], event: int) -> QuerySet[BookedEvent]:
    return BookedEvent.objects.filter(booking__participant__in=participants, event=event)
