"""Early withdrawals from an all-play-all, whose games do not count for their opponents."""

from tournaments.rules.points import outcome
from tournaments.rules.results import EntryId, GameResult, MatchResult, StageResults


def withdrew_early(stage: StageResults) -> frozenset[EntryId]:
    """Return the entrants who withdrew after playing fewer than half of their matches."""
    if not stage.withdrawn:
        return frozenset()
    played = dict.fromkeys(stage.withdrawn, 0)
    for match in stage.matches:
        for entry in stage.withdrawn.intersection(match.seats):
            seat = match.seats.index(entry)
            played[entry] += any(game[seat] for game in outcome(match, stage).games.values())
    return frozenset(e for e, count in played.items() if 2 * count < _matches_due(e, stage))


def without(match: MatchResult, entries: frozenset[EntryId]) -> MatchResult:
    """Return the match without these entrants, with the others' places renumbered."""
    kept = [seat for seat, entry in enumerate(match.seats) if entry not in entries]

    def among_the_rest(game: GameResult) -> GameResult:
        places = [game.places[seat] for seat in kept]
        return GameResult(
            game.number,
            tuple(at and 1 + sum(other < at for other in places if other) for at in places),
            game.scores and tuple(game.scores[seat] for seat in kept),
            tuple(kept.index(seat) for seat in game.left if seat in kept),
        )

    return match._replace(
        seats=tuple(match.seats[seat] for seat in kept),
        games=tuple(map(among_the_rest, match.games)),
        absent=match.absent - entries,
    )


def _matches_due(entry: EntryId, stage: StageResults) -> int:
    rounds = max(stage.rounds_planned or 0, stage.rounds_seated)
    opponents = (len(stage.entrants) - 1) * stage.cycles
    if stage.table_size == 2:
        return min(opponents, rounds) if stage.rounds_planned else opponents
    if not stage.rounds_planned:
        rounds = max(rounds, -(-opponents // (stage.table_size - 1)))
    return rounds - sum(bye.entry == entry for bye in stage.byes)
