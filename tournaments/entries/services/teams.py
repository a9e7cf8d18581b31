"""Changing who plays in a pair or a team. `entries.add_entries` creates one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.entries.services.entries import MAX_TEAM, NewEntry, unsaved_entries
from tournaments.models import Entry, Event, Member, User
from tournaments.people.services.roster import Roster
from tournaments.rules.matching import Doubt, Wanted
from tournaments.rules.names import fold


def change_team(
    actor: User, entry: Entry, revision: int | None, name: str, members: Sequence[str]
) -> None:
    """The entry keeps its results, which then count for its new members."""
    with changing(actor, Right.RUN, entry, beyond_event=True):
        if not members:
            raise Refused(_("Give at least one member."), "members")
        roster, new = Roster(entry.event.olympiad, members), NewEntry(name, members=members)
        [(unsaved, people)] = unsaved_entries(entry.event, [new], roster, replacing=entry)
        team = unsaved.team
        old = entrants_of(entry.event, [entry.pk])[entry.pk].members
        if team == entry.team and [one.pk for one in people] == [pk for pk, _name in old]:
            return
        if revision != entry.revision:
            names = [label for _pk, label in old]
            message = _("Someone else changed this team while you were editing: %(team)s.")
            raise Conflict(
                message % {"team": ", ".join(filter(fold, [entry.team, *names]))},
                {"name": entry.team, "members": names, "revision": entry.revision},
            )
        roster.save()
        entry.team = team
        entry.revision += 1
        entry.save(update_fields=["team", "revision"])
        entry.members.all().delete()
        Member.objects.bulk_create(
            Member(entry=entry, participant=one, event=entry.event) for one in people
        )
        text = gettext_noop("Changed a team. Its members are now {all}.")
        log(actor, entry, text, participants=[one.pk for one in people])


def doubts_about(actor: User, event: Event, members: Sequence[str]) -> list[str]:
    """Returns a sentence for each name that will make a new person who resembles a known one."""
    message = _("%(name)s is new to the list. If you meant %(known)s, change the team.")
    similar = look_alikes(actor, event, members[:MAX_TEAM])
    return [message % {"name": name, "known": known} for name, known in similar]


def look_alikes(actor: User, event: Event, names: Sequence[str]) -> list[tuple[str, str]]:
    """Returns each name that will make a new person, with the known one whom it resembles."""
    roster = Roster(event.olympiad, names, asking=actor)
    return [
        (str(match.label), str(roster.known[match.candidates[0]].label))
        for match in roster.match([Wanted(name) for name in names])
        if match.doubt == Doubt.SIMILAR
    ]
