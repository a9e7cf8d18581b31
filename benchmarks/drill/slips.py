"""What the clients hand in, and what should become of it. All of it follows from the seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, permutations
from random import Random
from typing import NamedTuple

from benchmarks.records import random_game
from games.sheep import Board

SLIPS_PER_GAME = 3
GAMES_AT_ONCE = 8  # few, so that clients contend for them
KINDS = {"score": 5, "record": 3, "wrong score": 1, "illegal record": 1, "impossible score": 1}


class Game(NamedTuple):
    event: int
    match: int
    number: int
    names: tuple[str, str]

    @property
    def path(self) -> str:
        return f"matches/{self.match}/games/{self.number}/"


@dataclass(frozen=True)
class Slip:
    """No two slips for one game are alike, so each can be traced. Scores are in seat order."""

    serial: int
    game: Game
    typed: tuple[int, ...] | None
    record: str
    scores: tuple[int, ...] | None  # what counts in the standings
    verdict: str | None  # None if the site must refuse it
    pasture: str = ""  # the record's


def slips_for(games: Sequence[Game], seed: int) -> Iterator[Slip]:
    """A few games at a time, so that some get their last result during each fault."""
    chance, serials = Random(seed), count(1)
    for start in range(0, len(games), GAMES_AT_ONCE):
        batch = [
            _slip(next(serials), game, scores, chance)
            for game in games[start : start + GAMES_AT_ONCE]
            for scores in chance.sample(list(permutations(range(1, 17), 2)), SLIPS_PER_GAME)
        ]
        chance.shuffle(batch)
        yield from batch


def _slip(serial: int, game: Game, typed: tuple[int, ...], chance: Random) -> Slip:
    (kind,) = chance.choices(list(KINDS), list(KINDS.values()))
    if kind == "score":
        return Slip(serial, game, typed, "", typed, "plausible")
    if kind == "impossible score":
        return Slip(serial, game, (17, typed[1]), "", None, None)  # a player has 16 sheep
    board = _played(100 * game.match + chance.choice([0, 0, 50]))  # mostly on the match's pasture
    record = board.record(["X", "Y"]).replace("\n", f'\n[Slip "{serial}"]\n', 1)
    hexes, pasture = board.outcome().scores, board.pasture.text
    if game.number % 2 == 0:  # the second seat moves first
        hexes = hexes[::-1]
    if kind == "illegal record":
        tags, actions = record.split("\n\n")
        first, _second, rest = actions.split(maxsplit=2)
        record = f"{tags}\n\n{first} {first}\n{rest}"  # both start on one hex
        return Slip(serial, game, None, record, None, "flagged", pasture)
    if kind == "wrong score" and typed != hexes:
        return Slip(serial, game, typed, record, typed, "flagged", pasture)
    return Slip(serial, game, None, record, hexes, "verified", pasture)


def _played(seed: int) -> Board:
    """A game that somebody won on hexes."""
    boards = map(random_game, count(seed))
    return next(board for board in boards if len(set(board.outcome().scores)) > 1)
