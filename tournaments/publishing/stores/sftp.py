"""SFTP, with the check of the server's key that fsspec leaves out."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import paramiko
from django.utils.translation import gettext as _
from fsspec.implementations.sftp import SFTPFileSystem

from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.stores.remote import RemoteStore


class FirstKey(paramiko.MissingHostKeyPolicy):
    """Trusts the key that it sees first. No password is sent to a server with another."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def missing_host_key(self, client: Any, hostname: str, key: Any) -> None:
        if not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(key.fingerprint)
        if self.file.read_text() != key.fingerprint:
            detail = _("Its key is %(key)s. If your provider confirms that, delete %(file)s.")
            raise NotPublished(
                Problem.HOST_KEY, detail % {"key": key.fingerprint, "file": self.file}
            )


class SftpStore(RemoteStore):
    def _connect(self) -> tuple[Any, str]:
        url = self.destination.url
        if not url.hostname:
            raise ValueError("it names no server")
        options = {
            "port": url.port or 22,
            "username": url.username and unquote(url.username),
            "password": url.password and unquote(url.password),
            "allow_agent": not url.password,
            "look_for_keys": not url.password,
            "compress": True,
            "host_key_policy": FirstKey(self.destination.state_folder / "server-key"),
            **dict.fromkeys(("timeout", "banner_timeout", "auth_timeout"), self.timeout),
        }
        fs = SFTPFileSystem(url.hostname, skip_instance_cache=True, **options | self.options)
        return fs, unquote(url.path)

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, paramiko.AuthenticationException) and "timeout" not in str(error):
            return Problem.SIGN_IN
        if type(error) is OSError and str(error) == "Failure":  # all that SFTP says of a full disk
            return Problem.CANNOT_WRITE
        return super()._problem(error)

    def _replace(self, part: str, path: str) -> None:
        try:
            self.fs.ftp.posix_rename(part, path)
        except OSError as error:
            if "unsupported" not in str(error).lower():
                raise
            with suppress(FileNotFoundError):  # plain SFTP cannot rename over a file
                self.fs.ftp.remove(path)
            self.fs.ftp.rename(part, path)

    def close(self) -> None:
        self.fs.client.close()
