"""Games that were stopped on time, with what an adjudication would make of each."""

from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet

from games.base import ScoreError
from tournaments.models import Event, Game, Olympiad
from tournaments.models.analyses import Analysis
from tournaments.playing.queries.analyses import Offer, offer_of
from tournaments.results.queries.matches import MatchDetail, SavedGame, details_by_id
from tournaments.rules.entered_results import EnteredResult, played_on, summary
from tournaments.standings.queries.progress import last_round


class StoppedGame(NamedTuple):
    detail: MatchDetail
    played: SavedGame
    offer: Offer
    ruled: EnteredResult | None  # None until there is an adjudication
    has_later_round: bool

    @property
    def ruled_summary(self) -> str:
        return summary(self.ruled, self.detail.names) if self.ruled else ""

    @property
    def changes_places(self) -> bool:
        return self.ruled is not None and self.ruled.places != self.played.result.places


def stopped_games(event: Event) -> QuerySet[Game]:
    """Those that wait for the arbiter, in the order in which they were first saved."""
    if event.awarded_at or not event.engine.adjudicator:
        return Game.objects.none()
    return Game.objects.filter(awaits_ruling=True, match__round__stage__event=event).order_by("id")


def events_with_stopped_games(olympiad: Olympiad) -> list[tuple[Event, int]]:
    """Those that are not awarded, each with its number of games that wait for the arbiter."""
    games = Game.objects.filter(awaits_ruling=True, match__round__stage__event__olympiad=olympiad)
    counts = Counter(games.values_list("match__round__stage__event", flat=True))
    return [(one, counts[one.pk]) for one in olympiad.events.filter(pk__in=counts, awarded_at=None)]


def stopped_states(event: Event) -> list[tuple]:
    """Each game's id with its analyses' states, for a page's version, which no analysis renews."""
    games = stopped_games(event).order_by("id", "analyses__id")
    return list(games.values_list("id", "analyses__id", "analyses__status"))


def with_adjudications(event: Event, games: list[Game]) -> list[StoppedGame]:
    if not games or not (study := event.engine.adjudicator):
        return []
    details = {one.match.pk: one for one in details_by_id(event, [g.match_id for g in games])}
    analyses = list(event.analyses.filter(game__in=games, kind=study.key))
    last = last_round(event)
    listed = []
    for game in games:
        if not (detail := details.get(game.match_id)):
            continue
        played = detail.saved[game.number]
        own = [a for a in analyses if (a.game_id, a.revision) == (game.pk, played.game.revision)]
        offer = offer_of(study, own)
        try:
            ruled = ruled_result(detail, played, offer.finished) if offer.finished else None
        except ScoreError:  # the table has changed, so the record no longer fits it
            continue
        listed.append(StoppedGame(detail, played, offer, ruled, detail.match.round != last))
    return listed


def ruled_result(detail: MatchDetail, played: SavedGame, analysis: Analysis) -> EnteredResult:
    """The result that adopting a finished adjudication saves. Raises `ScoreError`."""
    record = analysis.study.ruling(played.game.record, analysis.found or {})
    return played_on(played.result, record, detail.game_context(played.game.number))
