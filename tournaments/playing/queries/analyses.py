"""The studies that are on offer for a game or a kit, and what each has found."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.base import Setup
from games.parts import Data, Study
from tournaments.models import Equipment, Event, Game
from tournaments.models.analyses import Analysis
from tournaments.results.queries.setups import setup_for


class Offer(NamedTuple):
    study: Study
    analysis: Analysis | None

    @property
    def picture(self) -> Data:
        found = self.analysis and self.analysis.found
        return self.study.picture(found) if found else {}


def setup_of(game: Game) -> Setup:
    return setup_for(game.match, game.number, len(game.record_seats))


def studies_of_game(game: Game) -> list[Study]:
    if not game.record:
        return []
    studies, setup = game.match.round.stage.event.engine.studies, setup_of(game)
    return [study for study in studies if not study.of_kit and study.applies(game.record, setup)]


def studies_of_kit(event: Event) -> list[Study]:
    return [study for study in event.engine.studies if study.of_kit]


def analyses_of_game(game: Game) -> QuerySet[Analysis]:
    return game.analyses.filter(revision=game.revision)


def analyses_of_kit(event: Event, kit: Equipment) -> list[Analysis]:
    """Those of the kit as it is now, played by the event's rules as they are now."""
    found = event.analyses.filter(game=None, kit_id=kit.pk, revision=kit.revision)
    latest = {
        (analysis.kind, analysis.players): analysis
        for analysis in found
        if analysis.study.rules(analysis.options) == analysis.study.rules(event.options)
    }
    return list(latest.values())


def finished(analyses: Iterable[Analysis], inside: bool) -> list[Analysis]:
    """What is not finished is for officials alone."""
    return [found for found in analyses if inside or found.status == Analysis.Status.DONE]


def offers(studies: Iterable[Study], analyses: list[Analysis]) -> list[Offer]:
    """Each study's analyses, or the study alone if it has none."""
    listed = []
    for study in studies:
        own = [Offer(study, analysis) for analysis in analyses if analysis.kind == study.key]
        listed += own or [Offer(study, None)]
    return listed


def usual_players(event: Event) -> int:
    stage, seats = event.stages.last(), event.engine.seats
    return stage.table_size if stage and stage.table_size in seats else seats[0]
