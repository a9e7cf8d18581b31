"""Lists a player's moves with a guess at how good each is."""

from games.sheep.search.bits import count, first, only
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import MOVE_BITS, MOVE_MASK, pack, slide
from games.sheep.search.regions import around, flood, spare_sheep
from games.sheep.search.state import DIRECTIONS, State


@compiled
def _race(
    s: State, empty: int, left: int, sent: int, others: int, theirs: int
) -> tuple[int, int, int, int]:
    """The half-hexes that each of four groups of stacks is nearest to."""
    for_left = for_sent = for_others = for_theirs = 0
    while True:
        left, sent = around(s, left) & empty, around(s, sent) & empty
        others, theirs = around(s, others) & empty, around(s, theirs) & empty
        mine = left | sent | others
        if not mine | theirs:
            return for_left, for_sent, for_others, for_theirs
        empty &= ~(mine | theirs)
        for_left += count(left) + count(left & ~(sent | others | theirs))
        for_sent += count(sent) + count(sent & ~(left | others | theirs))
        for_others += count(others) + count(others & ~(left | sent | theirs))
        for_theirs += count(theirs) + count(theirs & ~mine)


@compiled
def _useful_splits(
    s: State, empty: int, source: int, target: int, open_land: int
) -> tuple[int, int]:
    """The fewest and most sheep worth sending, given that a stack shut in needs only its room."""
    spare = s.spare[source]
    fewest, most = 1, spare
    if not s.beside[target] & open_land:
        most = min(most, 1 + count(flood(s, s.beside[target], empty)))
    if not s.beside[source] & open_land:
        fewest = max(fewest, spare - count(flood(s, s.beside[source], empty)))
    return min(fewest, most), most


@compiled
def list_moves(s: State, ply: int, empty: int, mine: int, theirs: int) -> int:
    """Fill `s.moves[ply]`, each move with its score in the upper bits, and say how many."""
    listed = 0
    their_sheep = 2 * spare_sheep(s, theirs)
    my_sheep = spare_sheep(s, mine)
    their_doors = around(s, theirs)
    rest = mine
    while rest:
        source = first(rest)
        rest &= rest - 1
        spare = s.spare[source]
        others = mine ^ only(source)
        for direction in range(DIRECTIONS):
            target = slide(s, empty, source, direction)
            if target < 0:
                continue
            after = empty ^ only(target)
            open_land = flood(s, their_doors, after)
            fewest, most = 1, spare
            if not s.every_split:
                fewest, most = _useful_splits(s, after, source, target, open_land)
            left, sent, other, their = _race(
                s,
                after,
                only(source) if spare > 1 else 0,
                only(target) if spare > 1 else 0,
                others,
                theirs,
            )
            base = s.w[0] * min(other, 2 * (my_sheep - spare)) - s.w[1] * min(their, their_sheep)
            base -= s.w[2] * their + s.w[3] * count(open_land) + s.w[4] * count(their_doors & after)
            base += (
                s.w[7] * spare
                + s.w[8] * count(s.beside[target] & after)
                + s.w[9] * count(s.beside[source] & after)
            )
            blocked = s.beside[target] & theirs
            while blocked:
                base += (
                    s.w[10]
                    * s.spare[first(blocked)]
                    // (1 + count(s.beside[first(blocked)] & after))
                )
                if not s.beside[first(blocked)] & after:
                    base += s.w[11] * s.spare[first(blocked)]
                blocked &= blocked - 1
            for sheep in range(fewest, most + 1):
                score = base + s.w[5] * (
                    min(2 * (sheep - 1), sent) + min(2 * (spare - sheep), left)
                )
                score -= (
                    s.w[6]
                    * abs((sheep - 1) * (left + 1) - (spare - sheep) * (sent + 1))
                    // (left + sent + 2)
                )
                score -= s.w[12] * (sheep - 1) // (1 + count(s.beside[target] & after)) + s.w[
                    13
                ] * (spare - sheep) // (1 + count(s.beside[source] & after))
                score += s.w[14] * (
                    count(s.beside[target] & after) * (sheep > 1)
                    + count(s.beside[source] & after) * (sheep < spare)
                )
                s.moves[ply, listed] = score << MOVE_BITS | pack(source, target, sheep)
                listed += 1
    return listed


@compiled
def next_move(s: State, ply: int, remaining: int) -> int:
    """Take the best of the first `remaining` moves, and close the gap."""
    best = 0
    for index in range(1, remaining):
        if s.moves[ply, index] > s.moves[ply, best]:
            best = index
    move = s.moves[ply, best] & MOVE_MASK
    s.moves[ply, best] = s.moves[ply, remaining - 1]
    return move
