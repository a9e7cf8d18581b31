from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.core.permissions import LARGEST_ID
from tournaments.files.archive.packing import write_archive
from tournaments.models import Official, Role


class Command(base.Command):
    help = "Write one olympiad to an archive, which another install can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "number", metavar="OLYMPIAD", type=int, help="the number in its address"
        )
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, number: int, file: Path, **options: Any) -> str:
        schema.bring_up_to_date()
        owners = Official.objects.filter(olympiad=min(abs(number), LARGEST_ID), role=Role.OWNER)
        owner = owners.order_by("id").first()
        if owner is None or number < 0:
            raise CommandError(f"There is no olympiad {number}.")
        file.touch(0o600, exist_ok=False)  # private; never overwrites a file
        try:
            with file.open("wb") as out:
                write_archive(owner.user, owner.olympiad, out)
        except BaseException:
            file.unlink()
            raise
        return f"Archived {owner.olympiad} to {file}"
