"""An olympiad's short names, for its owners to check."""

from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.core.entrants import person_label
from tournaments.models import Olympiad, Participant
from tournaments.models.people import NAMED
from tournaments.rules.short_names import Doubt, Named, doubt_about


class ShortName(NamedTuple):
    id: int  # the participant's
    name: str
    short_name: str
    chosen: bool
    doubt: Doubt | None
    club: str
    revision: int


def short_names_of(participants: QuerySet[Participant]) -> list[ShortName]:
    """Returns the short names, the most doubtful first, and otherwise in the order given."""
    listed = []
    for pk, club, revision, anonymised, *named in participants.values_list(
        "id", "club", "revision", "person__anonymised", *NAMED
    ):
        one = Named(*named)
        labels = person_label(one), person_label(one, short=True)
        doubt = None if anonymised else doubt_about(one)
        listed.append(ShortName(pk, *labels, one.chosen, doubt, club, revision))
    return sorted(listed, key=lambda line: line.doubt or len(Doubt) + 1)


def count_doubtful(olympiad: Olympiad) -> int:
    return sum(line.doubt is not None for line in short_names_of(olympiad.participants.all()))
