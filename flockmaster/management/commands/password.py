import sys
from getpass import getpass
from typing import Any

from axes.utils import reset
from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.accounts.services import accounts


class Command(base.Command):
    help = "Set a new password for an account, and unlock it. Prompts for it, or reads a pipe."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *, name: str, **options: Any) -> str:
        schema.bring_up_to_date()
        user = accounts.set_password(name, _ask())
        reset(username=user.username)
        return f"{user.username} can now sign in with the new password."


def _ask() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("New password: ")
    if password != getpass("The same again: "):
        raise CommandError("The two passwords differ. Nothing was changed.")
    return password
