"""Saving many results at once, with the same rows as `results.store` would write one by one."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from tournaments.core.bulk import create_all
from tournaments.core.changes import log_entry
from tournaments.core.queues import enqueue
from tournaments.models import Change, Check, Equipment, Event, Game, Score, Stage, User
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.services import checks, results
from tournaments.results.services.tables import hand_out_tables
from tournaments.rules.entered_results import EnteredResult


def is_first_result(detail: MatchDetail, number: int, result: EnteredResult) -> bool:
    """The plain case: the game was never saved, has no record, and leaves other checks alone."""
    special = result.record or results.may_stop_counting(detail, result)
    return number not in detail.saved and not special


class FirstResults:
    def __init__(self, actor: User, event: Event) -> None:
        self.actor, self.event = actor, event
        self._games: list[Game] = []
        self._scores: list[Score] = []
        self._log: list[Change] = []
        self._stages: set[Stage] = set()

    def __len__(self) -> int:
        return len(self._games)

    def add(self, detail: MatchDetail, number: int, result: EnteredResult) -> None:
        """Takes a validated result that `is_first_result`, and writes nothing yet."""
        match = detail.match
        game = Game(match=match, number=number, saved_by=self.actor, saved_at=timezone.now())
        self._games.append(game)
        self._scores += results.scores_of(game, match.seats.all(), result)
        self._log.append(
            log_entry(
                self.actor,
                match,
                results.logged_as(EnteredResult(), result),
                entries=detail.result.seats,
                after=results.result_for_log(result),
                match=match,
                number=number,
            )
        )
        self._stages.add(match.round.stage)

    def save(self) -> None:
        """The caller holds the event's lock, and knows that the event has not changed."""
        create_all(Game, self._games)
        create_all(Score, self._scores)
        create_all(Check, pending := [Check(game=game, revision=1) for game in self._games])
        create_all(Change, self._log)
        for check in pending:
            transaction.on_commit(partial(enqueue, checks.TASK, check.pk))
        if self._games and self.event.kit_id:
            Equipment.objects.filter(pk=self.event.kit_id, frozen=False).update(frozen=True)
        for stage in self._stages:
            hand_out_tables(stage)
