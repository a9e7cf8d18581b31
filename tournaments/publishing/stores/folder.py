"""A folder on this computer, which needs no extra package."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.stores.base import PART, Store


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotPublished(Problem.CANNOT_WRITE, f"{error.filename}: {error.strerror}.") from error


class FolderStore(Store):
    def __init__(self, top: Path) -> None:
        self.top = top

    def names_in(self, folder: str) -> set[str]:
        with _reported(), suppress(FileNotFoundError):
            return {path.name for path in (self.top / folder).iterdir()}
        return set()

    def read(self, name: str) -> bytes | None:
        with _reported(), suppress(FileNotFoundError):
            return (self.top / name).read_bytes()
        return None

    def make_folder(self, folder: str) -> None:
        with _reported():
            self.top.mkdir(exist_ok=True)  # not its parents, which may be an unplugged disk
            (self.top / folder).mkdir(parents=True, exist_ok=True)

    def write(self, name: str, source: Path) -> None:
        with _reported():
            shutil.copyfile(source, self.top / (name + PART)).replace(self.top / name)

    def remove(self, name: str) -> None:
        with _reported():
            (self.top / name).unlink(missing_ok=True)

    def remove_if_empty(self, folder: str) -> None:
        with suppress(OSError):
            (self.top / folder).rmdir()

    def close(self) -> None:
        pass
