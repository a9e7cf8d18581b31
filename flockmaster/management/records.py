"""Reading game records from files, for the commands that need no database."""

from pathlib import Path

from django.core.management import CommandError

from games import record
from games.base import Fault
from games.sheep import Board

WRONG = 1
UNREADABLE = 2


def read(name: str, limit: int = record.MAX_BYTES) -> bytes:
    """Just enough of a file for its reader to tell that it is over the limit."""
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
    try:
        return Board.from_record(record.decode(read(name)))
    except record.RecordError as error:
        code = WRONG if isinstance(error, record.RuleError) else UNREADABLE
        raise CommandError(f"{name}: {describe(error.fault)}", returncode=code) from error
