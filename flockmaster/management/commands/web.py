from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base
from flockmaster.processes import network, web


class Command(base.Command):
    help = "Run the site alone, with no worker and no migration."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=network.port_number, default=8000, help="default: 8000")
        parser.add_argument("--processes", type=int, default=1, metavar="N", help="default: 1")

    def handle(self, *, host: str, port: int, processes: int, **options: Any) -> None:
        if processes < 1:
            raise CommandError("--processes must be at least 1.", returncode=2)
        network.require_free_port(host, port)
        web.run(host, port, processes)
