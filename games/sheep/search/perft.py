"""Counts move sequences, to check move generation against other programs."""

from games.sheep.search.bits import count, first
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node, list_all, play_for, seat_to_move, take_back_for
from games.sheep.search.regions import around
from games.sheep.search.state import State


@compiled
def sequences(s: State, empty: int, seat: int, depth: int) -> int:
    """How many ways there are to play exactly `depth` more moves, one or more."""
    seat = seat_to_move(s, around(s, empty), seat)
    if seat < 0:
        return 0
    total = 0
    if depth == 1:
        if not s.flock[seat]:
            return count(s.outer_edge & empty)
        stacks = s.stacks[seat]
        while stacks:
            total += s.spare[first(stacks)] * count(s.beside[first(stacks)] & empty)
            stacks &= stacks - 1
        return total
    count_node(s)
    for index in range(list_all(s, depth, empty, seat)):
        move = s.moves[depth, index]
        total += sequences(s, empty ^ play_for(s, seat, move), seat + 1, depth - 1)
        take_back_for(s, seat, move)
    return total
