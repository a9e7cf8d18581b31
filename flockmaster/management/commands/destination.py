import sys
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from flockmaster.management import base, publishing
from flockmaster.storage import schema
from tournaments.publishing import destinations
from tournaments.publishing.copying import check_destination, inventory_of, update_copy
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.queries import attempt_key, attempts, status_of


class Command(base.Command):
    help = "Set or show where the running site keeps an olympiad's public copy current."

    def add_arguments(self, parser: CommandParser) -> None:
        publishing.add_olympiad(parser)
        parser.add_argument(
            "address",
            metavar="ADDRESS",
            nargs="?",
            help="a folder, or such as sftp://NAME:PASSWORD@HOST/FOLDER; - asks for it unseen",
        )
        parser.add_argument("--stop", action="store_true", help="stop, and leave the copy there")
        parser.add_argument("--remove", action="store_true", help="stop, and remove the copy")

    @publishing.exit_codes()
    def handle(
        self, *, number: int, address: str | None, stop: bool, remove: bool, **options: Any
    ) -> str:
        asked = (address is not None) + stop + remove
        if asked > 1:
            raise CommandError("Give only one of an address, --stop and --remove.")
        if asked and number in settings.PUBLIC_COPIES:
            raise CommandError(f"FLOCKMASTER_PUBLISH_{number} is set. Change or unset that.")
        schema.bring_up_to_date()
        setting = destinations.configured().get(number)
        if address is not None:
            return self._set(number, address, setting)
        if setting is None:
            raise CommandError(f"Olympiad {number} has no destination.")
        return self._stop(number, setting, remove) if asked else self._show(number, setting)

    def _set(self, number: int, address: str, before: destinations.Configured | None) -> str:
        if (olympiad := publishing.olympiad_numbered(number)) is None:
            raise CommandError(f"There is no olympiad {number}.")
        if address == "-":
            address = (getpass("Address: ") if sys.stdin.isatty() else sys.stdin.readline()).strip()
        destination = publishing.destination_at(address)
        publishing.make_parents(destination)
        try:
            check_destination(olympiad, destination, publishing.WAIT_SECONDS)
        except NotPublished as failure:
            if failure.problem != Problem.UNREACHABLE:
                raise
            self.stderr.write(f"{failure} It is saved, and the site will keep trying.")
        destinations.configure(olympiad, destination)
        attempts.delete(attempt_key(number, destinations.configured()[number]))
        if before and str(before.destination) != str(destination):
            self.stderr.write(f"Any copy at {before.destination} stays, and is no longer updated.")
        return f"While the site runs, it keeps the public copy of {olympiad} at {destination}."

    def _show(self, number: int, setting: destinations.Configured) -> str:
        olympiad = publishing.olympiad_numbered(number)
        if not (olympiad and setting.is_for(olympiad)):
            return f"{setting.destination}: its olympiad no longer exists."
        status = status_of(olympiad)
        return f"{setting.destination}: {status.state}. {status.reason}".strip()

    def _stop(self, number: int, setting: destinations.Configured, remove: bool) -> str:
        destination = setting.destination
        destinations.forget(number)  # first, or the worker could write the copy again
        if not remove:
            inventory_of(number, destination).empty_outbox()
            return f"The copy at {destination} stays, even if the olympiad is made private."
        try:
            update_copy(number, None, destination, wait=publishing.WAIT_SECONDS)
        except BaseException:
            destinations.save(number, setting)  # so that the command can be tried again
            raise
        return f"Removed the copy from {destination}."
