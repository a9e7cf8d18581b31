"""The analyses that can be requested for a game or for equipment, and their results."""

from collections import defaultdict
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
    """One kind of analysis, with the best one so far, and any that may improve on it."""

    study: Study
    finished: Analysis | None
    unfinished: Analysis | None  # waiting, running or failed

    @property
    def analysis(self) -> Analysis | None:
        return self.finished or self.unfinished

    @property
    def picture(self) -> Data:
        return self.study.picture(self.finished.found or {}) if self.finished else {}

    @property
    def open_to_visitors(self) -> bool:
        """Whether none is under way, and a visitor's would have more time than it has had."""
        if self.unfinished and self.unfinished.under_way:
            return False
        return self.study.visitor_seconds > (self.finished.seconds if self.finished else 0)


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
    """Those of its current record, without the replies to moves that were tried."""
    return game.analyses.filter(revision=game.revision, line="")


def equipment_analyses(event: Event, equipment: Equipment) -> list[Analysis]:
    """Returns the analyses that match the equipment's revision and the event's current rules."""
    found = event.analyses.filter(game=None, kit_id=equipment.pk, revision=equipment.revision)
    latest = {
        (analysis.kind, analysis.players): analysis
        for analysis in found
        if analysis.study.rules(analysis.options) == analysis.study.rules(event.options)
    }
    return list(latest.values())


def visible_analyses(
    analyses: Iterable[Analysis], access: Access, unofficial: bool = False
) -> list[Analysis]:
    """An official's is public once it is finished. `unofficial` adds all the others."""

    def is_visible(analysis: Analysis) -> bool:
        if analysis.requester != Analysis.Requester.OFFICIAL:
            return unofficial
        return analysis.status == Analysis.Status.DONE or Right.VIEW_ALL in access.rights

    return list(filter(is_visible, analyses))


def offers(analysers: Iterable[Study], analyses: list[Analysis]) -> list[Offer]:
    """One for each analyser and each number of players that it has been asked about."""
    listed = []
    for analyser in analysers:
        by_players = defaultdict(list)
        for analysis in analyses:
            if analysis.kind == analyser.key:
                by_players[analysis.players].append(analysis)
        listed += [offer_of(analyser, own) for own in list(by_players.values()) or [[]]]
    return listed


def offer_of(analyser: Study, analyses: list[Analysis]) -> Offer:
    """A proof counts for more than time, since a busy computer does less in the same time."""
    done = [one for one in analyses if one.status == Analysis.Status.DONE]
    best = max(done, key=lambda a: ((a.found or {}).get("proven", False), a.seconds), default=None)
    had = max((one.seconds for one in done), default=0)
    longer = [one for one in analyses if one.seconds > had]
    return Offer(analyser, best, max(longer, key=lambda a: (a.under_way, a.seconds), default=None))
