from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.core.errors import Conflict, Refused
from tournaments.files.archive.importing import import_archive
from tournaments.models import User


class Command(base.Command):
    help = "Make a new olympiad from an archive of any size."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("name", metavar="NAME", help="the account that is to own it")
        parser.add_argument("--again", action="store_true", help="even if NAME has it already")

    def handle(self, *, file: Path, name: str, again: bool, **options: Any) -> str:
        schema.bring_up_to_date()
        owner = User.objects.filter(username__iexact=name, is_active=True).first()
        if owner is None:
            raise CommandError(f"There is no account named {name}.")
        try:
            olympiad = import_archive(owner, file.read_bytes(), again, uploaded=False)
        except Conflict as conflict:
            raise CommandError(f"{conflict} Add --again for a second copy.") from conflict
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        return f"Imported {olympiad} as {olympiad.get_absolute_url()}"
