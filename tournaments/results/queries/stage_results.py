"""Loading a stage's rows into the plain values that the rules work on."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from django.db.models import F, QuerySet

from tournaments.models import Entry, Event, Override, Round, Score, Seat, Stage
from tournaments.models.results import from_units
from tournaments.rules.results import (
    Bye,
    ByeKind,
    GameResult,
    MatchResult,
    Penalty,
    PointSystem,
    Scoring,
    SharedFirst,
    StageResults,
)
from tournaments.rules.seating import planned_rounds

Loaded = tuple[list[MatchResult], list[Bye]]
NOBODY: frozenset[int] = frozenset()
SCORE_COLUMNS = ("game__match_id", "game__number", "seat__position", "place", "units", "mark")
SEAT_COLUMNS = ("position", "entry_id", "absent", "match_id", "round_id")
MATCH_COLUMNS = ("match__ended", "match__slot", "match__bronze", "match__bracket")
BYE_COLUMNS = ("bye", "requested", "bracket")


def current_stage(event: Event, drafts: bool = False) -> Stage:
    """The last stage that has a round, or else the first."""
    return started_stages(event, drafts)[-1]


def started_stages(event: Event, drafts: bool = False) -> list[Stage]:
    rounds = Round.objects.filter(stage__event=event)
    started = set((rounds if drafts else rounds.filter(published=True)).values_list("stage_id"))
    return [stage for stage in event.stages.all() if stage.number == 1 or (stage.pk,) in started]


def settings_of(stage: Stage) -> StageResults:
    """The stage's settings alone, which is enough to score one match."""
    return StageResults(
        format=stage.format,
        entrants=(),
        table_size=stage.table_size,
        scoring=Scoring(
            games_per_match=stage.games_per_match,
            system=PointSystem(stage.point_system),
            shared_first=SharedFirst(stage.shared_first),
            match_points=tuple(map(Fraction, stage.match_points)),
            place_points=tuple(map(Fraction, stage.place_points)),
            stop_when_decided=stage.stop_when_decided,
            lowest_wins=stage.event.engine.lowest_wins(stage.event.options),
        ),
        rounds_planned=stage.rounds_planned,
        tiebreaks=tuple(stage.tiebreaks),
        cycles=2 if stage.double else 1,
        advance=stage.advance,
        bronze_match=stage.bronze_match,
        pools=stage.pools,
        plate=stage.plate,
        replay_final=stage.replay_final,
        per_game=stage.per_game,
        min_games=stage.min_games,
        closed=stage.closed,
    )


def results_of(stage: Stage) -> StageResults:
    """The published rounds of a stage, in a number of queries that does not grow with it."""
    rounds = dict(stage.rounds.filter(published=True).values_list("id", "number"))
    loaded = load_matches(Seat.objects.filter(round_id__in=rounds), rounds)
    return results_with(stage, len(rounds), loaded)


def results_with(stage: Stage, rounds: int, loaded: Loaded) -> StageResults:
    """The stage's results, given the matches and byes of its published rounds."""
    matches, byes = loaded
    in_order = stage.starters.order_by("seed")
    stage_entries = list(in_order.values_list("entry_id", "status", "ruling", "ruling_group"))
    statuses = {entry: status for entry, status, *_ in stage_entries}
    ruled = [(e, ruling, group) for e, _, ruling, group in stage_entries if ruling is not None]
    late, format_ = newcomers(stage, bool(rounds)), stage.format_rules
    penalties = stage.penalties.values_list("round_number", "entry_id", "points")
    return replace(
        settings_of(stage),
        entrants=[*statuses, *late],
        rounds_seated=rounds,
        matches=matches,
        byes=byes,
        penalties=[Penalty(number, entry, Fraction(points)) for number, entry, points in penalties],
        withdrawn=frozenset(e for e in statuses if statuses[e] != Entry.Status.PLAYING),
        disqualified=frozenset(e for e in statuses if statuses[e] == Entry.Status.DISQUALIFIED),
        rulings={entry: ruling for entry, ruling, _ in ruled},
        ruling_groups={entry: group for entry, _, group in ruled},
        overrides=overrides_in(stage) if format_.has_bracket else frozenset(),
        pool_of=pools_in(stage) if format_.has_pools else {},
        went_out=went_out_in(stage) if format_.moves_players else {},
    )


