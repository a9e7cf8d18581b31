from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from flockmaster.management import base
from flockmaster.storage import backups


class Command(base.Command):
    help = "Copy all the data into one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **options: Any) -> str:
        backups.back_up(file)
        return f"Backed up to {file}"
