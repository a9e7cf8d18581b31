"""The `flockmaster` command: Django's management commands, with no traceback for the user."""

import os
import sys

from flockmaster import __version__, console, folders
from flockmaster.logs import one_line

HELP = """\
Usage: {program} COMMAND [options]

On a laptop
  serve      run the site and its workers
  demo       add a made-up olympiad to explore
On a server
  migrate    bring the database up to date
  web        run the site alone
  worker     run one worker
Accounts
  token      print an organiser's API token
  password   set a new password for an account
Backups
  backup     copy all the data into one file
  restore    put a backup in place of the current data
  archive    write one olympiad into a file for another install
  unarchive  add an archived olympiad to this install
Public copy
  publish      write an olympiad's public pages into a folder
  destination  keep such a copy current, in a folder or on a web host
Languages
  translations  compile the translations, after one is corrected
Game records
  verify     check records move by move
  analyse    find the best move in a Battle Sheep position
  perft      count the move sequences from a Battle Sheep position

`{program} COMMAND --help` tells more.\
"""
RECORD_COMMANDS = ("verify", "analyse", "perft")


def main() -> None:
    console.set_up()
    try:
        _run([folders.program(), *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os._exit(0)  # the pipe's reader has closed it, so a last flush would fail too
    except Exception as error:
        if "--traceback" in sys.argv:
            raise
        print(_explain(error), file=sys.stderr)
        sys.exit(2)


def _run(argv: list[str]) -> None:
    name = argv[1] if argv[1:] else "help"
    if name in ("help", "--help", "-h") and not argv[2:]:
        print(HELP.format(program=folders.program()))
    elif name in ("version", "--version"):
        print(__version__)
    else:
        _manage(name, argv)


def _manage(name: str, argv: list[str]) -> None:
    # Imported here, where a Ctrl-C or a missing package is caught.
    from django.conf import settings
    from django.core.management import ManagementUtility, load_command_class

    if name in RECORD_COMMANDS:
        settings.configure()  # empty settings, so that no data folder is created
    else:
        os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
        settings.INSTALLED_APPS  # noqa: B018  (Django would hide a fault in the settings)
    if name in (*RECORD_COMMANDS, "web"):  # the first process of `web` serves no page itself
        load_command_class("flockmaster", name).run_from_argv(argv)
    else:
        utility = ManagementUtility(argv)
        utility.prog_name = argv[0]  # Django would drop the "./"
        utility.execute()


def _explain(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"{error}. In a checkout, run ./serve once, then use the Python in .venv."
    # Imported here, because the error may be that Django is not installed.
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error as DatabaseError

    from flockmaster.error_pages import disk_is_full

    if disk_is_full(error):
        return "There is no disk space left. Free some, then run the command again."
    if isinstance(error, DatabaseError):
        return f"The database could not be used: {one_line(error)}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    if isinstance(error, ImproperlyConfigured):
        return f"A setting is wrong: {one_line(error)}"
    return (
        f"Flockmaster stopped unexpectedly ({type(error).__name__}: {one_line(error)}). "
        "Run the command again with --traceback for the details."
    )
