"""Move ordering: lists a player's moves with a heuristic score for each."""

from games.sheep.search.bits import bit, count, first
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import MOVE_BITS, MOVE_MASK, pack, slide, unpack
from games.sheep.search.regions import around, flood, spare_sheep
from games.sheep.search.state import DIRECTIONS, State


@compiled
def _territories(
    s: State, empty: int, left: int, sent: int, others: int, theirs: int
) -> tuple[int, int, int, int]:
    """Score four groups of stacks: 2 for each hex that one reaches first, and 1 for a tie."""
    for_left = for_sent = for_others = for_theirs = 0
    while True:
        left, sent = around(s, left) & empty, around(s, sent) & empty
        others, theirs = around(s, others) & empty, around(s, theirs) & empty
        mine = left | sent | others
        empty &= ~(mine | theirs)
        for_left += count(left) + count(left & ~(sent | others | theirs))
        for_sent += count(sent) + count(sent & ~(left | others | theirs))
        for_others += count(others) + count(others & ~(left | sent | theirs))
        for_theirs += count(theirs) + count(theirs & ~mine)
        if not empty or not mine | theirs:
            return for_left, for_sent, for_others, for_theirs


@compiled
def _useful_splits(
    s: State, empty: int, source: int, target: int, open_land: int
) -> tuple[int, int]:
    """Return the fewest and most sheep worth moving. An enclosed stack needs one for each hex."""
    spare = s.spare[source]
    fewest, most = 1, spare
    if s.every_split:
        return fewest, most
    if not s.beside[target] & open_land:
        most = min(most, 1 + count(flood(s, s.beside[target], empty)))
    if not s.beside[source] & open_land:
        fewest = max(fewest, spare - count(flood(s, s.beside[source], empty)))
    return min(fewest, most), most


@compiled
def _blocking_score(s: State, empty: int, stacks: int) -> int:
    """A score for landing beside these stacks: more for tall ones with few ways out."""
    score = 0
    while stacks:
        spare, ways = s.spare[first(stacks)], count(s.beside[first(stacks)] & empty)
        score += 32 * spare // (1 + ways) if ways else 64 * spare
        stacks &= stacks - 1
    return score


@compiled
def list_moves(s: State, ply: int, empty: int, mine: int, theirs: int) -> int:
    """Fill `s.moves[ply]`, with each move's score in its upper bits, and return the count.

    The weights were tuned to prove random positions in the fewest nodes. They affect no proof.
    """
    listed = 0
    my_sheep, their_exits = spare_sheep(s, mine), around(s, theirs)
    rest = mine
    while rest:
        source = first(rest)
        rest &= rest - 1
        spare = s.spare[source]
        for direction in range(DIRECTIONS):
            target = slide(s, empty, source, direction)
            if target < 0:
                continue
            after = empty ^ bit(target)
            open_land = flood(s, their_exits, after)
            ends = (bit(source), bit(target)) if spare > 1 else (0, 0)
            left, sent, other, their = _territories(s, after, *ends, mine ^ bit(source), theirs)
            score = 64 * min(other, 2 * (my_sheep - spare)) - 16 * their
            score -= 48 * (count(open_land) + count(their_exits & after))
            score += _blocking_score(s, after, s.beside[target] & theirs)
            score += s.history[ply & 1, source, target]
            score += 80 * (unpack(s.best_move[ply])[:2] == (source, target))
            fewest, most = _useful_splits(s, after, source, target, open_land)
            for sheep in range(fewest, most + 1):
                going, staying = sheep - 1, spare - sheep
                used = min(2 * going, sent) + min(2 * staying, left)
                skew = abs(going * (left + 1) - staying * (sent + 1))
                total = score + 64 * used - 24 * skew // (left + sent + 2)
                s.moves[ply, listed] = total << MOVE_BITS | pack(source, target, sheep)
                listed += 1
    return listed


@compiled
def update_history(s: State, ply: int, move: int, worked: bool) -> None:
    """History heuristic: order a slide earlier or later, by whether it caused a cutoff."""
    source, target, _ = unpack(move)
    record = s.history[ply & 1, source, target]
    s.history[ply & 1, source, target] += ((200 if worked else -200) - record) >> 4
    if worked:
        s.best_move[ply] = move


@compiled
def next_move(s: State, ply: int, remaining: int) -> int:
    """Remove and return the best of the first `remaining` moves."""
    best = 0
    for index in range(1, remaining):
        if s.moves[ply, index] > s.moves[ply, best]:
            best = index
    move = s.moves[ply, best] & MOVE_MASK
    s.moves[ply, best] = s.moves[ply, remaining - 1]
    return move
