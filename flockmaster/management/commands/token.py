from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.accounts.services import accounts
from tournaments.core.errors import Refused


class Command(base.Command):
    help = "Print an organiser's API token, creating the account if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *, name: str, **options: Any) -> str:
        schema.bring_up_to_date()
        try:
            return accounts.token_for(name)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
