"""Regions of empty hexes, and what they allow a player at most and at least.

`stacks` are always stacks with sheep to spare. Sheep can only ever reach the regions beside their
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
    """The regions of `within` that hold a seed."""
    found = seeds & within
    while found != within:
        grown = found | around(s, found) & within
        if grown == found:
            break
        found = grown
    return found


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
    """No play gives these stacks more moves. Notes in `s.room` how many hexes each can reach."""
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
def moves_in_turn(s: State, empty: int, stacks: int) -> int:
    """Moves that these stacks can make if left alone. Notes in `s.unused` the sheep left over.

    One stack alone can use all its sheep or fill all its room: whatever a slide cuts off lies
    beside the hex it left or the hex it reached, so it gives each the sheep for its own side.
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
def ways_out(s: State, shared: int, stacks: int) -> int:
    """Half-moves into shared land that the `s.unused` sheep are sure of.

    A way out closes only when the hex beside the stack is taken, and a rival closes one a turn. So
    two ways out for one sheep are a sure move, as are two for two sheep; the player to move
    gets the odd one too. Ways are counted only if using one cannot close another.
    """
    total = doors = lanes = 0
    while stacks:
        source = first(stacks)
        stacks &= stacks - 1
        wanted = total + 2 * s.unused[source]
        for direction in range(DIRECTIONS):
            lane = s.ray[source, direction] & shared
            door = lane & s.beside[source] & ~lanes
            if door and not lane & doors and total < wanted:
                total, doors, lanes = total + 1, doors | door, lanes | lane
    return total
