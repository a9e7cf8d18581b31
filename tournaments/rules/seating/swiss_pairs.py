"""A Swiss round for two players a table."""

from tournaments.rules.results import Bye, EntryId, StageResults
from tournaments.rules.seating.blocks import pair_in_blocks
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.look_ahead import look_ahead
from tournaments.rules.seating.matching import cheapest_pairs
from tournaments.rules.seating.pair_costs import Pair, PairCosts
from tournaments.rules.seating.plan import Seating, Table
from tournaments.rules.seating.reasons import Reasons
from tournaments.rules.seating.sizes import swiss_rounds

_WHOLE_FIELD = 100  # up to this many players, one matching considers every possible pair
_LOOK_AHEAD = 16


def seat(stage: StageResults, field: Field) -> Seating:
    players, history = field.players, field.history
    fewest = min(history.byes[player] for player in players)
    bye_to = [p for p in players if history.byes[p] == fewest] if len(players) % 2 else []
    most_met = max(len(set(history.met[player])) for player in players)
    looked_ahead: set[Pair] = set()
    if len(players) <= max(_WHOLE_FIELD, 4 * most_met + 4):
        pairs, looked_ahead = _pair_whole_field(stage, field, bye_to)
    else:
        in_turn = [player for player in bye_to if player not in history.low_bye_priority] or bye_to
        pairs = pair_in_blocks(PairCosts(field, [p for p in players if p not in in_turn[-1:]]))
    score, rank = field.score, field.rank
    pairs.sort(key=lambda pair: (-score[pair[0]], -score[pair[1]], rank[pair[0]]))
    reasons = Reasons(field)
    tables = [
        Table(
            # Other things being equal, the better placed player starts at every other table.
            history.in_seat_order(pair[::-1] if (number + field.lineup.seed) % 2 else pair),
            reasons.for_pair(*pair, looked_ahead=pair in looked_ahead),
        )
        for number, pair in enumerate(pairs)
    ]
    left = set(bye_to).difference(*pairs) if bye_to else ()
    byes = [Bye(stage.rounds_seated + 1, player, field.lineup.bye) for player in left]
    return Seating(tables, byes)


def _pair_whole_field(
    stage: StageResults, field: Field, bye_to: list[EntryId]
) -> tuple[list[Pair], set[Pair]]:
    """Return the pairs, and those of them that were changed to avoid rematches later."""
    players = field.players
    bye = len(players)
    count = bye + bye % 2
    edges = PairCosts(field, players).edges(players, bye_to)
    chosen = best = cheapest_pairs(count, edges)
    if count <= _LOOK_AHEAD:
        fresh = {
            (i, j): cost
            for i, j, cost in edges
            if j == bye or players[j] not in field.history.met[players[i]]
        }
        chosen = list(look_ahead(count, fresh, best, _rounds_to_come(stage, field)))
    pairs = {(i, j): (players[i], players[j]) for i, j in chosen if j != bye}
    return list(pairs.values()), {pair for key, pair in pairs.items() if key not in best}


def _rounds_to_come(stage: StageResults, field: Field) -> int:
    """How many rounds after this one to keep free of rematches."""
    if stage.rounds_planned:
        return stage.rounds_planned - stage.rounds_seated - 1
    history, here = field.history, set(field.players)
    # If all have played every round, looking ahead to the end seldom widens a score gap.
    if all(
        len(here.intersection(history.met[player])) + history.byes[player] == stage.rounds_seated
        for player in here
    ):
        return len(here)
    return max(1, swiss_rounds(len(stage.entrants), 2) - stage.rounds_seated)
