"""The grid of results: which matches it lists, and a row for each of their games."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.core.entrants import entrants_of
from tournaments.core.numbers import for_a_box
from tournaments.models import Match, Round, Seat, Stage
from tournaments.results.queries.matches import BY_TABLE, MatchDetail, SavedGame, match_details
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.results.queries.reports import ReportedGame, reported_games_in
from tournaments.rules.entered_results import EnteredResult
from tournaments.rules.names import fold, tidy
from tournaments.rules.result_buttons import ResultButton, result_buttons

BOXES_ON_A_PAGE = 600
FEWEST_MATCHES, MOST_MATCHES = 10, 200  # on a page


class Box(NamedTuple):
    """One seat of a row."""

    seat: int
    name: str
    plays: bool
    score: str


@dataclass(frozen=True)
class GridRow:
    """One game of a match."""

    detail: MatchDetail
    number: int
    reported: ReportedGame | None = None

    @property
    def key(self) -> str:
        return f"{self.detail.match.pk}-{self.number}"

    @cached_property
    def played(self) -> SavedGame | None:
        return self.detail.played(self.number)

    @property
    def result(self) -> EnteredResult:
        return self.played.result if self.played else EnteredResult()

    @property
    def revision(self) -> int:
        saved = self.detail.saved.get(self.number)
        return saved.game.revision if saved else 0

    @cached_property
    def boxes(self) -> list[Box]:
        """A saved game keeps its players, even if one has since been marked absent."""
        scores, places = self.result.scores, self.result.places
        return [
            Box(
                seat,
                player.entrant.name,
                places[seat] is not None if places else not player.absent,
                for_a_box(score) if scores and (score := scores[seat]) is not None else "",
            )
            for seat, player in enumerate(self.detail.players)
        ]

    @property
    def playing(self) -> list[int]:
        return [box.seat for box in self.boxes if box.plays]

    @property
    def forfeited(self) -> bool:
        return len(self.playing) < min(2, len(self.boxes))

    @property
    def counts(self) -> bool:
        return self.detail.counts(self.number)

    @property
    def deciding(self) -> bool:
        return self.number > self.detail.match.round.stage.games_per_match

    @property
    def has_more_than_scores(self) -> bool:
        """Whether saving the row's boxes would drop a part of the saved result."""
        return bool(self.result.record or any(self.result.marks) or self.result.extras)

    @cached_property
    def editable(self) -> bool:
        return not (self.forfeited or self.has_more_than_scores) and self.counts

    @cached_property
    def buttons(self) -> list[ResultButton]:
        event = self.detail.match.round.stage.event
        return result_buttons(event.result_buttons) if len(self.boxes) == 2 else []

    @cached_property
    def pressed(self) -> str:
        """The label of the button that stands for the saved result, if one does."""
        return next((label for label, result in self.buttons if self.has_saved(result)), "")

    def has_saved(self, entered: EnteredResult) -> bool:
        """Whether these scores, or places without scores, are the saved ones."""
        saved = self.result
        return entered.scores == saved.scores and entered.places in (None, saved.places)

    @property
    def shown(self) -> str:
        """The boxes as they are first shown. A form sends it back, to tell what was changed."""
        return " ".join(box.score for box in self.boxes if box.plays)

    @cached_property
    def stamp(self) -> str:
        """Changes whenever anything that the row shows does."""
        detail, check = self.detail, self.played and self.played.check
        match = (detail.seating, detail.match.table, detail.result, detail.over, detail.due)
        verdict = check and (check.status, check.message, check.accepted_at)
        claims = self.reported and [(claim.id, claim.result) for claim in self.reported.claims]
        return repr((match, self.revision, self.buttons, verdict, claims))


class GridMatch(NamedTuple):
    detail: MatchDetail
    rows: list[GridRow]

    @property
    def stamp(self) -> str:
        """Lets a poll leave out the matches that the page has already."""
        return sha256("".join(row.stamp for row in self.rows).encode()).hexdigest()[:8]


def page_size(stage: Stage) -> int:
    fit = BOXES_ON_A_PAGE // (stage.table_size * stage.games_per_match)
    return max(FEWEST_MATCHES, min(fit, MOST_MATCHES))


def listed_ids(round_: Round, search: str = "") -> list[int]:
    """The ids of the grid's matches, in order. `search` is a table's number or part of a name."""
    stage, search = round_.stage, tidy(search)
    matches = _within_reach(round_)
    if stage.format_rules.seats_the_free:
        matches = matches.filter(pk__in=[match.id for match in unfinished_matches(stage, matches)])
    if stage.table_size > 1 and search.isascii() and search.isdigit() and len(search) <= 9:
        matches, search = matches.filter(table=int(search)), ""
    ids = list(matches.order_by("round__number", BY_TABLE, "id").values_list("id", flat=True))
    if stage.table_size > 1 and not search:
        return ids
    entrants = entrants_of(stage.event)
    seats = Seat.objects.filter(match__in=matches.values("id")).values_list("match_id", "entry_id")
    wanted = fold(search)
    named = {pk: name for pk, entry in seats if wanted in (name := fold(entrants[entry].name))}
    ids = [pk for pk in ids if pk in named]
    return ids if stage.table_size > 1 else sorted(ids, key=named.__getitem__)


def details_in_grid(round_: Round, ids: Collection[int]) -> list[MatchDetail]:
    """Load these matches in the order given, without any that the round's grid cannot show."""
    matches = _within_reach(round_).filter(pk__in=ids).select_related("round").in_bulk()
    for match in matches.values():
        match.round.stage = round_.stage
    return match_details(round_.stage, [matches[pk] for pk in ids if pk in matches])


def grid_matches(details: Sequence[MatchDetail]) -> list[GridMatch]:
    reported = reported_games_in(details)
    return [
        GridMatch(
            detail,
            [GridRow(detail, n, reported.get((detail.match.pk, n))) for n in _games(detail)],
        )
        for detail in details
    ]


def _games(detail: MatchDetail) -> Iterable[int]:
    return sorted({*range(1, detail.due + 1), *(played.game.number for played in detail.games)})


def _within_reach(round_: Round) -> QuerySet[Match]:
    matches = published_matches(round_.stage)
    return matches if round_.stage.format_rules.seats_the_free else matches.filter(round=round_)
