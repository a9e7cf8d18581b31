"""Whether an analysis of one game could help a player in another that is still out."""

from collections import defaultdict

from django.db.models import Count, Q

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Event, Match, Score
from tournaments.results.queries.matches import MatchDetail, SavedGame
from tournaments.results.queries.setups import setup_for
from tournaments.rounds.queries.current_round import rounds_in_play


def is_in_play(detail: MatchDetail, played: SavedGame) -> bool:
    """Whether this game, or another on its equipment anywhere in the olympiad, has no score yet."""
    event = detail.match.round.stage.event
    if not detail.over and not played.result.places:
        return True
    if (kits := event.engine.kits) is None:
        return False
    texts = set()
    if not detail.over:  # a match may keep the equipment of its first game
        unscored = set(range(1, detail.due + 1)) - {game.number for game in detail.result.games}
        texts = {kits.for_table(detail.game_context(number).setup) for number in unscored}
    for other in event.olympiad.events.filter(game=event.game, awarded_at=None):
        if kits.is_shared(other.options):
            texts |= _shared_equipment_in_play(other)
    return any(kits.is_played_on(played.game.record, text) for text in texts if text)


@cached(UNFILTERED, worded=False)
def _shared_equipment_in_play(event: Event) -> set[str]:
    play = rounds_in_play(event)
    scored = defaultdict(set)
    scores = Score.objects.filter(game__match__round__in=play.unfinished)
    for match_id, number in scores.values_list("game__match", "game__number").distinct():
        scored[match_id].add(number)
    rounds = {round_.pk: round_ for round_ in play.unfinished}
    present = Count("seats", filter=Q(seats__absent=False))
    matches = Match.objects.filter(round__in=play.unfinished).annotate(present=present)
    games = set()
    for match_id, round_id, players in matches.values_list("id", "round", "present"):
        if match_id in play.unfinished_matches:
            planned, done = rounds[round_id].stage.games_per_match, scored[match_id]
            # With all of its planned games scored, a tied knockout match plays one more.
            numbers = set(range(1, max(planned, len(done) + 1) + 1)) - done
            games |= {(round_id, number, players) for number in numbers}
    for round_ in rounds.values():
        round_.stage.event = event
    return {
        setup_for(Match(round=rounds[round_id]), number, players).kit
        for round_id, number, players in games
    }
