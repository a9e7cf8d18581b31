"""The results that clients send, and their expected verdicts. The seed determines them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, permutations
from random import Random
from typing import NamedTuple

from benchmarks.records import random_game
from games.sheep import Board, Pasture

RESULTS_PER_GAME = 3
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
class EnteredResult:
    """A game's results all differ, so each can be traced. Scores are in seat order."""

    serial: int
    game: Game
    typed: tuple[int, ...] | None
    record: str
    scores: tuple[int, ...] | None  # what counts in the standings
    verdict: str | None  # None if the site must refuse it
    pasture: str = ""  # the record's


def results_for(games: Sequence[Game], seed: int) -> Iterator[EnteredResult]:
    """Cover a few games at a time, so that some get their last result during each fault."""
    chance, serials = Random(seed), count(1)
    for start in range(0, len(games), GAMES_AT_ONCE):
        batch = []
        for game in games[start : start + GAMES_AT_ONCE]:
            typed = chance.sample(list(permutations(range(1, 17), 2)), RESULTS_PER_GAME)
            batch += [
                _random_result(next(serials), game, scores, typed, chance) for scores in typed
            ]
        chance.shuffle(batch)
        yield from batch


def _random_result(
    serial: int,
    game: Game,
    typed: tuple[int, ...],
    taken: Sequence[tuple[int, ...]],
    chance: Random,
) -> EnteredResult:
    (kind,) = chance.choices(list(KINDS), list(KINDS.values()))
    if kind == "score":
        return EnteredResult(serial, game, typed, "", typed, "plausible")
    if kind == "impossible score":
        return EnteredResult(serial, game, (17, typed[1]), "", None, None)  # a player has 16 sheep
    seed = 100 * game.match + chance.choice([0, 0, 51])  # mostly the match's pasture
    board = _played(random_game(seed).pasture, taken, chance)
    record = board.record(["X", "Y"]).replace("\n", f'\n[Serial "{serial}"]\n', 1)
    hexes, pasture = board.outcome().scores, board.pasture.text
    if game.number % 2 == 0:  # the second seat moves first
        hexes = hexes[::-1]
    if kind == "illegal record":
        tags, actions = record.split("\n\n")
        first, _second, rest = actions.split(maxsplit=2)
        record = f"{tags}\n\n{first} {first}\n{rest}"  # both start on one hex
        return EnteredResult(serial, game, None, record, None, "flagged", pasture)
    if kind == "wrong score":
        return EnteredResult(serial, game, typed, record, typed, "flagged", pasture)
    return EnteredResult(serial, game, None, record, hexes, "verified", pasture)


def _played(pasture: Pasture, taken: Sequence[tuple[int, ...]], chance: Random) -> Board:
    """Play a random game that is won on hexes, with a score that is not in `taken`."""
    while True:
        board = Board(pasture)
        while board.turn is not None:
            board.push(chance.choice(board.legal_moves))
        hexes = board.outcome().scores
        if hexes[0] != hexes[1] and hexes not in taken and hexes[::-1] not in taken:
            return board
