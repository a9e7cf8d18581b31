"""A game of Battle Sheep in progress."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from games.record import Record, RecordError, RuleError, plain_dashes, player_tags, write
from games.referee import blaming, check_game, count_players, play
from games.scoring import places
from games.sheep.faults import slide_fault, start_fault
from games.sheep.hexes import DIRECTIONS, Hex, neighbours, regions
from games.sheep.moves import PASS, RESIGN, SHEEP, TIME, Move
from games.sheep.pasture import Pasture
from games.sheep.sentences import sheep_message

NAME = "Battle Sheep"
SEATS = range(2, 5)


@dataclass(frozen=True)
class Outcome:
    scores: tuple[int, ...]
    herds: tuple[int, ...]
    places: tuple[int, ...]


class _Turn(NamedTuple):
    mover: int | None
    skipped: int = 0  # players skipped just before the mover; a record may have a "pass" for each
    resigned: frozenset[int] = frozenset()


def rank(scores: Sequence[int], herds: Sequence[int], resigned: Sequence[bool]) -> tuple[int, ...]:
    return places(list(zip([not gave_up for gave_up in resigned], scores, herds, strict=True)))


class Board:
    """Seats are counted from 0. `push` refuses an illegal move with a `RuleError`."""

    def __init__(self, pasture: Pasture | str, players: int = 2) -> None:
        self.pasture = Pasture.parse(pasture) if isinstance(pasture, str) else pasture
        if players not in SEATS or not self.pasture.hexes:
            raise RuleError(sheep_message("cannot_start"))
        self.players = players
        self.names: tuple[str, ...] = ()
        self._stacks: dict[Hex, tuple[int, int]] = {}
        self._free = set(self.pasture.hexes)
        self._turn = _Turn(0)
        self._history: list[tuple[Move, _Turn]] = []
        self._other_tags: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_record(cls, record: str | Record, upto: int | None = None) -> "Board":
        """The position after every action, or after the first `upto`. Raises `RecordError`."""
        if isinstance(record, str):
            record = Record.parse(record)
        check_game(record, NAME)
        board = cls(_pasture_of(record), count_players(record, SEATS))
        board.names = record.players
        board._other_tags = record.other_tags("Board", "Tiles")
        play(record, board.push, upto)
        return board

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the game is over."""
        return None if len(self.resigned) == self.players - 1 else self._turn.mover

    @property
    def stacks(self) -> Mapping[Hex, tuple[int, int]]:
        """The seat and the number of sheep on each hex that is held."""
        return self._stacks

    @property
    def resigned(self) -> frozenset[int]:
        return self._turn.resigned

    @property
    def starting(self) -> bool:
        """Whether any player has yet to place their starting stack."""
        return len(self._stacks) < self.players

    @property
    def moves(self) -> list[Move]:
        """The actions so far."""
        return [move for move, _turn in self._history]

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal start or slide for the seat to move. Excludes pass, resign and time."""
        if self.starting:
            starts = sorted(self.pasture.outer_edge & self._free)
            return [Move(None, cell, SHEEP) for cell in starts]
        turn = self.turn
        return [
            Move(origin, target, sheep)
            for origin, (seat, height) in sorted(self._stacks.items())
            if seat == turn and height > 1
            for target in self.targets(origin)
            for sheep in range(1, height)
        ]

    def slide(self, origin: Hex, step: Hex) -> Hex:
        """Return the hex where sheep stop in this direction, or `origin` if they are blocked."""
        q, r = origin
        dq, dr = step
        while (q + dq, r + dr) in self._free:
            q, r = q + dq, r + dr
        return q, r

    def targets(self, origin: Hex) -> list[Hex]:
        """The hexes that sheep can slide to from this one."""
        return [stop for step in DIRECTIONS if (stop := self.slide(origin, step)) != origin]

    def push(self, move: Move | str) -> Move:
        if isinstance(move, str):
            move = Move.parse(move)
        before = self._turn
        if move == PASS and before.skipped:
            self._turn = before._replace(skipped=before.skipped - 1)
        elif before.mover is None or (move == RESIGN and self.turn is None):
            raise RuleError(sheep_message("after_the_end", move=move))
        else:
            self._check(move, before.mover)
            self._play(move, before.mover)
        self._history.append((move, before))
        return move

    def check_last_pass(self) -> None:
        """Do nothing. Kept for backward compatibility."""

    def pop(self) -> Move:
        """Take back the last action. Raises `IndexError` if there is none."""
        move, self._turn = self._history.pop()
        if move.target is not None:
            seat, sheep = self._stacks.pop(move.target)
            self._free.add(move.target)
            if move.origin is not None:
                self._stacks[move.origin] = (seat, self._stacks[move.origin][1] + sheep)
        return move

    def take_back_time_call(self) -> None:
        """Let a game that was stopped on time go on."""
        while TIME in self.moves:
            self.pop()

    def copy(self) -> "Board":
        duplicate = copy(self)
        duplicate._stacks = dict(self._stacks)
        duplicate._free = set(self._free)
        duplicate._history = list(self._history)
        return duplicate

    def standing(self, herd_rule: bool = True) -> Outcome:
        """Return the scores and places as if the game ended now."""
        held: list[list[Hex]] = [[] for _seat in range(self.players)]
        for cell, (seat, _height) in self._stacks.items():
            held[seat].append(cell)
        scores = tuple(map(len, held))
        herds = tuple(max(map(len, regions(cells)), default=0) for cells in held)
        resigned = [seat in self.resigned for seat in range(self.players)]
        return Outcome(scores, herds, rank(scores, herds if herd_rule else scores, resigned))

    def outcome(self, herd_rule: bool = True) -> Outcome | None:
        """Return the final scores and places, or None if the game is not over."""
        return self.standing(herd_rule) if self.turn is None else None

    def record(self, names: Sequence[str] = ()) -> str:
        tags = [("Game", NAME), *player_tags(names or self.names, self.players)]
        tags.append(("Tiles" if self.pasture.order_known else "Board", self.pasture.text))
        if outcome := self.outcome():
            tags.append(("Result", "-".join(map(str, outcome.scores))))
        moves = [str(move) for move in self.moves if move != PASS]
        rounds = (moves[n : n + self.players] for n in range(0, len(moves), self.players))
        return write([*tags, *self._other_tags], map(" ".join, rounds))

    def __str__(self) -> str:
        """A diagram: "." is a free hex, and "B7" is seven sheep of the second seat."""
        cells = self.pasture.hexes
        left = min(2 * q + r for q, r in cells)
        rows: dict[int, str] = {}
        for q, r in cells:
            seat, height = self._stacks.get((q, r), (0, 0))
            label = f"{'ABCD'[seat]}{height}" if height else "."
            rows[r] = rows.get(r, "").ljust(2 * (2 * q + r - left)) + label
        return "\n".join(rows[r] for r in sorted(rows))

    def _check(self, move: Move, seat: int) -> None:
        fault: str | None
        if self.starting and move == TIME:
            raise RuleError(sheep_message("time_too_early"))
        if self.starting:
            fault = start_fault(self, move)
        elif move == PASS:
            fault = sheep_message("must_move")
        elif move in (RESIGN, TIME):
            fault = None
        else:
            fault = slide_fault(self, move, seat)
        if fault:
            raise RuleError(sheep_message("illegal_move", player=seat + 1, move=move, reason=fault))

    def _play(self, move: Move, seat: int) -> None:
        resigned = self.resigned
        if move.target is not None:
            if move.origin is not None:
                self._stacks[move.origin] = (seat, self._stacks[move.origin][1] - move.sheep)
            self._stacks[move.target] = (seat, move.sheep)
            self._free.remove(move.target)
        elif move == RESIGN:
            resigned |= {seat}
        else:
            self._turn = _Turn(None, 0, resigned)
            return
        for skipped in range(self.players):
            mover = (seat + 1 + skipped) % self.players
            if mover not in resigned and (self.starting or self._can_move(mover)):
                self._turn = _Turn(mover, skipped, resigned)
                return
        self._turn = _Turn(None, self.players, resigned)

    def _can_move(self, seat: int) -> bool:
        free = self._free
        for cell, (owner, height) in self._stacks.items():
            if owner == seat and height > 1 and not free.isdisjoint(neighbours(cell)):
                return True
        return False


def _pasture_of(record: Record) -> Pasture:
    hexes, tiles = record.tag("Board"), record.tag("Tiles")
    pasture = None
    if hexes:
        with blaming(hexes):
            pasture = Pasture.parse(plain_dashes(hexes.value).replace(",", " "))
    if tiles:
        with blaming(tiles):
            listed, pasture = pasture, Pasture.parse(plain_dashes(tiles.value))
            if listed not in (None, pasture):
                raise RuleError(sheep_message("tags_differ"))
    if pasture is None:
        raise RecordError(sheep_message("no_pasture_tag"), 1)
    return pasture
