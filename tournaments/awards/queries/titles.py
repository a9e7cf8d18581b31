"""The ranking for the Pentamind, a league or another title: as awarded, or else as it stands."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from tournaments.awards.queries.groups import member_ids
from tournaments.awards.queries.leagues import league_rows
from tournaments.awards.queries.outcomes import State, outcome_of, state_of
from tournaments.core.cache import UNFILTERED, cache_key, cached, get_or_compute
from tournaments.models import Event, Olympiad
from tournaments.models.awards import MAX_SCORES, Title, TitleScore
from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.names import fold
from tournaments.rules.pentamind import (
    EventResult,
    Formula,
    LeftOut,
    Settings,
    categories_of,
    pentamind,
)

PENTAMIND = "Pentamind"


class Place(NamedTuple):
    """Holds floats, which load from the cache much faster than the fractions used for ranking."""

    participant: int
    rank: int
    total: float
    scores: list[tuple[int, float, str]]  # event, score, why it is left out; the best first

    @property
    def counted(self) -> list[tuple[int, float]]:
        return [(event, score) for event, score, why in self.scores if not why]


class Ranking(NamedTuple):
    title: Title
    events: dict[int, Event]
    places: list[Place]


class ScoreLine(NamedTuple):
    event: Event
    score: float
    left_out: LeftOut | None
    position: Fraction | None  # None for an absentee, and where it is not public
    field: int


def main_title(olympiad: Olympiad) -> Title:
    saved = olympiad.titles.filter(main=True).first()
    return saved or Title(olympiad=olympiad, name=PENTAMIND, main=True)


def titles_of(olympiad: Olympiad) -> list[Title]:
    return [main_title(olympiad), *olympiad.titles.filter(main=False).select_related("group")]


def events_of(title: Title) -> list[Event]:
    events = title.olympiad.events.all()
    if not title.all_events:
        events = events.filter(titles=title)
    if not (wanted := fold(title.category)):
        return list(events)
    categories = _categories_in(title.olympiad)
    return [event for event in events if categories.get(event.pk) == wanted]


def category_names(olympiad: Olympiad) -> list[str]:
    """Returns the categories that a title could be for, as they were typed."""
    rows = list(olympiad.events.values_list("discipline", "category"))
    in_use = set(_categories_in(olympiad).values())
    names = {fold(name): name for row in rows for name in row if fold(name) in in_use}
    return [names[key] for key in sorted(names)]


def _categories_in(olympiad: Olympiad) -> dict[int, str]:
    """Reads every event, since one that is outside a title may name its discipline's category."""
    rows = list(olympiad.events.values_list("pk", "name", "discipline", "category"))
    kinds = [(fold(discipline or name), fold(category)) for _pk, name, discipline, category in rows]
    return dict(zip((row[0] for row in rows), categories_of(kinds), strict=True))


def unsettled(title: Title) -> list[Event]:
    """Returns the events whose results may still change the ranking."""
    events = () if title.awarded_at else events_of(title)
    return [event for event in events if not state_of(event).final]


def has_merged_people(title: Title) -> bool:
    """Whether two people whom an awarded title ranks have since been merged."""
    if not title.awarded_at:
        return False
    return title.places.values("participant").annotate(rows=Count("id")).filter(rows__gt=1).exists()


def ranking_of(title: Title, top: int | None = None) -> Ranking:
    """With `top`, scores that do not count are hidden: they would show who came low in an event."""
    if title.awarded_at:
        scored = TitleScore.objects.filter(place__title=title).values("event")
        events = list(title.olympiad.events.filter(pk__in=scored))
        key = cache_key("awarded", UNFILTERED, title, title.awarded_at, events)
        places = get_or_compute(key, lambda: _awarded(title))
    else:
        events = events_of(title)
        places = places_now(title, events)
    if top is not None:
        places = [
            place._replace(scores=[line for line in place.scores if not line[2]])
            for place in places
            if place.rank <= top
        ]
    return Ranking(title, {event.pk: event for event in events}, places)


