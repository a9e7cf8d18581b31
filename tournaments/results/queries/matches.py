"""Matches as pages and the API show them: who sits where, each game's result and its verdict."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.referee import adjudicated
from tournaments.core.entrants import Entrant, entrants_of, render_notes
from tournaments.core.languages import in_english
from tournaments.core.permissions import Access
from tournaments.models import Check, Event, Game, Match, Round, Score, Stage
from tournaments.models.results import from_units
from tournaments.results.queries.open_matches import maybe_unfinished
from tournaments.results.queries.setups import setup_for
from tournaments.results.queries.stage_results import load_by_id, settings_of
from tournaments.rules.entered_results import EnteredResult, GameContext, details, summary
from tournaments.rules.points import games_due, is_over, match_points
from tournaments.rules.results import MatchResult

BY_TABLE = F("table").asc(nulls_last=True)
FIRST_BATCH = 4  # matches loaded first when looking for an open one


class Player(NamedTuple):
    entrant: Entrant
    absent: bool
    points: Fraction


class SavedGame(NamedTuple):
    """A saved game. A cleared one has an empty result and no check."""

    game: Game
    result: EnteredResult
    check: Check | None
    names: Sequence[str] = ()  # in seat order
    saved_by: str | None = None  # the official's username, or None if the players saved it

    @property
    def summary(self) -> str:
        return summary(self.result, self.names)

    @property
    def flagged(self) -> bool:
        check = self.check
        return bool(check and check.status == Check.Status.FLAGGED and not check.accepted_at)

    @property
    def ruling(self) -> tuple[int, bool] | None:
        """The site's adjudication, if any: after how many actions, and whether it was proven."""
        return None if self.game.typed_ruling else adjudicated(self.game.record)

    @property
    def details(self) -> str:
        return details(self.result)


@dataclass(frozen=True)
class MatchDetail:
    match: Match
    players: list[Player]
    saved: dict[int, SavedGame]  # by game number
    result: MatchResult
    over: bool
    due: int  # the highest game number that may be entered

    @property
    def games(self) -> list[SavedGame]:
        return [played for played in self.saved.values() if played.result != EnteredResult()]

    def played(self, number: int) -> SavedGame | None:
        return next((played for played in self.games if played.game.number == number), None)

    @property
    def started(self) -> bool:
        return bool(self.result.games or self.result.absent or self.result.ended)

    @property
    def next_game(self) -> int | None:
        """The number of the first game without a score, even if it has a record."""
        return _next_game(self.result, self.over, self.due)

    @property
    def has_games_left(self) -> bool:
        """Whether a game that is due has no score. Surplus deciding games are not counted."""
        return sum(game.number <= self.due for game in self.result.games) < self.due

    def counts(self, number: int) -> bool:
        """Whether the game's score is part of the match's, or the match still waits for it."""
        scored = any(game.number == number for game in self.result.games)
        return number <= self.due and (scored or not self.over)

    @property
    def seating(self) -> str:
        """Names the match and its players. Forms send it back, as a restore can reuse ids."""
        round_ = self.match.round
        with in_english():  # so that a form survives a change of language
            return f"{round_.stage.event}, {round_}: {' – '.join(self.names)}"

    @property
    def names(self) -> list[str]:
        return [player.entrant.name for player in self.players]

    def game_context(self, number: int) -> GameContext:
        """A saved game keeps its players, even if one has since been marked absent."""
        places = self.saved[number].result.places if number in self.saved else None
        playing = tuple(
            seat
            for seat, player in enumerate(self.players)
            if (places[seat] is not None if places else not player.absent)
        )
        game_context = game_context_for(self.match, number, len(self.players), playing)
        if not self.match.round.stage.event.olympiad.short_names:
            return game_context
        return replace(game_context, short_names=tuple(p.entrant.short_name for p in self.players))


def game_context_for(match: Match, number: int, size: int, playing: tuple[int, ...]) -> GameContext:
    engine = match.round.stage.event.engine
    return GameContext(engine, setup_for(match, number, len(playing)), number, size, playing)


def match_detail(match: Match, short: bool = False) -> MatchDetail:
    return match_details(match.round.stage, [match], short)[0]


