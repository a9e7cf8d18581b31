"""What the commands for a public copy share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import CommandError, CommandParser

from tournaments.core.permissions import LARGEST_ID
from tournaments.models import Olympiad
from tournaments.publishing.building import Outdated
from tournaments.publishing.copying import Update, update_copy
from tournaments.publishing.destinations import Destination
from tournaments.publishing.problems import NotPublished, Problem

WAIT_SECONDS = 120  # for an update of the same copy that is under way
WRONG_INPUT = (Problem.ADDRESS, Problem.ANOTHER_COPY, Problem.FOREIGN_FILE)


def add_olympiad(parser: CommandParser) -> None:
    parser.add_argument("number", metavar="OLYMPIAD", type=int, help="the number in its address")


def olympiad_numbered(number: int) -> Olympiad | None:
    found = Olympiad.objects.filter(pk=number, hidden_by=None)
    return found.first() if 0 < number <= LARGEST_ID else None


def destination_at(address: str) -> Destination:
    if not address.strip():  # such as a variable that a script has not set
        raise CommandError("Name a folder.")
    return Destination(address)


def make_parents(destination: Destination) -> None:
    if not destination.remote:
        destination.folder.parent.mkdir(parents=True, exist_ok=True)


def update_now(number: int, destination: Destination) -> Update:
    for _attempt in range(3):
        with suppress(Outdated):
            return update_copy(number, olympiad_numbered(number), destination, wait=WAIT_SECONDS)
    raise CommandError("The olympiad's settings keep changing. Try again.", returncode=2)


@contextmanager
def exit_codes() -> Iterator[None]:
    try:
        yield
    except NotPublished as failure:
        code = 1 if failure.problem in WRONG_INPUT else 2
        raise CommandError(str(failure), returncode=code) from failure
