from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base, publishing
from flockmaster.storage import schema
from tournaments.publishing.copying import inventory_of
from tournaments.publishing.problems import Problem


class Command(base.Command):
    help = "Write an olympiad's public pages as static files, or bring such a copy up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        publishing.add_olympiad(parser)
        parser.add_argument("folder", metavar="FOLDER", help="or an address such as sftp://...")

    @publishing.exit_codes()
    def handle(self, *, number: int, folder: str, **options: Any) -> str:
        schema.bring_up_to_date()
        olympiad = publishing.olympiad_numbered(number)
        destination = publishing.destination_at(folder)
        missing = f"There is no olympiad {number}."
        if olympiad is None and not inventory_of(number, destination).olympiad:
            raise CommandError(missing)
        if olympiad and olympiad.public:
            publishing.make_parents(destination)
        sent, failed = publishing.update_now(number, destination)
        if failed:
            raise CommandError(Problem.FAULTY_PAGES.message, returncode=2)
        if sent.files:
            return (
                f"Published {olympiad} to {destination}: {sent.files:,} files, "
                f"{sent.written:,} written, {sent.removed:,} removed."
            )
        why = f"{olympiad} is private, so it has no public pages." if olympiad else missing
        if not sent.removed:
            raise CommandError(why)
        return f"{why} Removed its copy from {destination}."
