from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from flockmaster.management import base
from flockmaster.storage import restoring


class Command(base.Command):
    help = "Put a backup in place of the current data, which is kept as a snapshot."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        kept = restoring.restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The data as it was before is in {kept}")
