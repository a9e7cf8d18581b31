"""Where copies go. Only the host sets that, by a command or the environment.

An address may hold a password, so it is not in the database, which goes into backups and archives.
"""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.models import Olympiad
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.versions import digest, identity_of

REMOTE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")
SECRET = re.compile("pass|secret|token|credential|key$|string|kwargs")


class Destination:
    """A folder, or an fsspec URL whose query holds the options of its file system."""

    def __init__(self, address: str) -> None:
        self.address, self.remote = address, bool(REMOTE.match(address))

    def __str__(self) -> str:
        """The place, without credentials."""
        if not self.remote:
            return str(self.folder)
        return (
            f"{self.url.scheme}://{self.url.netloc.rpartition('@')[2]}{self.url.path.rstrip('/')}"
        )

    @property
    def folder(self) -> Path:
        return Path(self.address).expanduser().resolve()

    @property
    def url(self) -> SplitResult:
        with suppress(ValueError):
            url = urlsplit(self.address)
            # Otherwise part of a password would be taken for the host, the path or the options.
            split_password = "@" not in url.netloc and re.search(r"//[^/]*:.*@", self.address)
            if not (split_password or url.fragment or "@" in url.path or url.port == 0):
                return url
        hint = _("Check its port. In a name or password, write / ? # @ as %2F %3F %23 %40.")
        raise NotPublished(Problem.ADDRESS, hint)

    @property
    def options(self) -> dict[str, Any]:
        pairs = (pair.partition("=") for pair in self.url.query.split("&") if pair)
        return {key: _typed(key, unquote(value)) for key, _equals, value in pairs}

    @property
    def state_folder(self) -> Path:
        return _home() / digest(str(self))

    def without_secrets(self, text: str) -> str:
        password = self.url.password or ""
        secrets = [str(value) for key, value in self.options.items() if SECRET.search(key)]
        for secret in filter(None, [self.address, password, unquote(password), *secrets]):
            text = text.replace(secret, "***")
        return " ".join(text.split())


def _typed(key: str, value: str) -> Any:
    if value.startswith("{") or not SECRET.search(key):
        with suppress(ValueError):
            return json.loads(value)
    return value


class Configured(NamedTuple):
    destination: Destination
    identity: str = ""  # of the olympiad that it was set for; the environment gives only a number

    def is_for(self, olympiad: Olympiad) -> bool:
        """After a restore, another olympiad may be given the same number."""
        return self.identity in ("", identity_of(olympiad))


def configured() -> dict[int, Configured]:
    """By the olympiad's number. The environment comes before the command."""
    found = {}
    for file in _home().glob("olympiad-*.json"):
        with suppress(FileNotFoundError, ValueError, KeyError):
            saved = json.loads(file.read_bytes())
            found[saved["number"]] = Configured(Destination(saved["address"]), saved["identity"])
    return found | {pk: Configured(Destination(to)) for pk, to in settings.PUBLIC_COPIES.items()}


def configure(olympiad: Olympiad, destination: Destination) -> None:
    save(olympiad.pk, Configured(destination, identity_of(olympiad)))


def save(number: int, setting: Configured) -> None:
    destination = setting.destination
    address = destination.address if destination.remote else str(destination.folder)
    saved = {"number": number, "identity": setting.identity, "address": address}
    _home().mkdir(exist_ok=True)
    part = _file(number).with_suffix(".part")
    with open(part, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        json.dump(saved, file)
        file.flush()
        os.fsync(file.fileno())
    part.replace(_file(number))


def forget(number: int) -> None:
    _file(number).unlink(missing_ok=True)


def _file(number: int) -> Path:
    return _home() / f"olympiad-{number}.json"


def _home() -> Path:
    return settings.DATA_DIR / "public-copies"
