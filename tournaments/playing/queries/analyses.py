"""The analyses that can be requested for a game or for equipment, and their results."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.base import Setup
from games.parts import Data, Study
from tournaments.core.permissions import Access, Right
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


def game_analysers(game: Game) -> list[Study]:
    if not game.record:
        return []
    engine, setup = game.match.round.stage.event.engine, setup_of(game)
    return [one for one in engine.studies if not one.of_kit and one.applies(game.record, setup)]


def equipment_analysers(event: Event) -> list[Study]:
    return [analyser for analyser in event.engine.studies if analyser.of_kit]


def game_analyses(game: Game) -> QuerySet[Analysis]:
    return game.analyses.filter(revision=game.revision)


def equipment_analyses(event: Event, equipment: Equipment) -> list[Analysis]:
    """Returns the analyses that match the equipment's revision and the event's current rules."""
    found = event.analyses.filter(game=None, kit_id=equipment.pk, revision=equipment.revision)
    latest = {
        (analysis.kind, analysis.players): analysis
        for analysis in found
        if analysis.study.rules(analysis.options) == analysis.study.rules(event.options)
    }
    return list(latest.values())


def visible_analyses(analyses: Iterable[Analysis], access: Access) -> list[Analysis]:
    """Only officials see unfinished analyses."""
    official = Right.VIEW_ALL in access.rights
    return [one for one in analyses if official or one.status == Analysis.Status.DONE]


def offers(analysers: Iterable[Study], analyses: list[Analysis]) -> list[Offer]:
    """Pairs each analyser with each of its analyses, or with None if it has none yet."""
    listed = []
    for analyser in analysers:
        own = [Offer(analyser, analysis) for analysis in analyses if analysis.kind == analyser.key]
        listed += own or [Offer(analyser, None)]
    return listed
