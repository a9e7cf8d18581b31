import sys
from getpass import getpass
from typing import Any

from axes.utils import reset
from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.storage import schema
from tournaments.accounts.services import accounts
from tournaments.models import User


class Command(base.Command):
    help = "Set a new password for an account, and unlock it. Prompts for it, or reads a pipe."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *, name: str, **options: Any) -> str:
        schema.bring_up_to_date()
        known = list(User.objects.filter(is_active=True).order_by("username"))
        if known and not accounts.find_user(name):
            names = ", ".join(user.username for user in known)
            raise CommandError(f"There is no account named {name}. There are: {names}.")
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
