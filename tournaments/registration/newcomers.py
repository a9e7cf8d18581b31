"""Who a registration means, and removing people who were listed only for one.

All of this runs inside the caller's transaction, which holds the organiser's lock.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Entry, Member, Olympiad, Participant
from tournaments.models.fees import Purchase
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import SignUp
from tournaments.people.services.details import Details, Edits, lacking
from tournaments.people.services.people import Namesake, delete_unused
from tournaments.people.services.roster import Roster
from tournaments.people.services.short_names import renew_short_names
from tournaments.registration.guesses import count_guess
from tournaments.rules.matching import Doubt, Match
from tournaments.rules.names import tidy

# A participant who has any of these is more than a registration.
TRACES = ("payments", "payouts", "concession", "badges", "arrivals", "picks")


class Listed(NamedTuple):
    participant: Participant
    newcomer: bool
    review: str


class Registrant:
    """A visitor is never asked who they are: where it is unclear, an official decides later."""

    def __init__(self, olympiad: Olympiad, name: str, details: Details) -> None:
        self._details, self._line = details, details.wanted(name)
        self._roster = Roster(olympiad, [name], AnonymousUser(), ids=details.ids().values())
        [self.match] = self._roster.match([self._line])
        namesakes = tuple(self._roster.matcher.namesakes(name))
        if not count_guess(self._line, [self._roster.known[who] for who in namesakes]):
            self.match = Match(self.match.label, doubt=Doubt.OTHER_DETAILS, candidates=namesakes)

    def save(self, rivals: QuerySet[Member], namesake: bool, short_names: bool) -> Listed:
        """A known person who is among `rivals` is entered already, so this is someone else."""
        match, review = self.match, ""
        entered = rivals.filter(participant__person=match.person).first() if match.person else None
        if entered and not (namesake or short_names):
            message = _("%(name)s is already registered for %(event)s.")
            raise Namesake(
                message % {"name": tidy(self._line.text), "event": entered.event}, "name"
            )
        if match.person and not (entered or namesake):
            participant = self._roster.of_person(match.person)
        else:
            participant = self._roster.add(match.label)
            review = SignUp.Review.WHO if (match.doubt or entered) and not namesake else ""
        newcomer, is_known = participant.pk is None, participant.person.pk is not None
        if newcomer:
            self._add(participant, is_known)
        if is_known and any(lacking(participant, self._details)):
            review = SignUp.Review.DETAILS
        return Listed(participant, newcomer, review)

    def _add(self, participant: Participant, is_known: bool) -> None:
        """The private details of someone from another olympiad wait for an official."""
        details, edits = self._details, Edits(None, self._roster.olympiad, participant)
        self._roster.fill(participant, self._line)
        edits.give(participant, details._replace(born=None, contact="") if is_known else details)
        self._roster.save(official=False)
        edits.save()


def brought_by(entries: QuerySet[Entry]) -> set[int]:
    """Returns the participants who were new to the list when these entries were registered."""
    rows = SignUp.objects.filter(entry__in=entries).values_list(
        "entry__members__participant", "booking__participant", "newcomer", "new_partner"
    )
    return {
        member
        for member, booker, newcomer, new_partner in rows
        if (newcomer if booker in (None, member) else new_partner)
    }


def without_traces(
    participants: Collection[int], bookings: Collection[int] = ()
) -> QuerySet[Participant]:
    """Returns those who have nothing in the olympiad but entries and one of these bookings."""
    others = Booking.objects.filter(participant__in=participants).exclude(pk__in=bookings)
    bought_at_the_desk = Purchase.objects.filter(participant__in=participants, booking=None)
    people = Participant.objects.filter(pk__in=participants, **dict.fromkeys(TRACES))
    people = people.exclude(pk__in=others.values("participant"))
    return people.exclude(pk__in=bought_at_the_desk.values("participant"))


def remove_unneeded(
    olympiad: Olympiad, participants: Collection[int], bookings: Collection[int] = ()
) -> None:
    """Deletes those who are `without_traces` and have no entry."""
    people = without_traces(participants, bookings).filter(memberships=None)
    if unneeded := list(people.select_related("person")):
        delete_unused([one.pk for one in unneeded])
        renew_short_names(olympiad, [one.named for one in unneeded])
