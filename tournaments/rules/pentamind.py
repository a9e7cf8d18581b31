"""The all-round title: a score for each event, and each person's best set of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from games.messages import _
from tournaments.rules.best_set import Candidate, Limits, best_set
from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.order import PersonId, Placing
from tournaments.rules.results import EntryId


class Formula(StrEnum):
    CURRENT = "current"
    OF_2015 = "2015"


@dataclass(frozen=True)
class Settings:
    best: int = 5  # scores in a total
    per_category: int = 3
    long: int = 2  # long events needed for a full set; each one missing means one score fewer
    formula: Formula = Formula.CURRENT
    repeats: bool = False  # several events of one discipline may count


@dataclass(frozen=True)
class EventResult:
    id: int
    order: Sequence[Placing]
    members: Mapping[EntryId, Sequence[PersonId]]
    discipline: str = ""  # blank: a discipline of its own
    category: str = ""  # blank: in no category. See `categories_of`
    long: bool = False
    factor: Fraction | Decimal | int = 1


class LeftOut(StrEnum):
    """Why a score is not in a total."""

    ABSENT = "absent"
    WITHDREW = "withdrew"
    NOTHING = "nothing"
    DISCIPLINE = "discipline"
    CATEGORY = "category"
    SHORT = "short"
    LOWER = "lower"

    @property
    def sentence(self) -> str:
        return {
            LeftOut.ABSENT: _("Did not play a game."),
            LeftOut.WITHDREW: _("Left the event, which scores nothing."),
            LeftOut.NOTHING: _("Scored nothing."),
            LeftOut.DISCIPLINE: _("Another score from this discipline counts."),
            LeftOut.CATEGORY: _("The limit on scores from this category has been reached."),
            LeftOut.SHORT: _("The limit on short events has been reached."),
            LeftOut.LOWER: _("Not among the best scores."),
        }[self]


class EventScore(NamedTuple):
    event: int
    score: Fraction
    left_out: LeftOut | None  # None: it counts


class Total(NamedTuple):
    person: PersonId
    rank: int
    total: Fraction
    scores: tuple[EventScore, ...]  # the best score first


def event_score(
    field: int,
    position: Fraction | int,
    formula: Formula = Formula.CURRENT,
    factor: Fraction | Decimal | int = 1,
) -> Fraction:
    """The score for a position among the `field` entrants who took part."""
    if field < 2:
        return Fraction(0)
    p, q = position.as_integer_ratio()
    if formula == Formula.OF_2015:
        above, below = field * (field * q - p), (field + 1) * (field - 1)
    elif field <= 100:
        above, below = (field + 5) * (field * q - p), (field + 6) * (field - 1)
    elif p <= 10 * q:
        above, below = 105 * (100 * q - p), 99 * 106
    else:
        above, below = 105 * 90 * (field * q - p), 99 * 106 * (field - 10)
    times, over = factor.as_integer_ratio()
    return Fraction(100 * max(above, 0) * times, below * q * over)


def pentamind(events: Sequence[EventResult], settings: Settings | None = None) -> list[Total]:
    """Everyone's total, best first. Pass only one category's events for that category's title."""
    settings = settings or Settings()
    limits = Limits(settings.best, settings.per_category, max(0, settings.best - settings.long))
    scored = [list(_event_scores(event, settings.formula)) for event in events]
    # Integers over a common denominator are exact, and much faster than fractions.
    denominators = {result.score.denominator for each in scored for _entry, result in each}
    unit = lcm(*denominators)
    scales = {denominator: unit // denominator for denominator in denominators}
    by_person: dict[PersonId, list[tuple[Candidate, EventScore]]] = defaultdict(list)
    for event, each in zip(events, scored, strict=True):
        kind = _kind(event, settings.repeats)
        for entry, result in each:
            value = result.score.numerator * scales[result.score.denominator]
            for person in event.members.get(entry, ()):
                by_person[person].append((Candidate(value, *kind, not event.long), result))
    sort_keys, scores = {}, {}
    for person in sorted(by_person):
        sort_keys[person], scores[person] = _choose_best(by_person[person], limits)
    return [
        Total(person, rank, Fraction(sort_keys[person][0], unit), scores[person])
        for rank, person in ranked(tied_groups(sort_keys, sort_keys.__getitem__))
    ]


def _event_scores(event: EventResult, formula: Formula) -> Iterator[tuple[EntryId, EventScore]]:
    field = sum(placing.took_part for placing in event.order)
    position, result = None, None
    for placing in event.order:
        if not placing.took_part:
            yield placing.entry, EventScore(event.id, Fraction(0), LeftOut.ABSENT)
        elif placing.withdrawn or placing.disqualified:
            yield placing.entry, EventScore(event.id, Fraction(0), LeftOut.WITHDREW)
        else:
            if result is None or placing.position is not position:
                position = placing.position
                score = event_score(field, position, formula, event.factor)
                result = EventScore(event.id, score, None if score else LeftOut.NOTHING)
            yield placing.entry, result


def categories_of(events: Sequence[tuple[str, str]]) -> list[str]:
    """Takes each event's discipline and category, and returns the category that it counts in.

    That is its own, or else the first that is named for its discipline, or else the discipline.

    >>> categories_of([("go", ""), ("go", "abstract"), ("go", "oriental"), ("poker", "")])
    ['abstract', 'abstract', 'oriental', 'poker']
    """
    named = {discipline: category for discipline, category in reversed(events) if category}
    return [category or named.get(discipline, discipline) for discipline, category in events]


def _kind(event: EventResult, repeats: bool) -> tuple[Hashable, Hashable]:
    discipline = ("" if repeats else event.discipline.strip().casefold()) or event.id
    return discipline, event.category.strip().casefold() or (discipline,)


def _choose_best(
    all_scores: list[tuple[Candidate, EventScore]], limits: Limits
) -> tuple[list[int], tuple[EventScore, ...]]:
    """Return a sort key (the total, then the unused scores), and the scores with `left_out` set."""
    all_scores.sort(key=lambda line: line[0].value, reverse=True)
    candidates = [candidate for candidate, _result in all_scores if candidate.value]
    chosen = best_set(candidates, limits)
    counted = [candidates[index] for index in chosen]
    sort_key = [sum(candidate.value for candidate in counted)]
    scores = [result for _candidate, result in all_scores]
    for index, candidate in enumerate(candidates):
        if index not in chosen:
            sort_key.append(candidate.value)
            scores[index] = EventScore(*scores[index][:2], _why_not(candidate, counted, limits))
    return sort_key, tuple(scores)


def _why_not(candidate: Candidate, counted: list[Candidate], limits: Limits) -> LeftOut:
    if candidate.discipline in [other.discipline for other in counted]:
        return LeftOut.DISCIPLINE
    if len(counted) == limits.total and (not counted or candidate.value <= counted[-1].value):
        return LeftOut.LOWER
    if [other.category for other in counted].count(candidate.category) >= limits.per_category:
        return LeftOut.CATEGORY
    return LeftOut.SHORT