def pools_in(stage: Stage) -> dict[int, int]:
    return dict(stage.starters.exclude(pool=0).values_list("entry_id", "pool"))


def went_out_in(stage: Stage) -> dict[int, int]:
    rows = stage.starters.values_list("entry_id", "went_out")
    return {entry: number for entry, number in rows if number is not None}


def overrides_in(stage: Stage) -> frozenset[tuple[int, int]]:
    overrides = Override.objects.filter(round__stage=stage)
    return frozenset(overrides.values_list("round__number", "entry_id"))


def takes_newcomers(stage: Stage, started: bool) -> bool:
    """Entries can join only the first stage, and in some formats only before it starts."""
    if stage.number > 1 or (started and not stage.format_rules.takes_late_entries):
        return False
    return not Round.objects.filter(stage__event=stage.event_id, stage__number__gt=1).exists()


def newcomers(stage: Stage, started: bool) -> list[int]:
    """Those who will join the stage with its next round, in seed order."""
    if not takes_newcomers(stage, started):
        return []
    entries = Entry.objects.filter(
        event=stage.event_id, status=Entry.Status.PLAYING, checked_in=True, starts=None
    )
    order = [F("rating").desc(nulls_last=True)] if not started else []
    return list(entries.order_by(*order, "id").values_list("id", flat=True))


def without_latecomers(stage: Stage, results: StageResults) -> StageResults:
    """An entry that comes after the last round neither reopens the stage nor joins its ties."""
    count = stage.starters.count() if results.rounds_seated else 0
    if not 0 < count < len(results.entrants):
        return results
    without = replace(results, entrants=results.entrants[:count])
    return without if planned_rounds(without) <= results.rounds_seated else results


def load_matches(seats: QuerySet[Seat], rounds: dict[int, int]) -> Loaded:
    """The matches and byes of these seats. `rounds` gives each round's number by its id.

    All scores come from one query, so a concurrent save is seen entirely or not at all.
    """
    scores = Score.objects.filter(seat__in=seats.values("id")).order_by()
    played: defaultdict[int, list[tuple]] = defaultdict(list)
    for score in scores.values_list(*SCORE_COLUMNS):
        played[score[0]].append(score)

    tables: defaultdict[int, list[tuple]] = defaultdict(list)
    byes: list[Bye] = []
    for row in seats.order_by().values_list(*SEAT_COLUMNS, *MATCH_COLUMNS, *BYE_COLUMNS):
        if row[3] is None:
            byes.append(Bye(rounds[row[4]], row[1], ByeKind(row[9]), row[10], row[0], row[11]))
        else:
            tables[row[3]].append(row)

    matches = []
    for match in sorted(tables):
        rows = sorted(tables[match])
        seated = tuple([row[1] for row in rows])
        games = _games(played[match], len(rows)) if match in played else ()
        absent = frozenset([row[1] for row in rows if row[2]]) or NOBODY
        matches.append(MatchResult(match, rounds[rows[0][4]], seated, games, absent, *rows[0][5:9]))
    return matches, sorted(byes)


def load_by_id(matches: list[int], rounds: dict[int, int]) -> list[MatchResult]:
    return load_matches(Seat.objects.filter(match_id__in=matches), rounds)[0]


def _games(scores: list[tuple], size: int) -> tuple[GameResult, ...]:
    lines: dict[int, list] = {}
    for _match, number, position, *result in scores:
        if number not in lines:
            lines[number] = [(None, None, "")] * size
        lines[number][position] = tuple(result)
    return tuple([_game(number, *lines[number]) for number in sorted(lines)])


@lru_cache(maxsize=4096)
def _game(number: int, *seats: tuple[int | None, int | None, str]) -> GameResult:
    """Each seat is (place, score in units, mark). Cached, as many games have the same result."""
    places, units, marks = zip(*seats, strict=True)
    scores = tuple([None if each is None else from_units(each) for each in units])
    left = tuple([seat for seat, mark in enumerate(marks) if mark])
    return GameResult(number, places, scores if any(s is not None for s in scores) else None, left)
