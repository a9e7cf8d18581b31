"""What this computer remembers about one copy. If it is lost, everything is rendered again."""

import json
import os
import shutil
from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePosixPath


@dataclass
class Section:
    """The files of one `Part` of an event, or of the olympiad."""

    version: str
    content: str = ""  # see `content_version`
    files: dict[str, str] = field(default_factory=dict)  # hashes by name
    # Other sections' files that it links to, or would if they existed, and whether they did.
    outside: dict[str, bool] = field(default_factory=dict)
    assets: list[str] = field(default_factory=list)  # the site's static files that it loads
    failed: int = 0  # pages that could not be rendered


def hash_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


class Inventory:
    """Also keeps the files that are rendered and not yet sent, so that a retry only sends."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.outbox = folder, folder / "outbox"
        try:
            saved = json.loads((folder / "inventory.json").read_bytes())
            sections = {key: Section(**one) for key, one in saved["sections"].items()}
        except (OSError, ValueError, TypeError, KeyError):
            saved, sections = {}, {}
        self.sections: dict[str, Section] = sections
        self.olympiad: str = saved.get("olympiad", "")  # its identity
        self.sent: dict[str, str] = saved.get("sent", {})  # hashes by name; "" if not known
        self.stamps: list[str] = saved.get("stamps", [])  # hashes that `updated.js` may have
        self.settled: bool = saved.get("settled", True)  # False if an update was cut off
        self.current_at: float | None = saved.get("current_at")

    @property
    def failed(self) -> int:
        return sum(section.failed for section in self.sections.values())

    def save(self) -> None:
        saved = {key: getattr(self, key) for key in ("olympiad", "stamps", "settled", "current_at")}
        saved["sent"] = self.sent.copy()  # other threads may be adding to it
        saved["sections"] = {key: vars(one) for key, one in self.sections.items()}
        self.folder.mkdir(parents=True, exist_ok=True)
        (part := self.folder / "inventory.part").write_text(json.dumps(saved))
        part.replace(self.folder / "inventory.json")

    def keep(self, name: str, content: bytes) -> str:
        """Put a file in the outbox unless it has been sent, and return its hash."""
        if not self.has(name, hashed := hash_of(content)):
            self.outbox.mkdir(parents=True, exist_ok=True)
            self.waiting(name, hashed).write_bytes(content)
        return hashed

    def has(self, name: str, hashed: str) -> bool:
        if self.sent.get(name) == hashed:
            return True
        try:  # a power cut can leave a file short
            return hash_of(self.waiting(name, hashed).read_bytes()) == hashed
        except FileNotFoundError:
            return False

    def waiting(self, name: str, hashed: str) -> Path:
        """An object store takes a file's content type from this suffix."""
        return self.outbox / f"{hashed}{PurePosixPath(name).suffix}"

    def empty_outbox(self, keep: Collection[str] = ()) -> None:
        """Delete all but the files with these hashes."""
        if not keep:
            shutil.rmtree(self.outbox, ignore_errors=True)
        elif self.outbox.exists():
            for name in os.listdir(self.outbox):  # noqa: PTH208 (much faster)
                if name.partition(".")[0] not in keep:
                    (self.outbox / name).unlink()
