"""Battle Sheep positions from seeded random games."""

from random import Random

from games.sheep import Board, Pasture
from games.sheep.hexes import fringe, neighbours


def before_the_end(seed, moves_left, *, tiles=8, players=2, most_empty=64):
    """Return the position `moves_left` moves before the end of a game of random legal moves."""
    chance = Random(seed)
    while True:
        board = Board(Pasture.random(chance.getrandbits(32), tiles), players)
        while board.turn is not None:
            board.push(chance.choice(board.legal_moves))
        held = len(board.stacks) - moves_left
        if held >= players and len(board.pasture.hexes) - held <= most_empty:
            for _ in range(moves_left):
                board.pop()
            return board


def _values(board, value):
    for move in board.legal_moves:
        board.push(move)
        found = value()
        board.pop()
        yield found


def by_hexes(outcome):
    return outcome.scores[0] - outcome.scores[1]


def by_places(outcome):
    return outcome.places[1] - outcome.places[0]


def minimax(board, known, lead=by_hexes):
    """Seat 1's final lead over seat 2, by exhaustive search. `known` caches positions."""
    key = (board.turn, frozenset(board.stacks.items()))
    if key not in known:
        if board.turn is None:
            known[key] = lead(board.standing())
        else:
            choose = min if board.turn else max
            known[key] = choose(_values(board, lambda: minimax(board, known, lead)))
    return known[key]


def most_hexes(board, seat, others):
    """The most hexes that a seat can get. `others` is `min` if they oppose it, or `max` if not."""
    if board.turn is None:
        return board.standing().scores[seat]
    choose = max if board.turn == seat else others
    return choose(_values(board, lambda: most_hexes(board, seat, others)))


def slow_perft(board, depth):
    if depth == 1:
        return len(board.legal_moves)
    return sum(_values(board, lambda: slow_perft(board, depth - 1)))


def scattered(workspace, chance, most_empty=8, players=2):
    """A board with a few stacks around a few empty hexes, which no game need have reached.

    Narrow regions with several stacks beside them are where having to move can hurt.
    """
    hexes = set(workspace.hexes)
    free = {chance.choice(workspace.hexes)}
    for _ in range(chance.randrange(3, most_empty)):
        beside = sorted(fringe(free) & hexes)
        narrow = [cell for cell in beside if len(free.intersection(neighbours(cell))) == 1]
        free.add(chance.choice(chance.choice([narrow or beside] * 4 + [beside, sorted(hexes)])))
    beside = sorted(fringe(free) & hexes)
    tall = chance.sample(beside, min(len(beside), chance.randrange(2, 6)))
    board = Board(workspace.pasture, players)
    board._free = free
    for number, cell in enumerate([*tall, *sorted(hexes - free - set(tall))]):
        board._stacks[cell] = (
            number % players,
            chance.choice([2, 2, 3, 4, 5]) if cell in tall else 1,
        )
    return board
