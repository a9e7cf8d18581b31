"""Finding the partner whom someone has named, inside the caller's transaction."""

from django.contrib.auth.models import AnonymousUser

from tournaments.core.errors import Refused
from tournaments.models import Entry, Olympiad, Participant
from tournaments.models.front_desk import BookedEvent
from tournaments.people.services.roster import Roster
from tournaments.rules.matching import Wanted
from tournaments.rules.names import fold


class Partner:
    """A doubtful name means a new person, who is then listed among the likely duplicates."""

    def __init__(self, olympiad: Olympiad, name: str) -> None:
        self._line, self._roster = Wanted(name), Roster(olympiad, [name], AnonymousUser())
        [self.match] = self._roster.match([self._line])

    def plays_with(self, participant: Participant, entry: Entry) -> bool:
        """A number that the site has put after their name need not have been typed."""
        others = entry.members.exclude(participant=participant)
        return any(
            person == self.match.person or fold(name) == fold(self._line.text)
            for person, name in others.values_list(
                "participant__person", "participant__person__name"
            )
        )

    def entry_in(self, event: int) -> Entry | None:
        if self.match.person is None:
            return None
        entries = Entry.objects.filter(event=event, members__participant__person=self.match.person)
        return entries.first()

    def check_clear(self) -> None:
        """An official, unlike a visitor, is told if the name fits several people."""
        if self.match.needs_answer:
            raise Refused(self._roster.question(self.match))

    def save(self, official: bool) -> tuple[Participant, bool]:
        """Returns the participant, and whether they are new to the list."""
        roster, match = self._roster, self.match
        participant = roster.of_person(match.person) if match.person else roster.add(match.label)
        is_new = participant.pk is None
        if is_new:
            roster.fill(participant, self._line)
        roster.save(official)
        return participant, is_new


def share(booked: BookedEvent, entry: Entry) -> None:
    """Saves a ticked event for an entry that stays as it is, noting if its partner differs."""
    booking = booked.booking
    partner = Partner(booking.olympiad, booked.partner) if booked.partner else None
    booked.unpaired = partner is not None and not partner.plays_with(booking.participant, entry)
    booked.save()
