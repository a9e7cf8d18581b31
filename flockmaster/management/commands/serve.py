import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import connections

from flockmaster import addresses, backup_download
from flockmaster.embedded import store
from flockmaster.management import base
from flockmaster.processes import child_processes, network, serve_lock, supervisor, watchers
from flockmaster.storage import files, schema
from tournaments.accounts.services import accounts
from tournaments.core.cache import clear_all
from tournaments.core.commands import command_line
from tournaments.jobs.services import jobs
from tournaments.publishing import services as publishing
from tournaments.standings.services import snapshots

LOOPBACK = "127.0.0.1"


def _worker(queue: str, env: dict[str, str], **options: Any) -> supervisor.Child:
    return supervisor.Child(f"worker for {queue}", ["worker", "--queue", queue], env, **options)


class Command(base.Command):
    help = "Bring the database up to date, then run the site and its workers until Ctrl-C."
    stopping = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.epilog = f"`{command_line('help')}` lists the other commands."
        parser.add_argument("--port", type=network.port_number, default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add a made-up olympiad")
        parser.add_argument("--hall", action="store_true", help="allow phones on this network")
        parser.add_argument("--url", help="the address to put in QR codes")

    def handle(self, *, port: int, demo: bool, hall: bool, url: str | None, **options: Any) -> None:
        child_processes.lead_process_group()
        host, local_url = "0.0.0.0" if hall else LOOPBACK, f"http://{LOOPBACK}:{port}"
        public_url = addresses.site_address(url or settings.PUBLIC_URL)
        own_url = public_url if addresses.is_secure(public_url) else local_url
        with serve_lock.held(settings.DATA_DIR, own_url):
            network.require_free_port(host, port)
            if hall and not public_url:
                public_url = self._hall_address(port)
            self._prepare(demo)
            env = {
                "FLOCKMASTER_DATA": str(settings.DATA_DIR),
                "FLOCKMASTER_URL": public_url,
                "FLOCKMASTER_LOCAL_URL": local_url,
            }
            if hall:
                env["FLOCKMASTER_HOSTS"] = "*"  # the hall's Wi-Fi may give the laptop a new address
            with watchers.watching(public_url):
                self._supervise(host, port, env, lambda: self._announce(own_url, public_url))
        self.stdout.write("Flockmaster has stopped.")

    def _supervise(
        self, host: str, port: int, env: dict[str, str], announce: Callable[[], None]
    ) -> None:
        child_processes.on_stop_signal(lambda: setattr(self, "stopping", True))
        web = supervisor.Child("web server", ["web", "--host", host, "--port", str(port)], env)
        children = [web]
        try:
            children.append(_worker("checks", env))
            if self._wait_for_site(web, port):
                announce()
                children.append(_worker("analysis", env))  # last, as nobody is waiting for it
            on_demand = {
                "standings": snapshots.worker_wanted,
                "jobs": jobs.worker_wanted,
                "publishing": publishing.worker_wanted,
            }
            while not self.stopping:
                for queue in [queue for queue, wanted in on_demand.items() if wanted()]:
                    children.append(_worker(queue, env, needed=on_demand.pop(queue)))
                for child in children:
                    child.restart_if_ended()
                time.sleep(0.1)
        finally:
            supervisor.stop(children)

    def _hall_address(self, port: int) -> str:
        urls = [f"http://{address}:{port}" for address in network.hall_addresses()]
        if not urls:
            raise CommandError(
                "This computer is on no network, so phones could not reach it. "
                "Join the hall's Wi-Fi first, or give the address with --url."
            )
        if urls[1:]:
            self.stdout.write(
                f"This computer is on several networks. If phones cannot open {urls[0]}, "
                f"start again with --url and one of: {', '.join(urls[1:])}"
            )
        return urls[0]

    def _prepare(self, demo: bool) -> None:
        for path in files.embedded_files():  # first, before the checkpointer has them open
            store.discard_if_damaged(str(path))
        backup_download.delete_leftovers()
        schema.bring_up_to_date()
        if not settings.REDIS_URL:
            clear_all()
        if demo:
            call_command("demo")

    def _wait_for_site(self, web: supervisor.Child, port: int) -> bool:
        while not self.stopping:
            if not web.alive:
                raise CommandError("The web server could not start.")
            try:
                with closing(HTTPConnection(LOOPBACK, port, timeout=1)) as connection:
                    connection.request("GET", "/healthz")
                    connection.getresponse().read()
                return True
            except (OSError, HTTPException):
                time.sleep(0.05)
        return False

    def _announce(self, url: str, public_url: str) -> None:
        lines = [f"Flockmaster is running at {url}/"]
        if public_url not in ("", url):
            lines.append(f"Phones in the hall reach it at {public_url}/")
        if path := accounts.first_account_path():
            lines.append(f"Create the first account with this one-time link: {url}{path}")
        connections.close_all()
        lines += [f"Its data is in {settings.DATA_DIR}", "Press Ctrl-C to stop."]
        self.stdout.write("\n".join(lines))
