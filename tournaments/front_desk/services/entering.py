"""Reception adds people, enters them in events and takes them out again."""

from collections.abc import Mapping

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import locked, log, reload
from tournaments.core.errors import Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.entries.services.entries import check_room, log_entered
from tournaments.front_desk.queries.bookings import Typed, Wish, in_play
from tournaments.front_desk.queries.check_in import is_over
from tournaments.front_desk.queries.programme import Programme
from tournaments.front_desk.services.booking_checks import (
    about,
    check_events_chosen,
    checked_details,
)
from tournaments.front_desk.services.partners import Partner
from tournaments.models import Entry, Olympiad, Participant, User
from tournaments.models.front_desk import BookedEvent
from tournaments.models.schedule import SignUp
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.people.services.custom_fields import checked_values
from tournaments.people.services.details import Details, Edits
from tournaments.people.services.people import Namesake
from tournaments.people.services.roster import Roster, keep_listed
from tournaments.people.services.spellings import forget_answers
from tournaments.registration.queries import Places
from tournaments.schedule.queries import EXPECTED


class AlreadyListed(Namesake):
    """Someone in the list has that name, or a similar one."""

    def __init__(self, listed: Participant) -> None:
        super().__init__(_("%(name)s is already in the list.") % {"name": listed}, "name")
        self.listed = listed


def add_walk_in(actor: User, olympiad: Olympiad, typed: Typed) -> Participant:
    """Adds a person, who may be known from another olympiad, and enters them for the events."""
    require(actor, Right.FRONT_DESK, olympiad)
    typed = checked_details(olympiad, typed)
    with organiser_lock(olympiad):
        custom = checked_values(asked_fields(olympiad), typed.custom)
        details = Details(typed.country, typed.club, typed.born, typed.contact, custom)
        roster, line = Roster(olympiad, [typed.name], actor), details.wanted(typed.name)
        [match] = roster.match([line])
        if not typed.namesake:
            if listed := olympiad.participants.filter(person__in=match.people).first():
                raise AlreadyListed(listed)
            if match.needs_answer:
                raise Namesake(roster.question(match), "name")
        participant = roster.add(match.label) if typed.namesake else roster.participant(line, match)
        roster.fill(participant, line)
        edits = Edits(actor, olympiad, participant)
        edits.give(participant, details)
        edits.give(participant, Details(contact=typed.contact), overwrite=True)  # it is the latest
        roster.save()
        edits.save()
        log(actor, olympiad, gettext_noop("Added {0} to the list."), participants=[participant.pk])
        enter_events(actor, participant, typed.events)
    return participant


def enter_events(actor: User, participant: Participant, events: Mapping[int, Wish]) -> None:
    """Enters them for all the events or none, whether or not registration is open.

    A full event puts them on its waiting list. Two who are each entered alone become a pair.
    """
    require(actor, Right.FRONT_DESK, participant)
    olympiad = participant.olympiad
    with organiser_lock(olympiad):
        reload(participant)
        programme = Programme(olympiad)
        check_events_chosen(programme, Typed(str(participant), events=events))
        for pk, wish in events.items():
            places = programme.places[pk]
            try:
                _enter(actor, participant, places, wish.partner)
            except Refused as refusal:
                raise about(places.event, refusal) from refusal


def take_out(actor: User, participant: Participant, event_id: int) -> None:
    """Takes them out of an event that they have not been seated in. A partner stays entered."""
    require(actor, Right.FRONT_DESK, participant)
    with organiser_lock(participant.olympiad):
        entry = Entry.objects.filter(event=event_id, members__participant=participant).first()
        if entry is None:
            return
        with locked(entry.event, actor=actor, beyond_event=True):
            _check_unseated(entry, participant)
            text = gettext_noop("Took {0} out of the event.")
            log(actor, entry.event, text, participants=[participant.pk])
            booked = BookedEvent.objects.filter(booking__participant=participant, event=event_id)
            booked.update(unpaired=False)
            _leave(entry, participant)


def _enter(actor: User, participant: Participant, places: Places, name: str) -> None:
    event = places.event
    entry = event.entries.filter(members__participant=participant).first()
    partner = Partner(event.olympiad, name) if name else None
    if entry and (partner is None or partner.plays_with(participant, entry)):
        return
    if is_over(event, places.started):
        raise Refused(_("It is over."))
    with locked(event, actor=actor, beyond_event=True):
        if partner:
            entry = _pair(participant, entry, partner, places)
        else:
            entry = _new_entry(places)
            entry.members.create(participant=participant, event=event)
        log_entered(actor, event, [entry])


def _new_entry(places: Places) -> Entry:
    check_room(places.event, 1)
    status = Entry.Status.WAITING if places.must_wait else Entry.Status.PLAYING
    return Entry.objects.create(event=places.event, status=status, checked_in=False)


def _pair(participant: Participant, own: Entry | None, partner: Partner, places: Places) -> Entry:
    """Of two entries, the one with a place stays, or else the one that has waited longer."""
    event = places.event
    partner.check_clear()
    theirs, (other, _is_new) = partner.entry_in(event.pk), partner.save(official=True)
    if other == participant:
        raise Refused(_("Give the partner's name, or leave it empty."))
    held = {who: entry for who, entry in ((participant, own), (other, theirs)) if entry}
    for who, entry in held.items():
        _check_unseated(entry, who)
        if entry.members.count() > 1 or entry.status not in EXPECTED:
            message = _("%(name)s has another partner, or has withdrawn. Take them out first.")
            raise Refused(message % {"name": who})
    ranked = sorted(held.values(), key=lambda one: (one.status != Entry.Status.PLAYING, one.pk))
    stays = ranked[0] if ranked else _new_entry(places)
    for entry in ranked[1:]:
        Entry.objects.filter(pk=entry.pk).delete()
    for who in (participant, other):
        stays.members.get_or_create(participant=who, event=event)
    here = len(ranked) == 2 and all(entry.checked_in for entry in ranked)
    Entry.objects.filter(pk=stays.pk).update(checked_in=here, revision=F("revision") + 1)
    pair = BookedEvent.objects.filter(booking__participant__in=[participant, other], event=event)
    pair.update(unpaired=False)
    keep_listed(event.olympiad, [participant.pk, other.pk])
    return stays


def _check_unseated(entry: Entry, participant: Participant) -> None:
    disqualified = entry.status == Entry.Status.DISQUALIFIED
    if disqualified or Entry.objects.filter(in_play(), pk=entry.pk).exists():
        message = _("%(name)s has been seated or ruled on, so only the arbiter can change this.")
        raise Refused(message % {"name": participant})


def _leave(entry: Entry, participant: Participant) -> None:
    members, entries = list(entry.members.order_by("pk")), Entry.objects.filter(pk=entry.pk)
    if len(members) == 1:
        forget_answers(entry.event, entries)
        entries.delete()
        return
    sign_ups = SignUp.objects.filter(entry=entry)
    if members[0].participant_id == participant.pk:  # the sign-up is theirs, not their partner's
        sign_ups.delete()
    sign_ups.update(partner="", new_partner=False)
    entry.members.filter(participant=participant).delete()
    stay = entry.members.values("participant")
    BookedEvent.objects.filter(event=entry.event, booking__participant__in=stay).update(partner="")
    entries.update(revision=F("revision") + 1)
