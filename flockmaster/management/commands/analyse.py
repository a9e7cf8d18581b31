import json
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandParser

from flockmaster.management import base, records

LONGEST_SEARCH = 3600


def duration(text: str) -> float:
    if not 0 < (seconds := float(text)) <= LONGEST_SEARCH:
        raise ArgumentTypeError(f"give more than 0 and at most {LONGEST_SEARCH} seconds")
    return seconds


class Command(base.Command):
    help = "Find the best move in the last position of a Battle Sheep record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--json", dest="as_json", action="store_true", help="for scripts")
        parser.add_argument("--seconds", type=duration, default=10, metavar="S", help="default: 10")

    def handle(self, *, file: str, as_json: bool, seconds: float, **options: Any) -> str:
        board = records.last_position(file)
        from games.sheep.analysis import analyse  # slow to load, so only for a valid record

        found = analyse(board, seconds)
        if as_json:
            keys = ("best", "exact", "margin", "nodes")
            return json.dumps({key: getattr(found, key) for key in keys})
        ending = "-".join(f"{hexes:.0f}" for hexes in found.hexes)
        if found.margin is not None:
            ending = f"Player 1 {found.margin:+d}"
        return "\n".join(
            [
                f"Best move: {found.best}" if found.best else "The game is over.",
                f"Hexes at the end: {ending} ({'proven' if found.exact else 'an estimate'})",
                f"Positions searched: {found.nodes:,}",
            ]
        )
