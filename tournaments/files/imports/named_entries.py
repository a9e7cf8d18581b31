"""Finding the entry that a name in a file of results means."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.files.imports.plan import ANSWERS, Plan
from tournaments.files.imports.questions import Asked, Naming, question_about
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import quoted
from tournaments.models import Event, Person
from tournaments.people.queries.known import known_people
from tournaments.people.services.spellings import remember
from tournaments.rules.labels import read_label
from tournaments.rules.matching import Match, Matcher, Wanted
from tournaments.rules.names import exact, fold, tidy


class NamedEntries:
    """Only the event's entrants are candidates. A doubtful name is asked about once."""

    def __init__(self, event: Event, plan: Plan, lines: Sequence[Line]) -> None:
        self._plan = plan
        self._entry_of = dict(event.members.values_list("participant__person", "entry"))
        people = Person.objects.filter(participations__memberships__event=event)
        self._matcher = Matcher(known_people(people, [event.olympiad_id], event))
        self._entrants, self._teams = entrants_of(event), defaultdict(list)
        for entry, team in event.entries.exclude(team="").values_list("pk", "team"):
            self._teams[fold(team)].append(entry)
        cells = {
            tidy(text)
            for line in lines
            for key, text in line.cells.items()
            if key.startswith(("player-", "winner"))
        }
        self._members = {text: self._matcher.members(text) for text in cells}
        # All at once, because finding similar names takes as long for one as for many.
        names = sorted({name for theirs in self._members.values() for name in theirs})
        matches = self._matcher.match_each(list(map(Wanted, names)))
        self._matches = dict(zip(names, matches, strict=True))
        self._answers: dict[str, str] = {}  # by name
        self._asked: defaultdict[int, int] = defaultdict(int)  # by line
        self._found: dict[str, int] = {}

    def entry(self, text: str, line: Line | None = None) -> int:
        """With `line`, a doubtful name becomes a question."""
        if text not in self._found:
            self._found[text] = self._find(tidy(text), line)
        return self._found[text]

    def remember_answers(self) -> None:
        answered = {name: int(answer) for name, answer in self._answers.items() if answer}
        people = Person.objects.in_bulk(answered.values())
        for name, who in answered.items():
            remember(people[who], Wanted(str(self._matches[name].label)))
            people[who].save(update_fields=["spellings"])

    def _find(self, text: str, line: Line | None) -> int:
        teams = self._teams.get(fold(text)) or self._teams.get(fold(str(read_label(text))), [])
        names = self._members.get(text) or self._matcher.members(text)
        matches = list(map(self._match, names))
        if teams:
            own = {self._entry_of[one.person] for one in matches if one.person}
            alone = [pk for pk in own if exact(self._entrants[pk].name) == exact(text)]
            if len({*teams, *alone}) > 1:
                raise quoted(_("“%(value)s” could be more than one entrant."), text)
            return teams[0]
        people = {self._person(name, one, line) for name, one in zip(names, matches, strict=True)}
        entry, *others = {self._entry_of[who] for who in people}
        if others or len(self._entrants[entry].members) != len(people):
            raise quoted(_("Nobody named “%(value)s” is entered in this event."), text)
        return entry

    def _match(self, name: str) -> Match:
        if name not in self._matches:
            [self._matches[name]] = self._matcher.match([Wanted(name)], similar=False)
        return self._matches[name]

    def _person(self, name: str, match: Match, line: Line | None) -> int:
        if match.person:
            return match.person
        if match.doubt and line and name not in self._answers:
            count = self._asked[line.number] = self._asked[line.number] + 1
            key = f"{line.number}.{count}" if count > 1 else str(line.number)
            asked = Asked(key, Naming(line.number, name), match, None)
            self._plan.questions.append(question := question_about(self._plan, asked, []))
            self._answers[name] = question.answer
        if answer := self._answers.get(name):
            return int(answer)
        raise self._unknown(name, match)

    def _unknown(self, name: str, match: Match) -> Refused:
        field = ANSWERS if name in self._answers else None
        if not match.needs_answer:
            return quoted(_("Nobody named “%(value)s” is entered in this event."), name, field)
        entrants = (self._entrants[self._entry_of[who]].name for who in match.candidates)
        message = _("“%(name)s” could be more than one entrant: %(entrants)s.")
        return Refused(message % {"name": name, "entrants": ", ".join(entrants)}, field)
