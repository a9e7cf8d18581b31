from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base, records


class Command(base.Command):
    help = "Count the move sequences of one length from a Battle Sheep record's last position."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("depth", metavar="DEPTH", type=int)

    def handle(self, *, file: str, depth: int, **options: Any) -> str:
        if depth < 0:
            raise CommandError("DEPTH must be 0 or more.", returncode=records.UNREADABLE)
        board = records.last_position(file)
        from games.sheep.analysis import perft  # slow to load, so only for a valid record

        return str(perft(board, depth))
