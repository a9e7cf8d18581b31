"""Regions of empty hexes, and upper and lower bounds on the moves that a player has in them.

`stacks` always means stacks with spare sheep. Sheep can only ever reach the regions beside their
stack, since no hex is ever vacated.
"""

from games.sheep.search.bits import count, first
from games.sheep.search.compiler import compiled
from games.sheep.search.state import DIRECTIONS, State


@compiled
def around(s: State, hexes: int) -> int:
    """Every hex that is beside one of these."""
    found = 0
    for byte in range(4):
        found |= s.beside_byte[byte, hexes >> 8 * byte & 255]
    if hexes >> 32:
        for byte in range(4, 8):
            found |= s.beside_byte[byte, hexes >> 8 * byte & 255]
    return found


@compiled
def flood(s: State, seeds: int, within: int) -> int:
    """Flood fill: return the regions of `within` that contain one of the `seeds`."""
    found = seeds & within
    while found != within:
        grown = found | around(s, found) & within
        if grown == found:
            break
        found = grown
    return found


@compiled
def count_regions(s: State, hexes: int) -> tuple[int, int]:
    """How many regions these hexes form, and the size of the largest."""
    regions = largest = 0
    while hexes:
        region = flood(s, hexes & -hexes, hexes)
        hexes, regions, largest = hexes ^ region, regions + 1, max(largest, count(region))
    return regions, largest


@compiled
def linked(s: State, seeds: int, empty: int, stacks: int) -> int:
    """The stacks that share a region with the seed stacks, directly or through one another."""
    while True:
        grown = seeds | around(s, flood(s, around(s, seeds), empty)) & stacks
        if grown in (seeds, stacks):
            return grown
        seeds = grown


@compiled
def spare_sheep(s: State, stacks: int) -> int:
    total = 0
    while stacks:
        total += s.spare[first(stacks)]
        stacks &= stacks - 1
    return total


@compiled
def most_moves(s: State, empty: int, stacks: int) -> int:
    """Return an upper bound on the stacks' moves. Sets `s.room` to each one's reachable hexes."""
    rest = stacks
    while rest:
        s.room[first(rest)] = 0
        rest &= rest - 1
    by_land = 0
    seeds = around(s, stacks) & empty
    while seeds:
        region = flood(s, seeds & -seeds, empty)
        seeds &= ~region
        supply = 0
        rest = around(s, region) & stacks
        while rest:
            s.room[first(rest)] += count(region)
            supply += s.spare[first(rest)]
            rest &= rest - 1
        by_land += min(count(region), supply)
    by_sheep = 0
    while stacks:
        by_sheep += min(s.spare[first(stacks)], s.room[first(stacks)])
        stacks &= stacks - 1
    return min(by_land, by_sheep)


@compiled
def least_moves(s: State, empty: int, stacks: int) -> int:
    """Return a lower bound on the stacks' moves if unopposed. Sets `s.unused` to the sheep left.

    A single stack can always use all its sheep or fill its whole area. Any region that a slide cuts
    off touches its source or its target, so the split can give each side the sheep that it needs.
    """
    total = 0
    while stacks:
        source = first(stacks)
        room = flood(s, s.beside[source], empty) if s.beside[source] & empty else 0
        empty &= ~room
        moves = min(s.spare[source], count(room))
        s.unused[source] = s.spare[source] - moves
        total += moves
        stacks &= stacks - 1
    return total


@compiled
def count_exits(s: State, shared: int, stacks: int) -> int:
    """Count the exits into shared regions for the `s.unused` sheep, at most two for each sheep.

    An exit is an empty hex beside a stack, and an opponent can take only one a turn. So every two
    exits guarantee a move, and the player to move also gets the odd one. Exits are counted only if
    using one cannot block another.
    """
    total = exits = rays = 0
    while stacks:
        source = first(stacks)
        stacks &= stacks - 1
        wanted = total + 2 * s.unused[source]
        for direction in range(DIRECTIONS):
            ray = s.ray[source, direction] & shared
            exit_hex = ray & s.beside[source] & ~rays
            if exit_hex and not ray & exits and total < wanted:
                total, exits, rays = total + 1, exits | exit_hex, rays | ray
    return total
