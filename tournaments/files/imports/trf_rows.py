"""Writing an imported TRF's seeds, rounds and results, in bulk."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from django.utils import timezone

from tournaments.core.bulk import insert_all
from tournaments.models import (
    ByeRequest,
    Check,
    Entry,
    Game,
    Match,
    Penalty,
    Round,
    Score,
    Seat,
    Stage,
    StageEntry,
    User,
)
from tournaments.rounds.queries.current_round import AFTER_RESULTS
from tournaments.rules.figures import rounded
from tournaments.rules.results import Bye, StageResults


def status_of(start: int, results: StageResults) -> str:
    if start in results.disqualified:
        return Entry.Status.DISQUALIFIED
    return Entry.Status.WITHDRAWN if start in results.withdrawn else Entry.Status.PLAYING


class StageWriter:
    """Fills a new stage, inside the caller's transaction. `entries` has ids by start number."""

    def __init__(self, stage: Stage, results: StageResults, entries: Mapping[int, int]) -> None:
        self.stage, self.results, self.entries = stage, results, entries

    def write_rounds(self, actor: User) -> None:
        if not self.results.rounds_seated:
            return  # the first round to be seated decides the seeds
        self._seeds()
        rounds = self._rounds()
        self._byes(rounds)
        matches = self._matches(rounds)
        self._games(actor, matches, self._seats(rounds, matches))

    def write_penalties(self, reason: str) -> None:
        rows = (
            [self.stage.pk, self.entries[start], number, Decimal(rounded(points)), reason]
            for number, start, points in self.results.penalties
        )
        insert_all(Penalty, ["stage", "entry", "round_number", "points", "reason"], rows)

    def write_bye_requests(self, byes: list[Bye]) -> None:
        rows = ([self.stage.pk, self.entries[bye.entry], bye.round, bye.kind.value] for bye in byes)
        insert_all(ByeRequest, ["stage", "entry", "round_number", "kind"], rows)

    def _seeds(self) -> None:
        results = self.results
        rows = (
            [
                self.stage.pk,
                self.entries[start],
                seed,
                str(status_of(start, results)),
                results.rulings.get(start),
                results.ruling_groups.get(start, 0),
            ]
            for seed, start in enumerate(results.entrants, 1)
        )
        insert_all(StageEntry, ["stage", "entry", "seed", "status", "ruling", "ruling_group"], rows)

    def _rounds(self) -> dict[int, int]:
        """Returns their ids by number."""
        numbers = range(1, self.results.rounds_seated + 1)
        played = {match.round for match in self.results.matches if match.games}
        rows = ([self.stage.pk, n, True, {AFTER_RESULTS: n - 1 in played}] for n in numbers)
        ids = insert_all(Round, ["stage", "number", "published", "basis"], rows)
        return dict(zip(numbers, ids, strict=True))

    def _byes(self, rounds: dict[int, int]) -> None:
        rows = (
            [rounds[bye.round], self.entries[bye.entry], bye.kind.value, bye.requested]
            for bye in self.results.byes
        )
        insert_all(Seat, ["round", "entry", "bye", "requested"], rows)

    def _matches(self, rounds: dict[int, int]) -> list[int]:
        tables, rows = Counter[int](), []
        for match in self.results.matches:
            tables[match.round] += 1
            rows.append([rounds[match.round], tables[match.round], tables[match.round] - 1])
        return insert_all(Match, ["round", "table", "slot"], rows)

    def _seats(self, rounds: dict[int, int], matches: list[int]) -> list[tuple[int, int]]:
        """Returns the ids of each match's two seats."""
        rows = (
            [rounds[match.round], pk, self.entries[start], position, start in match.absent]
            for match, pk in zip(self.results.matches, matches, strict=True)
            for position, start in enumerate(match.seats)
        )
        ids = insert_all(Seat, ["round", "match", "entry", "position", "absent"], rows)
        return list(zip(ids[::2], ids[1::2], strict=True))

    def _games(self, actor: User, matches: list[int], seats: list[tuple[int, int]]) -> None:
        played = [
            (pk, pair, match.games[0].places)
            for match, pk, pair in zip(self.results.matches, matches, seats, strict=True)
            if match.games
        ]
        now = timezone.now()
        rows = ([pk, 1, actor.pk, now] for pk, _pair, _places in played)
        games = insert_all(Game, ["match", "number", "saved_by", "saved_at"], rows)
        scores = (
            [game, seat, place]
            for game, (_pk, pair, places) in zip(games, played, strict=True)
            for seat, place in zip(pair, places, strict=True)
        )
        insert_all(Score, ["game", "seat", "place"], scores)
        # A win, draw or loss without scores or a record leaves a worker nothing to check.
        checks = ([game, 1, Check.Status.PLAUSIBLE.value, now] for game in games)
        insert_all(Check, ["game", "revision", "status", "sent_at"], checks)
