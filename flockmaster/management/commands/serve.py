import threading
import time
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import connections

from flockmaster import addresses, backup_download
from flockmaster.embedded import store
from flockmaster.management import base
from flockmaster.processes import child_processes, network, phones, serve_lock, supervisor, watchers
from flockmaster.processes.phones import LOOPBACK, Reach
from flockmaster.storage import files, schema
from tournaments.accounts.services import accounts
from tournaments.core.addresses import reaches_phones
from tournaments.core.cache import clear_all
from tournaments.core.commands import command_line
from tournaments.jobs.services import jobs
from tournaments.publishing import services as publishing
from tournaments.standings.services import snapshots

ANSWER_SECONDS = 0.5  # for the page that asked for a switch to reach its browser


def _worker(queue: str, env: dict[str, str], **options: Any) -> supervisor.Child:
    return supervisor.Child(f"worker for {queue}", ["worker", "--queue", queue], env, **options)


def _phones_line(reach: Reach) -> str:
    return (
        f"Phones in the hall reach it at {reach.url}/" if reach.url else "Phones cannot join now."
    )


def _open_browser(url: str) -> None:
    """In a thread, since a browser that was not running yet may not return until it is closed."""
    thread = threading.Thread(target=webbrowser.open, args=[url], daemon=True)
    thread.start()
    thread.join(timeout=2)


class Command(base.Command):
    help = "Bring the database up to date, then run the site and its workers until Ctrl-C."
    stopping = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.epilog = f"`{command_line('help')}` lists the other commands."
        parser.add_argument("--port", type=network.port_number, default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add a made-up olympiad")
        parser.add_argument("--hall", action="store_true", help="allow phones on this network")
        parser.add_argument("--url", help="allow phones, and put this address in QR codes")
        parser.add_argument("--open", action="store_true", help="open the site in the browser")

    def handle(self, *, port: int, demo: bool, hall: bool, url: str | None, **options: Any) -> None:
        child_processes.lead_process_group()
        self.port, self.choices = port, phones.Choices()
        self.opens_browser = options["open"]
        public_url = addresses.site_address(url or settings.PUBLIC_URL)
        is_secure = addresses.is_secure(public_url)
        self.own_url = public_url if is_secure else f"http://{LOOPBACK}:{port}"
        # Behind a proxy, which an https address needs, only the proxy may reach the site.
        is_open = hall or bool(url and reaches_phones(public_url) and not is_secure)
        try:
            with serve_lock.held(settings.DATA_DIR, self.own_url):
                reach = self._first_reach(Reach(public_url, is_open))
                self._prepare(demo)
                self._supervise(reach)
            self.stdout.write("Flockmaster has stopped.")
        except serve_lock.AlreadyRunning as running:
            if not (self.opens_browser and running.url):
                raise
            self.stdout.write(f"Flockmaster is already running at {running.url}/")
            _open_browser(f"{running.url}/")

    def _first_reach(self, asked: Reach) -> Reach:
        if not any(asked) and (chosen := self.choices.remembered(self.port)):
            asked = Reach(chosen, phones=True)
        network.require_free_port(asked.host, self.port)
        return Reach(self._hall_address(), phones=True) if asked.phones and not asked.url else asked

    def _supervise(self, reach: Reach) -> None:
        child_processes.on_stop_signal(lambda: setattr(self, "stopping", True))
        env, children = self._env(reach), [self._web(reach)]
        try:
            children.append(_worker("checks", env))
            on_demand = {
                "standings": snapshots.worker_wanted,
                "jobs": jobs.worker_wanted,
                "publishing": publishing.worker_wanted,
            }
            with watchers.watching(reach.url) as watcher:
                if self._wait_for_site(children[0]):
                    self._announce(reach)
                    children.append(_worker("analysis", env))  # last, as nobody is waiting for it
                while not self.stopping:
                    for queue in [queue for queue, wanted in on_demand.items() if wanted()]:
                        children.append(_worker(queue, env, needed=on_demand.pop(queue)))
                    chosen = self.choices.new()
                    if chosen is not None and (new := Reach(chosen, bool(chosen))) != reach:
                        reach = self._switch(children[0], reach, new)
                        children[0] = self._web(reach)
                        watcher.follow(reach.url)
                    for child in children:
                        child.restart_if_ended()
                    time.sleep(0.1)
        finally:
            supervisor.stop(children)

    def _env(self, reach: Reach) -> dict[str, str]:
        env = {
            "FLOCKMASTER_DATA": str(settings.DATA_DIR),
            "FLOCKMASTER_URL": reach.url,
            "FLOCKMASTER_LOCAL_URL": f"http://{LOOPBACK}:{self.port}",
            "FLOCKMASTER_PHONES_JOIN": str(reach.phones),
        }
        if reach.phones:
            env["FLOCKMASTER_HOSTS"] = "*"  # the hall's Wi-Fi may give the laptop a new address
        return env

    def _web(self, reach: Reach) -> supervisor.Child:
        arguments = ["web", "--host", reach.host, "--port", str(self.port)]
        return supervisor.Child("web server", arguments, self._env(reach))

    def _switch(self, web: supervisor.Child, old: Reach, new: Reach) -> Reach:
        """Stop the web server, and return how the next one can listen."""
        time.sleep(ANSWER_SECONDS)
        supervisor.stop_one(web)
        try:
            network.require_free_port(new.host, self.port)
        except CommandError as error:
            self.stderr.write(str(error))
            return old
        self.stdout.write(_phones_line(new))
        return new

    def _hall_address(self) -> str:
        urls = phones.possible_urls(self.port)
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

    def _wait_for_site(self, web: supervisor.Child) -> bool:
        while not self.stopping:
            if not web.alive:
                raise CommandError("The web server could not start.")
            try:
                with closing(HTTPConnection(LOOPBACK, self.port, timeout=1)) as connection:
                    connection.request("GET", "/healthz")
                    connection.getresponse().read()
                return True
            except (OSError, HTTPException):
                time.sleep(0.05)
        return False

    def _announce(self, reach: Reach) -> None:
        url = self.own_url
        lines = [f"Flockmaster is running at {url}/"]
        if reach.url not in ("", url):
            lines.append(_phones_line(reach))
        if path := accounts.first_account_path():
            lines.append(f"Create the first account with this one-time link: {url}{path}")
        connections.close_all()
        lines += [f"Its data is in {settings.DATA_DIR}", "Press Ctrl-C to stop."]
        self.stdout.write("\n".join(lines))
        if self.opens_browser:
            _open_browser(url + (path or "/"))
