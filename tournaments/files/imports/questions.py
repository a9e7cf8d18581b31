"""Saying of each name in a file whether it is known or new, and asking where that is unclear."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Refused
from tournaments.files.imports.plan import ANSWERS, Plan, Question, Who
from tournaments.models import Event, Olympiad, Participant, User
from tournaments.people.services.details import Details
from tournaments.people.services.roster import NEW, Answer, Roster, Unclear
from tournaments.rules.figures import with_thousands
from tournaments.rules.labels import is_whole_name, joined_names
from tournaments.rules.matching import Check, Doubt, Match, Reading, Wanted
from tournaments.rules.names import exact

SKIP = "skip"
MAX_NAMES = 100_000  # with each member of a team
CAUSES: dict[Doubt | Check | None, Any] = {
    Doubt.SEVERAL: gettext_lazy("More than one person fits this name."),
    Doubt.TWICE: gettext_lazy("Line %(line)d has this name too."),
    Doubt.NAMESAKES: gettext_lazy("Line %(line)d has this name too, with other details."),
    Doubt.OTHER_ORIGIN: gettext_lazy(
        "Line %(line)d has this name too, with another club or country."
    ),
    Doubt.OTHER_DETAILS: gettext_lazy("The name is known, but with another date of birth or id."),
    Doubt.SIMILAR: gettext_lazy("This may be someone who is known already."),
    Check.LABEL: gettext_lazy(
        "Others have this name too. It is taken to be the one without a bracket."
    ),
    Check.CORRECTED: gettext_lazy("The date of birth or the id differs, and will be replaced."),
    Check.REMEMBERED: gettext_lazy(
        "This spelling is remembered from an earlier answer or a merge."
    ),
}


class Naming(NamedTuple):
    """One name in a file."""

    line: int
    text: str
    surname: str = ""
    details: Details = Details()

    @property
    def wanted(self) -> Wanted:
        return self.details.wanted(self.text, self.surname)


class Asked(NamedTuple):
    """A name with its match. `key` is that of its answer."""

    key: str
    naming: Naming
    match: Match
    other_line: int | None


class Found(NamedTuple):
    participant: Participant
    who: Who
    note: str = ""  # how the file writes the name, if that differs
    learnt: bool = False  # an answer is to be remembered


class Lookup:
    """Matches a file's names. With `event`, its entrants are the first candidates."""

    def __init__(
        self,
        actor: User,
        olympiad: Olympiad,
        plan: Plan,
        namings: Sequence[Naming],
        event: Event | None = None,
    ) -> None:
        self.plan = plan
        if sum(len(joined_names(one.text)) for one in namings) > MAX_NAMES:
            message = _("One file can have %(most)s names at most. Split it up.")
            raise Refused(message % {"most": with_thousands(MAX_NAMES)}, "file")
        ids = {text for one in namings for text in one.details.ids().values()}
        self.roster = Roster(olympiad, [one.text for one in namings], actor, event, ids)

    def members(self, naming: Naming) -> list[Naming]:
        """Splits "Ada & Ben". Nothing then says whose the date of birth is."""
        names = self.roster.matcher.members(naming.text)
        shared = Details(naming.details.country, naming.details.club)
        return [Naming(naming.line, n, details=shared) for n in names] if names[1:] else [naming]

    def match(self, namings: Sequence[Naming], correcting: bool = False) -> list[Asked]:
        matches = self.roster.match([one.wanted for one in namings], correcting)
        asked, seen = [], dict[int, int]()
        for one, match in zip(namings, matches, strict=True):
            count = seen[one.line] = seen.get(one.line, 0) + 1
            key = f"{one.line}.{count}" if count > 1 else str(one.line)
            other = None if match.other_line is None else namings[match.other_line].line
            asked.append(Asked(key, one, match, other))
        return asked

    def is_skipped(self, asked: Asked, may_skip: bool) -> bool:
        """Records the name's question, if it has one. Call it once, before `find`."""
        match = asked.match
        if match.check:
            self.plan.checks.append(question_about(self.plan, asked, [NEW]))
        if not match.doubt:
            return False
        others = [NEW, *[SKIP] * (may_skip and asked.other_line is not None)]
        question = question_about(self.plan, asked, others)
        self.plan.questions.append(question)
        return question.answer == SKIP

    def find(self, asked: Asked, event: Event | None = None) -> Found:
        key, naming, match, _other = asked
        text = self.plan.answers.get(key, "") if match.doubt or match.check else ""
        answer: Answer = NEW if text == NEW else None
        others = (who for who in match.candidates if who != match.person)
        answer = next((who for who in others if str(who) == text), answer)
        try:
            participant = self.roster.participant(naming.wanted, match, answer, event)
        except Unclear as unclear:
            raise Refused(_unanswered(asked, unclear.message), ANSWERS) from None
        person, note = participant.person, ""
        if person.pk and (answer or match.reading > Reading.SAME or match.label.mark):
            differs = exact(str(person)) != exact(str(match.label))
            note = _("written “%(name)s” here") % {"name": match.label} if differs else ""
        if not person.pk and _is_several_names(person.name):
            message = _("Line %(line)d, “%(name)s”, is taken as one person's name.")
            self.plan.warnings.append(message % {"line": naming.line, "name": person.name})
        who = Who.KNOWN if person.pk else Who.WHICH if match.doubt and not answer else Who.NEW
        return Found(participant, who, note, learnt=bool(person.pk and answer))


def question_about(plan: Plan, asked: Asked, others: list[str]) -> Question:
    """`others` are the answers that it takes besides its candidates."""
    match, details = asked.match, asked.naming.details
    answer = plan.answers.get(asked.key, "")
    shown = [details.club, details.country, details.born, *details.ids().values()]
    return Question(
        asked.key,
        asked.naming.line,
        str(match.label),
        " · ".join(str(one) for one in shown if one),
        CAUSES[match.doubt or match.check] % {"line": asked.other_line},
        match.candidates,
        others,
        match.needs_answer or NEW not in others,
        answer if answer in (*others, *map(str, match.candidates)) else "",
        match.check,
    )


def _is_several_names(name: str) -> bool:
    listed = name.split(",")
    return len(joined_names(name)) > 1 or (len(listed) > 2 and all(map(is_whole_name, listed)))


def _unanswered(asked: Asked, otherwise: str) -> str:
    if asked.other_line is None:
        return otherwise
    message = _(
        "%(name)s is on line %(line)d already. If they are two people, "
        "tell them apart, as in “%(name)s (2)”."
    )
    if asked.match.doubt == Doubt.NAMESAKES:
        message = _("%(name)s is on line %(line)d too. Say which of the two is the known one.")
    return message % {"name": asked.match.label, "line": asked.other_line}
