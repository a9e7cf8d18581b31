"""Reading game records from files, for the commands that need no database."""

from pathlib import Path

from django.core.management import CommandError

from games import record
from games.base import Fault, Verdict
from games.sheep import Board
from games.sheep.game import BattleSheep

WRONG = 1
UNREADABLE = 2


def read(name: str, limit: int = record.MAX_BYTES) -> bytes:
    """Read up to one byte more than the limit, so that the caller can tell it was exceeded."""
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise record.RecordError(f"The file cannot be opened: {error.strerror}.") from error


def describe(fault: Fault) -> str:
    spots = (("line", fault.line), ("action", fault.action))
    place = ", ".join(f"{word} {number}" for word, number in spots if number is not None)
    return f"{place}: {fault.message}" if place else fault.message


def last_position(name: str) -> Board:
    """Refuses whatever `verify` finds illegal or unreadable."""
    try:
        text = record.decode(read(name))
    except record.RecordError as error:
        raise CommandError(f"{name}: {describe(error.fault)}", returncode=UNREADABLE) from error
    replay = BattleSheep().replay(text)
    if replay.fault and replay.verdict is not Verdict.MISMATCH:
        code = WRONG if replay.verdict is Verdict.ILLEGAL else UNREADABLE
        raise CommandError(f"{name}: {describe(replay.fault)}", returncode=code)
    return Board.from_record(text)
