"""Anything that fsspec reaches. It is an extra, so it is imported only when it is needed."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from tournaments.publishing.destinations import Destination
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.stores.base import PART, Store

TIMEOUT = 30  # seconds for one step, unless the address has a `timeout`


class RemoteStore(Store):
    def __init__(self, destination: Destination) -> None:
        self.destination, self.options = destination, destination.options
        self.timeout = self.options.pop("timeout", TIMEOUT)
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout <= 3600:
            raise NotPublished(Problem.ADDRESS, _("The timeout must be from 1 to 3600 seconds."))
        self.fs, top = self._call(self._connect)
        self.top = top.rstrip("/")
        # These are object stores, such as S3, where a write is atomic and there are no folders.
        self.of_objects = self.fs.async_impl

    def _connect(self) -> tuple[Any, str]:
        import fsspec

        url = self.destination.address.partition("?")[0]
        return fsspec.url_to_fs(url, skip_instance_cache=True, **self.options)

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, ImportError):
            return Problem.PACKAGE
        if isinstance(error, ValueError | TypeError | NotImplementedError):
            return Problem.ADDRESS
        if isinstance(error, PermissionError | FileNotFoundError | FileExistsError):
            return Problem.CANNOT_WRITE
        return Problem.UNREACHABLE

    def _call(self, step: Callable[..., Any], *args: Any, missing_ok: bool = False) -> Any:
        """Some libraries have no timeout, so each step runs in a thread that can be left."""
        outcome: Future = Future()

        def run() -> None:
            try:
                outcome.set_result(step(*args))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            return outcome.result(self.timeout)
        except NotPublished:
            raise
        except Exception as error:
            if missing_ok and isinstance(error, FileNotFoundError):
                return None
            detail = self.destination.without_secrets(str(error) or type(error).__name__)
            raise NotPublished(self._problem(error), f"({detail})") from None

    def _path(self, name: str) -> str:
        return f"{self.top}/{name}".rstrip("/") or "/"

    def names_in(self, folder: str) -> set[str]:
        found = self._call(lambda: self.fs.ls(self._path(folder), detail=False), missing_ok=True)
        return {path.rstrip("/").rpartition("/")[2] for path in found or ()}

    def read(self, name: str) -> bytes | None:
        return self._call(self.fs.cat_file, self._path(name), missing_ok=True)

    def make_folder(self, folder: str) -> None:
        if not self.of_objects:
            self._call(lambda: self.fs.makedirs(self._path(folder), exist_ok=True))

    def write(self, name: str, source: Path) -> None:
        path = self._path(name)
        if self.of_objects:
            self._call(self.fs.put_file, str(source), path)
        else:
            self._call(self.fs.pipe_file, path + PART, source.read_bytes())
            self._call(self._replace, path + PART, path)

    def _replace(self, part: str, path: str) -> None:
        self.fs.mv(part, path)

    def remove(self, name: str) -> None:
        self._call(self.fs.rm_file, self._path(name), missing_ok=True)

    def remove_if_empty(self, folder: str) -> None:
        if not self.of_objects and not self.names_in(folder):
            self._call(self.fs.rmdir, self._path(folder), missing_ok=True)

    def close(self) -> None:
        pass  # fsspec closes a connection when its file system is freed
