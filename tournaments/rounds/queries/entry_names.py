"""Finding an entry by a name that was typed in a form."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.models import Event
from tournaments.rules.names import fold, tidy


class Names:
    """Each entry's name as typed in a form. Identical names get the entry's id appended."""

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
        """Return the entry with this name, or else the only one whose name contains it."""
        key = fold(typed)
        found = self._sharing.get(key) or sorted(
            {entry for name, alike in self._sharing.items() if key in name for entry in alike}
        )
        if len(found) == 1:
            return found[0]
        message = _("Nobody in this event is called “%(name)s”.")
        if found:
            message = _("“%(name)s” could be %(others)s. Give the full name.")
        others = ", ".join(self.of[entry] for entry in found[:5])
        raise Refused(message % {"name": tidy(typed), "others": others}, field)
