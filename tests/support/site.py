"""A real `flockmaster serve` on a free port, with its own data folder. It needs no pytest."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import requests

from tests.support.servers import Server, wait_until

ROOT = Path(__file__).resolve().parents[2]
FLOCKMASTER = (sys.executable, str(ROOT / "manage.py"))
ORGANISER = "organiser"
PASSWORD = "sheep-on-the-hill"
_SETTINGS = ("FLOCKMASTER_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH", "PYTHONDONT")


def local_session():
    session = requests.Session()
    session.trust_env = False  # ignore any proxy settings
    return session


class Site(Server):
    """`with Site("--demo", REDIS_URL=...) as site:` gives `serve` those options and settings.

    `command` and `python` also work while it is not running.
    """

    def __init__(self, *arguments, program=FLOCKMASTER, **settings):
        super().__init__()
        self.arguments = arguments
        self.program = program
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = self.folder / "data"
        inherited = {key: os.environ[key] for key in os.environ if not key.startswith(_SETTINGS)}
        self.env = {**inherited, "FLOCKMASTER_DATA": str(self.data), **settings}
        self.options = {"env": self.env}
        self.http = local_session()
        self.tokens = {}
        self._sign_in_paths = {}
        self._session_cookies = []

    def command_line(self):
        return [*self.program, "serve", "--port", str(self.port), *self.arguments]

    def is_ready(self):
        return "Ctrl-C" in self.output and self.health().get("worker")

    def close(self):
        self.http.close()
        super().close()

    def health(self):
        with suppress(requests.RequestException):
            return self.get("/healthz").json()
        return {}

    def child(self, word):
        """Return the child process with this word on its command line, or None."""
        for process in self.processes()[1:]:
            with suppress(psutil.NoSuchProcess):
                if word in process.cmdline():
                    return process
        return None

    @property
    def first_account_url(self):
        return re.search(r"one-time link: (\S+)", self.output)[1]

    def command(self, *arguments, check=True, input=""):
        """Run `flockmaster ...` on this site's data."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            input=input,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if check and done.returncode:
            raise RuntimeError(f"`flockmaster {arguments[0]}` failed:\n{done.stdout}{done.stderr}")
        return done

    def python(self, code):
        """Run code on this site's data, with the models imported, and return what it prints."""
        return self.command("shell", "-v0", "-c", code).stdout.strip()

    def token(self, name=ORGANISER):
        if name not in self.tokens:
            self.tokens[name] = self.command("token", name).stdout.strip()
        return self.tokens[name]

    def get(self, path, **options):
        """Get a page without signing in."""
        return self.http.get(self.url + path, **{"timeout": 60, **options})

    def request(self, method, path, json=None, name=ORGANISER, **options):
        """The API's response, whatever its status. `name=None` sends no token."""
        headers = {"Authorization": f"Token {self.token(name)}"} if name else {}
        url = f"{self.url}/api/v1/{path}"
        if (method, path) == ("POST", "events/"):
            json = {"seed": 1, **json}  # so that every run gets the same pairings
        return self.http.request(method, url, json=json, headers=headers, timeout=60, **options)

    def api(self, method, path, json=None, name=ORGANISER, **options):
        """The JSON of an API call that must succeed."""
        response = self.request(method, path, json, name, **options)
        if not response.ok:
            raise RuntimeError(f"{method} {path} returned {response.status_code}: {response.text}")
        return response.json() if response.content else None

    def verdict(self, match, game=1):
        """Wait until a game's check is no longer pending, and return it."""

        def checked():
            check = self.api("GET", f"matches/{match}/games/{game}/")["check"]
            return check["status"] != "pending" and check

        return wait_until(checked, "a verdict")

    def sign_in(self, page):
        """Give a Playwright page the organiser's session, which tests share and must not end."""
        if not self._session_cookies:
            with self.signed_in_session() as http:
                session = http.cookies["sessionid"]
            self._session_cookies = [{"name": "sessionid", "value": session, "url": self.url}]
        page.context.add_cookies(self._session_cookies)

    def sign_in_by_form(self, page, name=ORGANISER):
        """Sign a Playwright page in through the form, making the account if need be."""
        form = self._sign_in_form(name)
        page.goto(form)
        page.fill("[name=username]", name)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.wait_for_url(lambda url: url != form)

    def signed_in_session(self, name=ORGANISER):
        """A signed-in `requests` session, whose forms pass the CSRF check."""
        form, http = self._sign_in_form(name), local_session()
        http.get(form, timeout=60)
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        http.post(form, {"username": name, "password": PASSWORD}, timeout=60).raise_for_status()
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]  # signing in changes it
        return http

    def _sign_in_form(self, name):
        if name not in self._sign_in_paths:
            self.tokens[name], self._sign_in_paths[name] = self.python(
                "from django.urls import reverse;"
                "from tournaments.accounts.services import accounts;"
                f"print(accounts.token_for({name!r}), reverse('sign-in'));"
                f"accounts.set_password({name!r}, {PASSWORD!r})"
            ).split()
        return self.url + self._sign_in_paths[name]


class Web(Site):
    """`flockmaster web` alone, as on a server. Migrate before starting it."""

    def command_line(self):
        return [*self.program, "web", "--port", str(self.port), *self.arguments]

    def is_ready(self):
        return self.health().get("database")


class Worker(Server):
    """`flockmaster worker` for one of a site's queues. It counts as started at once."""

    def __init__(self, site, program=FLOCKMASTER, queue="checks"):
        super().__init__()
        self.program, self.queue = program, queue
        self.options = {"env": site.env}

    def command_line(self):
        return [*self.program, "worker", "--queue", self.queue]

    def is_ready(self):
        return True
