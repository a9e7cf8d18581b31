"""What a player does to their own entry: checking in, asking for a bye and withdrawing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.core.changes import locked
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import attendance, notes
from tournaments.front_desk.queries.check_in import State, attendance_of
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Entry
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.byes import ByeOffer, bye_offers
from tournaments.my_page.queries.links import link_for, own_entries
from tournaments.schedule.queries import today_in
from tournaments.standings.queries.progress import progress_of


def check_in(link: PersonalLink, entry: Entry) -> bool:
    """Returns False for a team that is not checked in until its other members have done so too."""
    with _own_entry(link, entry, "players_check_in"):
        olympiad, participant = entry.event.olympiad, link.participant
        (own,) = attendance_of(participant, Programme(olympiad), {entry.event_id})
        if own.state == State.HERE:
            return True
        if not own.can_check_in:
            raise Refused(own.message)
        if own.sessions and not own.today:
            raise Refused(_("You can check in on the day on which it is played."))
        participant.arrivals.get_or_create(day=today_in(olympiad))
        if not own.absent:
            attendance.mark_here(None, entry.event, Entry.objects.filter(pk=entry.pk), here=True)
        return not own.absent


def ask_for_bye(link: PersonalLink, entry: Entry, round_number: int, kind: str = "") -> ByeOffer:
    """`kind` is what they were told that it earns."""
    with _own_entry(link, entry, "players_byes"):
        offer = _offer(entry, round_number)
        if offer.asked:
            return offer
        if kind not in ("", offer.kind):
            raise Conflict(_("What that bye earns has changed. Look at it again."))
        return offer._replace(asked=notes.save_bye(None, entry, round_number, offer.kind))


def cancel_bye(link: PersonalLink, entry: Entry, round_number: int) -> None:
    with _own_entry(link, entry, "players_byes"):
        if asked := _offer(entry, round_number).asked:
            notes.delete_bye(None, asked)


def withdraw(link: PersonalLink, entry: Entry) -> None:
    with _own_entry(link, entry, "players_withdraw"):
        if entry.status == Entry.Status.WITHDRAWN:
            return
        if entry.status != Entry.Status.PLAYING or progress_of(entry.event).finished:
            raise Refused(_("You have nothing left to play in this event."))
        attendance.withdraw_between_matches(entry)


def _offer(entry: Entry, round_number: int) -> ByeOffer:
    for offer in bye_offers(entry):
        if offer.round_number == round_number:
            return offer
    raise Refused(_("That round takes no more byes. Tell the arbiter."), "round")


@contextmanager
def _own_entry(link: PersonalLink, entry: Entry, setting: str) -> Iterator[None]:
    with locked(entry):
        # The link may have been replaced, or the team changed, while this waited for the lock.
        if not own_entries(link_for(link.key)).filter(pk=entry.pk).exists():
            raise Refused(_("That is no longer your entry."))
        if not getattr(entry.event.olympiad, setting):
            raise Refused(_("The organiser takes that only at the desk."))
        yield
