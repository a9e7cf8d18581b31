from typing import Any

from django.core.management import CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.accounts.services import accounts


class Command(base.Command):
    help = "Print an organiser's API token, creating the account if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *, name: str, **options: Any) -> str:
        schema.bring_up_to_date()
        return accounts.token_for(name)
