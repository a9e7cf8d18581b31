"""One entrant's event, stage by stage."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tournaments.core.entrants import entrants_of
from tournaments.core.permissions import Access
from tournaments.models import Entry, Event, Match, Round, Seat, Stage
from tournaments.results.queries.matches import MatchDetail, match_details
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.explanation import Explanation, explain_in
from tournaments.rules.pool_ranking import ranking_of
from tournaments.rules.standings import Row
from tournaments.standings.queries.standings import (
    explanation_of,
    has_points,
    ranked_results,
    standings_of,
    top_rows,
)


class Figure(NamedTuple):
    key: str
    name: str
    shown: str
    working: list[str]
    skipped: bool


class Why(NamedTuple):
    points: list[str]
    tiebreaks: list[Figure]
    neighbours: list[str]


class StageSummary(NamedTuple):
    stage: Stage
    row: Row | None  # None where the visitor may not see this far down
    why: Why | None
    details: list[MatchDetail]
    byes: list[Seat]

    @property
    def has_points(self) -> bool:
        return has_points(self.stage)

    @property
    def rounds(self) -> list[tuple[Round, MatchDetail | None, Seat | None]]:
        """Each round with its match or its bye, in order."""
        found: list[tuple[Round, MatchDetail | None, Seat | None]] = [
            *((detail.match.round, detail, None) for detail in self.details),
            *((seat.round, None, seat) for seat in self.byes),
        ]
        return sorted(found, key=lambda line: line[0].number)


def stage_summaries(entry: Entry, access: Access) -> Iterator[StageSummary]:
    """The latest stage first."""
    for stage in reversed(started_stages(entry.event)):
        rows = [row for row in standings_of(stage).rows if row.entry == entry.pk]
        if not rows:
            continue
        row = next(iter(top_rows(rows, access.top)), None)
        seats = entry.seats.filter(round__stage=stage, round__published=True)
        matches = Match.objects.filter(seats__in=seats).select_related("round__stage")
        yield StageSummary(
            stage,
            row,
            _why(stage, entry.pk, access) if row and not entry.event.elsewhere else None,
            match_details(stage, matches.order_by("round__number"), access.short_names),
            list(seats.filter(match=None).select_related("round__stage").order_by("round__number")),
        )


def everyones_summaries(event: Event, access: Access) -> defaultdict[int, list[StageSummary]]:
    """`stage_summaries` by entry, for a whole event. Each stage is loaded and ranked once."""
    summaries = defaultdict(list)
    names = entrants_of(event, short=access.short_names).names()
    for stage in reversed(started_stages(event)):
        ranking = None if event.elsewhere else ranking_of(ranked_results(stage))
        published = {"round__stage": stage, "round__published": True}
        matches = Match.objects.filter(**published).select_related("round__stage__event")
        details, byes = defaultdict(list), defaultdict(list)
        for detail in match_details(stage, matches.order_by("round__number"), access.short_names):
            for player in detail.players:
                details[player.entrant.id].append(detail)
        seats = Seat.objects.filter(match=None, **published).select_related("round__stage")
        for seat in seats.order_by("round__number"):
            byes[seat.entry_id].append(seat)
        for row in standings_of(stage).rows:
            shown, entry = next(iter(top_rows([row], access.top)), None), row.entry
            why = _told(explain_in(ranking, entry), names, access) if shown and ranking else None
            summaries[entry].append(StageSummary(stage, shown, why, details[entry], byes[entry]))
    return summaries


def _why(stage: Stage, entry: int, access: Access) -> Why:
    why = explanation_of(stage, entry)
    notes = [*why.points, *why.neighbours, *(n for each in why.tiebreaks for n in each.notes)]
    about = {other for note in notes for other in note.about}
    return _told(why, entrants_of(stage.event, about, access.short_names).names(), access)


def _told(why: Explanation, names: dict[int, str], access: Access) -> Why:
    # Explanations reveal others' points, so hide them if only the top places are public.
    whole = access.top is None
    return Why(
        [note.told(names) for note in why.points],
        [
            Figure(t.key, t.name, t.shown, [n.told(names) for n in t.notes if whole], t.skipped)
            for t in why.tiebreaks
        ],
        [note.told(names) for note in why.neighbours if whole],
    )
