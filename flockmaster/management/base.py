from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from flockmaster import folders
from tournaments.core.errors import Refused


class Command(BaseCommand):
    """Hides Django's own options and its "CommandError:" prefix, and reports `Refused`."""

    from_command_line = False
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.prog = f"{folders.program()} {subcommand}".replace("serve serve", "serve")
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        self.from_command_line = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (CommandError, Refused) as error:
            code = error.returncode if isinstance(error, CommandError) else 1
            if not self.from_command_line:
                raise CommandError(str(error), returncode=code) from error
            self.stderr.write(str(error))
            raise SystemExit(code) from error
