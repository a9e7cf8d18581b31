"""The parts of checking a record that are the same for every game."""

import re
from abc import abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from itertools import takewhile
from typing import Generic, TypeVar

from games.base import Fault, Game, Replay, Setup, Tally, Verdict
from games.record import (
    Record,
    RecordError,
    RuleError,
    Tag,
    names_blanked,
    plain_dashes,
    without_names,
)
from games.sentences import game_message
from games.text import quoted, squeezed

Position = TypeVar("Position")

_RESULT = re.compile(r"[0-9]{1,4}(?:[-:, ]+[0-9]{1,4})+")
_NO_RESULT = ("", "*", "?")
# [Adjudicated "24 proven"] means that the actions after the 24th come from an adjudication.
ADJUDICATED = "Adjudicated"


@contextmanager
def blaming(tag: Tag) -> Iterator[None]:
    """Set this tag's line number on any `RecordError` raised in the block."""
    try:
        yield
    except RecordError as error:
        error.line = tag.line
        raise


def game_tag(record: Record) -> Tag:
    tag = record.tag("Game")
    if tag is None:
        raise RecordError(game_message("no_game_tag"), 1)
    return tag


def check_game(record: Record, *names: str) -> None:
    tag = game_tag(record)
    if squeezed(tag.value) not in map(squeezed, names):
        raise RecordError(
            game_message("other_game", found=quoted(tag.value), game=names[0]), tag.line
        )


def count_players(record: Record, seats: range) -> int:
    players = len(record.players)
    if players not in seats:
        raise RecordError(
            game_message("player_count", least=seats[0], most=seats[-1]), game_tag(record).line
        )
    return players


def play(record: Record, push: Callable[[str], object], upto: int | None = None) -> None:
    """Push all actions, or the first `upto`. An error gets its action's number and line."""
    for number, action in enumerate(record.actions[:upto], 1):
        try:
            push(action.text)
        except RecordError as error:
            error.action, error.line = number, action.line
            raise


def adjudicated(record: str) -> tuple[int, bool] | None:
    """Return the number of actions before an adjudication, and whether it was proven, or None."""
    found = re.search(rf'^\[{ADJUDICATED} "([0-9]{{1,4}}) (proven|estimate)"\]', record, re.M)
    return (int(found[1]), found[2] == "proven") if found else None


def claimed_ruling(record: str) -> tuple[object, ...] | None:
    """Return any Adjudicated tags, in any spelling, and the actions, for comparing two records."""
    try:
        parsed = Record.parse(record)
    except RecordError:
        return None
    claims = [tag.value for tag in parsed.tags if tag.name.lower() == ADJUDICATED.lower()]
    shown = adjudicated(record)
    return (claims, shown, [action.text for action in parsed.actions]) if claims or shown else None


class RecordedGame(Game, Generic[Position]):
    """A game with records. A subclass implements the rules, and `replay` gives the verdict."""

    takes_records = True
    verbs: Container[str] | None = None
    tags: tuple[str, ...] = ()  # the game's own tags, which `anonymous` keeps
    words: tuple[str, ...] = ()  # words of the notation, kept even if they match a name

    @abstractmethod
    def start(self, record: Record, setup: Setup | None) -> Position:
        """The position before the first action. Raises `RecordError`."""

    @abstractmethod
    def push(self, position: Position, action: str) -> None:
        """Play one action. Raises `RuleError`, or `RecordError` if it cannot be read."""

    @abstractmethod
    def close(self, position: Position) -> None:
        """Called after the last action. A `RuleError` is reported against that action."""

    @abstractmethod
    def result(
        self, position: Position, setup: Setup | None
    ) -> tuple[Tally, tuple[int, ...]] | None:
        """The score and places where the record ends, or None if the game is not over."""

    def departures(self, record: Record, position: Position, setup: Setup) -> tuple[str, ...]:
        """Return a message for each difference between the record and the event's set-up."""
        return ()

    def read(self, action: str) -> object:
        """Read an action without playing it. Raises `RecordError`."""
        return action

    def layout(self, record: Record) -> object:
        """Return the board for `fingerprint`, if moves do not imply it. Raises `RecordError`."""
        return None

    def moves(self, record: Record) -> list[str]:
        """Return the normalised actions for `fingerprint`. Raises `RecordError`."""
        return [str(self.read(action.text)).lower() for action in record.actions]

    def fingerprint(self, record: str) -> str:
        try:
            parsed = Record.parse(record, self.verbs)
            players, layout, moves = len(parsed.players), self.layout(parsed), self.moves(parsed)
        except RecordError:
            return ""
        if not moves or len(moves) < players:
            return ""
        return sha256(repr((players, layout, moves)).encode()).hexdigest()[:32]

    def anonymous(self, record: str, names: Sequence[str]) -> str:
        try:
            parsed = Record.parse(record, self.verbs)
            players = parsed.players
        except RecordError:
            return ""

        def blanked(text: str) -> str:
            return names_blanked(text, players, self.words)

        own = {name.lower() for name in ("Result", ADJUDICATED, *self.tags)}
        tags = [tag for tag in parsed.tags if tag.name.lower() == "game"]
        tags += [Tag(f"Player{number}", name) for number, name in enumerate(names, 1)]
        tags += [t._replace(value=blanked(t.value)) for t in parsed.tags if t.name.lower() in own]
        actions = takewhile(lambda action: self._readable(action.text), parsed.actions)
        return Record(tuple(tags), tuple(a._replace(text=blanked(a.text)) for a in actions)).text

    def _readable(self, action: str) -> bool:
        try:
            self.read(action)
        except RecordError:
            return False
        return True

    def replay(self, record: str, setup: Setup | None = None) -> Replay:
        replay = Replay(Verdict.UNFINISHED)
        try:
            parsed = Record.parse(record, self.verbs)
            replay = replace(replay, players=parsed.players)
            position = self.start(parsed, setup)
            claim = _result_tag(parsed)
            if setup is not None:
                replay = replace(replay, departures=self.departures(parsed, position, setup))
            play(parsed, lambda action: self.push(position, action))
            self._close(parsed, position)
        except RecordError as error:
            verdict = Verdict.ILLEGAL if isinstance(error, RuleError) else Verdict.UNREADABLE
            fault = replace(error.fault, message=without_names(str(error), replay.players))
            return replace(replay, verdict=verdict, fault=fault)
        result = self.result(position, setup)
        if result is None:
            return replay
        tally, places = result
        mismatch = _mismatch(claim, tally)
        verdict = Verdict.MISMATCH if mismatch else Verdict.VERIFIED
        return replace(replay, verdict=verdict, tally=tally, places=places, fault=mismatch)

    def _close(self, record: Record, position: Position) -> None:
        try:
            self.close(position)
        except RecordError as error:
            error.action, error.line = len(record.actions), record.actions[-1].line
            raise


def _result_tag(record: Record) -> Tag | None:
    tag = record.tag("Result")
    if tag is None or tag.value in _NO_RESULT:
        return None
    claim = plain_dashes(tag.value)
    if not _RESULT.fullmatch(claim):
        raise RecordError(game_message("bad_result", value=quoted(tag.value)), tag.line)
    return tag._replace(value="-".join(str(int(n)) for n in re.findall("[0-9]+", claim)))


def _mismatch(claim: Tag | None, tally: Tally) -> Fault | None:
    counted = "-".join(map(str, tally.scores))
    if claim is None or claim.value == counted:
        return None
    return Fault(
        game_message("other_result", claimed=quoted(claim.value), counted=counted), line=claim.line
    )
