"""The answers that a preview offers for each question, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.long_work import batches
from tournaments.files.imports.plan import Question
from tournaments.files.imports.questions import SKIP
from tournaments.models import Olympiad, User
from tournaments.people.queries.descriptions import Description, descriptions
from tournaments.people.services.roster import NEW

BATCH = 900


class Option(NamedTuple):
    answer: str
    label: str
    details: str = ""


def options_for(
    actor: User, olympiad: Olympiad, questions: Sequence[Question]
) -> list[list[Option]]:
    people: dict[int, Description] = {}
    for batch in batches({who for one in questions for who in one.candidates}, BATCH):
        people |= descriptions(actor, olympiad, batch)
    others = {NEW: _("Someone new"), SKIP: _("The same person: leave this line out")}
    return [
        [Option(str(who), *people[who]) for who in one.candidates if who in people]
        + [Option(answer, others[answer]) for answer in one.others]
        for one in questions
    ]
