"""Battle Sheep positions from seeded random games."""

from random import Random

from games.sheep import Board, Pasture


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


def minimax(board, known):
    """Seat 1's final hexes minus seat 2's, by exhaustive search. `known` caches positions."""
    key = (board.turn, frozenset(board.stacks.items()))
    if key not in known:
        if board.turn is None:
            first, second = board.standing().scores
            known[key] = first - second
        else:
            choose = min if board.turn else max
            known[key] = choose(_values(board, lambda: minimax(board, known)))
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
