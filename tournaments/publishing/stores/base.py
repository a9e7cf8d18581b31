from abc import ABC, abstractmethod
from pathlib import Path

PART = ".flockmaster-part"  # ends the name of a file that is still being written


class Store(ABC):
    """One connection to a destination, for one thread. Failures raise `NotPublished`.

    Names are relative to the top of the copy, whose own name is "".
    """

    @abstractmethod
    def names_in(self, folder: str) -> set[str]:
        """Return the last part of each name. A folder that does not exist is empty."""

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """Return None if there is no such file."""

    @abstractmethod
    def make_folder(self, folder: str) -> None: ...

    @abstractmethod
    def write(self, name: str, source: Path) -> None:
        """A reader gets the old file or the new one, and never part of either."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """The file may be gone already."""

    @abstractmethod
    def remove_if_empty(self, folder: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