def places_now(title: Title, events: Sequence[Event]) -> list[Place]:
    """Returns the current places. A group's title uses the open scores and ranks only members."""
    places = (_league_places if title.is_league else _pentamind_places)(title, events)
    if title.group is None:
        return places
    members = set(member_ids(title.group))
    within = [place for place in places if place.participant in members]
    groups = tied_groups(within, lambda place: place.rank, lowest_first=True)
    return [place._replace(rank=rank) for rank, place in ranked(groups)]


def _pentamind_places(title: Title, events: Sequence[Event]) -> list[Place]:
    formula, categories = Formula(title.formula), _categories_in(title.olympiad)
    best = title.best or MAX_SCORES
    settings = Settings(best, title.per_category, title.long, formula, title.repeats)
    return _computed_places(events, [categories.get(e.pk, "") for e in events], settings)


def _league_places(title: Title, events: Sequence[Event]) -> list[Place]:
    return [
        Place(
            row.person,
            row.rank,
            float(row.total),
            [
                (s.event, float(s.points), "" if s.counts else LeftOut.LOWER.value)
                for s in row.scores
            ],
        )
        for row in league_rows(title, events)
    ]


def place_of(ranking: Ranking, participant: int) -> Place | None:
    return next((place for place in ranking.places if place.participant == participant), None)


def score_lines(ranking: Ranking, place: Place, top: int | None = None) -> list[ScoreLine]:
    lines = []
    for pk, score, why in place.scores:
        order, members = outcome_of(ranking.events[pk])
        played = [placing for placing in order if placing.took_part]
        theirs = (p for p in played if place.participant in members.get(p.entry, ()))
        position = next((p.position for p in theirs if top is None or p.rank <= top), None)
        left_out = LeftOut(why) if why else None
        lines.append(ScoreLine(ranking.events[pk], score, left_out, position, len(played)))
    return lines


def scoring_rule(title: Title) -> str:
    best = title.best or MAX_SCORES
    figures = {"best": best, "category": title.per_category, "short": max(0, best - title.long)}
    sentences = [_("A total is a person's best %(best)d scores, each from a different discipline.")]
    if title.repeats:
        sentences = [_("A total is a person's best %(best)d scores, even from one discipline.")]
    if title.per_category < best:
        sentences.append(_("At most %(category)d may come from one category."))
    if title.long:
        sentences.append(_("At most %(short)d may come from short events."))
    sentences.append(_("A tie goes to the best score that did not count, then to the next."))
    return " ".join(sentence % figures for sentence in sentences)


def formula_in_words(title: Title) -> str:
    if title.formula == Formula.OF_2015:
        return _("Position P of N entrants scores 100 × N/(N+1) × (N−P)/(N−1), as in 2015.")
    return _(
        "Position P of N entrants scores 100 × (N+5)/(N+6) × (N−P)/(N−1). In a larger field than "
        "100, the first ten score as if there were 100, and the rest fall evenly to 0."
    )


@cached(UNFILTERED, worded=False)
def _computed_places(
    events: Sequence[Event], categories: Sequence[str], settings: Settings
) -> list[Place]:
    results = [
        EventResult(
            event.pk,
            *outcome_of(event),
            fold(event.discipline or event.name),
            category,
            event.long,
            event.factor,
        )
        for event, category in zip(events, categories, strict=True)
        if state_of(event) != State.NO_RESULTS
    ]
    return [
        Place(
            person,
            rank,
            float(total),
            [(event, float(score), why.value if why else "") for event, score, why in credits],
        )
        for person, rank, total, credits in pentamind(results, settings)
    ]


def _awarded(title: Title) -> list[Place]:
    scores = defaultdict(list)
    rows = TitleScore.objects.filter(place__title=title).order_by("-score", "id")
    for place, event, score, why in rows.values_list("place", "event", "score", "left_out"):
        scores[place].append((event, score, why))
    places = title.places.order_by("rank", "id").values_list("id", "participant", "rank", "total")
    best: dict[int, Place] = {}  # people who were merged since have several rows
    for pk, who, rank, total in places:
        best.setdefault(who, Place(who, rank, total, scores[pk]))
    return list(best.values())
