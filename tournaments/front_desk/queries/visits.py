"""What an official is shown about the person in front of them."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.core.permissions import Right, access_to
from tournaments.fees.queries.accounts import ZERO, Account, account_of
from tournaments.fees.queries.prizes import Share, due_and_overpaid, prizes_for
from tournaments.front_desk.queries.bookings import has_concession, typed_in
from tournaments.front_desk.queries.check_in import Attendance, State, attendance_of, events_allowed
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Event, Olympiad, Participant, User
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import SignUp
from tournaments.people.queries.people import search
from tournaments.schedule.queries import EXPECTED, Clash


class Visit(NamedTuple):
    """An arbiter gets only their own events, and no account."""

    participant: Participant
    entries: list[Attendance]
    clashes: list[Clash]
    account: Account | None = None
    to_decide: bool = False
    concession_unconfirmed: bool = False  # their booking was priced with one that they lack
    bookings: int = 0
    prizes_due: Decimal = ZERO
    prizes_overpaid: Decimal = ZERO
    born_differs: bool = False  # a booking has another date of birth than the one in use

    @property
    def at_the_desk(self) -> list[Attendance]:
        """Returns today's entries, and those that have no time and could be checked in by hand."""
        return [one for one in self.entries if one.today or (one.can_check_in and not one.sessions)]

    @property
    def refund(self) -> Decimal:
        return max(-self.account.owed, ZERO) if self.account else ZERO


def visit_of(actor: User, participant: Participant) -> Visit:
    olympiad = participant.olympiad
    programme = Programme(olympiad)
    entries = attendance_of(participant, programme, events_allowed(actor, participant))
    ahead = [one for one in entries if one.state not in (State.OVER, State.AWARDED)]
    clashes = programme.clashes([one.event for one in ahead if one.entry.status in EXPECTED])
    if Right.FRONT_DESK not in access_to(actor, participant).rights:
        return Visit(participant, entries, clashes)
    account, bookings = account_of(participant), participant.bookings.all()
    born = participant.person.born
    over = [one.event for one in entries if one not in ahead]
    due, overpaid = due_and_overpaid(_final_shares(participant, over))
    reviews = SignUp.objects.filter(entry__members__participant=participant).exclude(review="")
    return Visit(
        participant,
        entries,
        clashes,
        account,
        to_decide=reviews.filter(entry__event__awarded_at=None).exists()
        or bookings.filter(booked__unpaired=True, booked__event__awarded_at=None).exists(),
        concession_unconfirmed=not account.concession
        and any(has_concession(olympiad, typed_in(b)) for b in bookings),
        bookings=len(bookings),
        prizes_due=due,
        prizes_overpaid=overpaid,
        born_differs=bool(born) and any(one.born not in (None, born) for one in bookings),
    )


def _final_shares(participant: Participant, over: list[Event]) -> list[Share]:
    """Only of events that are over, so that a scan never has to rank one that is being played."""
    return [share for prizes, share in prizes_for(participant, over) if prizes.state.final]


def bookings_of(participant: Participant) -> QuerySet[Booking]:
    return participant.bookings.order_by("pk").prefetch_related("booked__event", "purchases__extra")


def people_found(olympiad: Olympiad, text: str) -> QuerySet[Participant]:
    return search(olympiad.participants.filter(person__anonymised=False), text)
