"""Steps through a record, up to its first illegal action."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Generic

from games.base import Setup
from games.parts import Data, Frame, Viewer
from games.record import Record, RecordError, names_blanked
from games.referee import Position, RecordedGame, play


class RecordViewer(Viewer, Generic[Position]):
    def __init__(self, game: RecordedGame[Position]) -> None:
        self.game = game

    @abstractmethod
    def picture(self, position: Position, refused: str, last: bool) -> Data:
        """Return the data for `position.html`. `refused` is the illegal action to show, or ""."""

    def frame(self, record: str, setup: Setup, move: int | None = None) -> Frame:
        fault = self.game.replay(record, setup).fault
        try:
            parsed = Record.parse(record, self.game.verbs)
            position = self.game.start(parsed, setup)
        except RecordError:
            return Frame((), 0, None, fault)
        if fault and fault.action:
            illegal = parsed.actions[fault.action - 1].text
            legal = [action.text for action in parsed.actions[: fault.action - 1]]
            actions = [*legal, names_blanked(illegal, parsed.players, self.game.words)]
        else:
            actions = legal = [action.text for action in parsed.actions]
        move = len(actions) if move is None else min(move, len(actions))
        try:
            play(parsed, lambda action: self.game.push(position, action), min(move, len(legal)))
        except RecordError:  # `replay` stopped at a bad tag, before it checked this action
            return Frame((), 0, None, fault)
        refused = actions[-1] if move > len(legal) else ""
        picture = self.picture(position, refused, last=move == len(actions) and not refused)
        return Frame(tuple(actions), move, picture, fault)

    def frames(self, record: str, setup: Setup) -> Iterator[Frame]:
        """Plays the game through once, where `frame` would start again for each move."""
        last = self.frame(record, setup)
        if last.move:
            parsed = Record.parse(record, self.game.verbs)
            position = self.game.start(parsed, setup)
            for move in range(last.move):
                if move:
                    self.game.push(position, parsed.actions[move - 1].text)
                yield Frame(last.actions, move, self.picture(position, "", False), last.fault)
        yield last