def match_details(stage: Stage, matches: Iterable[Match], short: bool = False) -> list[MatchDetail]:
    """Load matches of one stage in a fixed number of queries. Their rounds must be loaded."""
    by_id = {match.pk: match for match in matches}
    rounds = {match.round_id: match.round.number for match in by_id.values()}
    found = load_by_id(list(by_id), rounds)
    results = {result.id: result for result in found}
    entrants = entrants_of(stage.event, (e for result in found for e in result.seats), short)
    saved = saved_games({result.id: len(result.seats) for result in found})
    rules = settings_of(stage)
    shown = []
    for pk, match in by_id.items():
        result = results.get(pk)
        if result is None:  # taken back since it was listed
            continue
        points = match_points(result, rules)
        players = [
            Player(entrants[entry], entry in result.absent, points[seat])
            for seat, entry in enumerate(result.seats)
        ]
        over, due = is_over(result, rules), games_due(result, rules)
        names = [player.entrant.name for player in players]
        games = {number: played._replace(names=names) for number, played in saved[pk].items()}
        shown.append(MatchDetail(match, players, games, result, over, due))
    return shown


def details_by_id(event: Event, ids: Iterable[int]) -> list[MatchDetail]:
    """Load matches from any of the event's stages, in order of play."""
    found = Match.objects.filter(pk__in=ids).select_related("round__stage")
    matches = list(found.order_by("round__stage__number", "round__number", BY_TABLE, "id"))
    for match in matches:
        match.round.stage.event = event
    by_stage = groupby(matches, attrgetter("round.stage"))
    return [detail for stage, group in by_stage for detail in match_details(stage, group)]


def reasons_for(match: Match, access: Access) -> list[str]:
    """Why these players meet. Hidden if only the top places are public, as it reveals points."""
    reasons = match.reasons if access.top is None else []
    return render_notes(match.round.stage.event, reasons, access.short_names)


def in_table_order(round_: Round) -> QuerySet[Match]:
    return round_.matches.order_by(BY_TABLE, "id")


def next_open_game(match: Match) -> tuple[int, int] | None:
    """Return the match id and number of the next game to enter: here, or later in the round."""
    round_, stage = match.round, match.round.stage
    in_round = maybe_unfinished(stage, in_table_order(round_))
    others = in_round.exclude(pk=match.pk).values_list("id", flat=True)
    later = others.filter(table__gt=match.table) if match.table else others.filter(pk__gt=match.pk)
    rules = settings_of(stage)
    # The first batch is nearly always enough, which avoids loading the whole round.
    for batch in ([match.pk, *later[:FIRST_BATCH]], later[FIRST_BATCH:], others):
        found = {one.id: one for one in load_by_id(list(batch), {round_.pk: round_.number})}
        for result in filter(None, map(found.get, batch)):
            if number := _next_game(result, is_over(result, rules), games_due(result, rules)):
                return result.id, number
    return None


def _next_game(result: MatchResult, over: bool, due: int) -> int | None:
    missing = set(range(1, due + 1)) - {game.number for game in result.games}
    return None if over else min(missing, default=None)


def saved_games(sizes: dict[int, int]) -> defaultdict[int, dict[int, SavedGame]]:
    """Return games by match id and game number. `sizes` gives each match's number of seats."""
    # Read the games first: a concurrent edit then causes a conflict on saving, not an overwrite.
    games = Game.objects.filter(match_id__in=sizes).annotate(saver=F("saved_by__username"))
    saved: defaultdict[int, dict[int, SavedGame]] = defaultdict(dict)
    if not games:
        return saved
    scores = defaultdict(list)
    for score in Score.objects.filter(game__match_id__in=sizes).select_related("seat"):
        scores[score.game_id].append(score)
    current = Check.objects.current().filter(game__match_id__in=sizes)
    checks = {check.game_id: check for check in current}
    for game in games:
        result = stored_result(game, scores[game.pk], sizes[game.match_id])
        saved[game.match_id][game.number] = SavedGame(
            game, result, checks.get(game.pk), (), game.saver
        )
    return saved


def stored_result(game: Game, scores: Sequence[Score], size: int) -> EnteredResult:
    by_seat = {score.seat.position: score for score in scores}
    seats = [by_seat.get(position) for position in range(size)]
    numbers = [
        None if s is None or s.units is None else Decimal(from_units(s.units)) for s in seats
    ]
    marks = tuple(score.mark if score else "" for score in seats)
    keys = {key for score in scores for key in score.extras}
    return EnteredResult(
        scores=tuple(numbers) if any(number is not None for number in numbers) else None,
        places=tuple(score.place if score else None for score in seats) if scores else None,
        extras={key: tuple(s.extras.get(key) if s else None for s in seats) for key in keys},
        marks=marks if any(marks) else (),
        record=game.record,
        record_seats=tuple(game.record_seats),
    )
