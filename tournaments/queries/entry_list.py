"""Finding an event's entries: by part of a name at the desk, or by the whole of one in a form."""

from collections import defaultdict

from django.db.models import Count, Min, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.models import Entry, Event, Member
from tournaments.names import fold, tidy
from tournaments.queries.entrants import entrants_of

Status = Entry.Status
VIEWS = {
    "expected": Q(status=Status.PLAYING, checked_in=False),
    "left": Q(status__in=[Status.WITHDRAWN, Status.DISQUALIFIED]),
    "waiting": Q(status=Status.WAITING),
}
MOST_WORDS = 8


def entry_counts(event: Event) -> dict[str, int]:
    counts = {view: Count("id", filter=wanted) for view, wanted in VIEWS.items()}
    return event.entries.aggregate(all=Count("id"), **counts)


def entries_found(event: Event, search: str = "", view: str = "") -> QuerySet[Entry]:
    """In the order of their names. Each word may be part of a name, a team's or a club's."""
    found = event.entries.filter(VIEWS.get(view, Q()))
    for word in tidy(search)[:200].split()[:MOST_WORDS]:
        members = Member.objects.filter(
            Q(participant__person__key__contains=fold(word)) | Q(participant__club__icontains=word),
            event=event,
        )
        found = found.filter(Q(pk__in=members.values("entry_id")) | Q(team__icontains=word))
    return found.annotate(key=Min("members__participant__person__key")).order_by("key", "id")


class Names:
    """Each entry's name as it is typed in a form. Two that read the same get their ids too."""

    def __init__(self, event: Event) -> None:
        self.of = entrants_of(event).names()
        self._sharing = defaultdict(list)
        for entry, name in self.of.items():
            self._sharing[fold(name)].append(entry)
        for entries in [alike for alike in self._sharing.values() if len(alike) > 1]:
            for entry in entries:
                self.of[entry] += f" #{entry}"
                self._sharing[fold(self.of[entry])] = [entry]

    def find(self, typed: str, field: str) -> int:
        """The entry with this name, or else the only one whose name holds it."""
        key = fold(typed)
        found = self._sharing.get(key) or sorted(
            {entry for name, alike in self._sharing.items() if key in name for entry in alike}
        )
        if len(found) == 1:
            return found[0]
        message = _("Nobody in this event is called “%(name)s”.")
        if found:
            message = _("“%(name)s” could be %(others)s. Give the whole name.")
        others = ", ".join(self.of[entry] for entry in found[:5])
        raise Refused(message % {"name": tidy(typed), "others": others}, field)
